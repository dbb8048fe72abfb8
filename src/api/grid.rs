//! The grid, as the library shows it.

use gridsweep_solve::grid::{self, Size, Square, Wrap};
use ref_cast::{RefCastCustom, ref_cast_custom};

use super::error::Error;

/// A board or a maze: a rectangle of open squares and walls, with thin walls between squares.
#[derive(Clone, Debug, PartialEq, Eq, RefCastCustom)]
#[repr(transparent)]
pub struct Grid(pub(super) grid::Grid);

impl Grid {
    /// A grid of that size, with a wall wherever `is_open` is false. For a board, pass `|_| true`.
    pub fn new(rows: u32, cols: u32, is_open: impl FnMut(Square) -> bool) -> Result<Self, Error> {
        let size = Size::new(rows as usize, cols as usize).map_err(Error::usage)?;
        Ok(Self(grid::Grid::from_fn(size, is_open)))
    }

    /// A grid whose squares have costs, for the question `route`. A negative or infinite cost is a wall.
    ///
    /// ```
    /// use gridsweep::{Budget, Grid, Moves, Problem, Question, Square, Start, Value};
    ///
    /// let hill = Grid::with_costs(3, 3, |square| if square.col == 2 { 5.0 } else { 1.0 })?;
    /// let mut problem = Problem::new(hill, Moves::Four, Question::Route);
    /// problem.add_query(Start::At(Square::new(1, 1)), &[Square::new(3, 3)])?;
    /// assert_eq!(problem.solve(&Budget::unlimited())?, [Value::Route(8.0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_costs(
        rows: u32,
        cols: u32,
        mut cost_of: impl FnMut(Square) -> f64,
    ) -> Result<Self, Error> {
        let size = Size::new(rows as usize, cols as usize).map_err(Error::usage)?;
        let grid = grid::Grid::from_costs::<gridsweep_base::InvalidValue>(size, |square| {
            Ok(cost_of(square))
        });
        grid.map(Self).map_err(Error::usage)
    }

    #[ref_cast_custom]
    pub(super) fn from_ref(grid: &grid::Grid) -> &Self;

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> u32 {
        self.0.rows()
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> u32 {
        self.0.cols()
    }

    /// Whether `square` is on the grid and is not a wall.
    #[inline]
    pub fn is_open(&self, square: Square) -> bool {
        self.0.is_open(square)
    }

    /// The open squares, in reading order.
    pub fn open_squares(&self) -> impl Iterator<Item = Square> {
        self.0.open_squares()
    }

    /// The same grid with these sides joined.
    #[must_use]
    pub fn wrapped(self, wrap: Wrap) -> Self {
        Self(self.0.wrapped(wrap))
    }

    /// Which sides of the grid are joined.
    pub fn wrap(&self) -> Wrap {
        self.0.wrap()
    }

    /// What the open square `square` costs, if the grid has costs. [`Problem::cost`](crate::Problem::cost) has the cost of a move.
    #[inline]
    pub fn cost_of(&self, square: Square) -> Option<f64> {
        self.0.cost_of(square)
    }

    /// The name of the vertex that `square` stands for, if the grid is a graph.
    ///
    /// A graph is one row of open squares, and [`Problem::moves_from`](crate::Problem::moves_from) follows its edges.
    pub fn vertex_name(&self, square: Square) -> Option<&str> {
        self.0.names().of_vertex(square)
    }

    /// Whether any two neighbouring squares have a wall between them, as in a drawn maze.
    pub fn has_thin_walls(&self) -> bool {
        self.0.has_thin_walls()
    }
}
