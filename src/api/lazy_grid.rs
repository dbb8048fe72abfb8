//! Routes on a map that is read only around their ends, so that a short route is quick on a map of any size.
//!
//! The search runs in a window: the rectangle around the ends, with a margin. A route that leaves the window crosses
//! that margin twice. So one that costs no more than those two crossings is the shortest on the whole map. Otherwise the
//! window grows.

use std::ops::Range;

use gridsweep_base::{Budget, Stop};
use gridsweep_solve::{
    self as solve, Answer, Question, Start,
    grid::{CostRule, Moves, MovesExt, Size, Square, SquareExt, WrapExt},
};

use super::{
    case::{Route, explain},
    error::Error,
    grid::Grid,
    problem::Problem,
};

/// The first margin is the distance between the ends, and room for this many moves round a wall.
const SPARE_MOVES: u32 = 2;
/// The margin grows by this factor if the window has no route.
const GROWTH: u32 = 4;
/// A window with over one in this many of the map's squares saves less than a second search would cost.
const LARGEST_SHARE: usize = 4;

/// A map that its owner keeps and may change at any time. Each route reads only as much of it as its search needs.
///
/// ```
/// use gridsweep::{Error, Grid, LazyGrid, Moves, Square};
///
/// let is_wall = |row: u32, col: u32| row == 5000 && col != 5001;
/// let mut map = LazyGrid::new(10_000, 10_000, Moves::Four, |rows, cols| {
///     Grid::new(rows.len() as u32, cols.len() as u32, |square| {
///         !is_wall(rows.start + square.row, cols.start + square.col)
///     })
/// })?;
/// let route = map.route(Square::new(4999, 5000), &[Square::new(5001, 5000)])?;
/// assert_eq!(route.length(), Some(4.0));
/// # Ok::<(), Error>(())
/// ```
pub struct LazyGrid<Read> {
    size: Size,
    moves: Moves,
    cost_rule: CostRule,
    read: Read,
}

/// A part of the map, as rows and columns from 0.
struct Window {
    rows: Range<u32>,
    cols: Range<u32>,
}

impl<Read, E> LazyGrid<Read>
where
    Read: FnMut(Range<u32>, Range<u32>) -> Result<Grid, E>,
    E: From<Error>,
{
    /// `read` takes ranges of rows and columns, counted from 0, and gives that part of the map. It may have costs.
    ///
    /// The moves must have a limited reach, as a rook's do not.
    pub fn new(rows: u32, cols: u32, moves: Moves, read: Read) -> Result<Self, Error> {
        if !moves.has_directions() {
            return Err(Error::usage(format!(
                "the moves {moves} need the whole grid: use a `Request`"
            )));
        }
        Ok(Self {
            size: Size::new(rows as usize, cols as usize).map_err(Error::usage)?,
            moves,
            cost_rule: CostRule::default(),
            read,
        })
    }

    /// Sets how costs add up.
    #[must_use]
    pub fn with_cost_rule(self, cost_rule: CostRule) -> Self {
        Self { cost_rule, ..self }
    }

    /// A shortest route to the nearest square of `goal`. Its [`Route::tried`] is empty.
    pub fn route(&mut self, start: Square, goal: &[Square]) -> Result<Route, E> {
        let ends = [&[start], goal].concat();
        if let Some(end) = ends.iter().find(|&&end| !self.size.contains(end)) {
            return Err(Error::usage(format!("{end} is off the {} grid", self.size)).into());
        }
        let core = Window::around(&ends);
        let shifts = self.moves.shifts().into_iter();
        let reach = shifts.fold(1, |most, (down, _)| down.unsigned_abs().max(most));
        let mut margin = (core.rows.len() + core.cols.len()) as u32 + SPARE_MOVES * reach;
        loop {
            let window = core.widened(margin, self.size);
            let grid = (self.read)(window.rows.clone(), window.cols.clone())?;
            let least_cost = grid.0.terrain().map_or(1.0, |terrain| terrain.least);
            let route = window.route(self.problem_on(grid), &ends)?;
            if window.area() == self.size.area() {
                return Ok(route);
            }
            let Some(length) = route.length else {
                margin = margin.saturating_mul(GROWTH);
                continue;
            };
            // The move that leaves the window may cost nothing, as the squares out there have not been read.
            if length <= 2.0 * f64::from(margin / reach) * least_cost {
                return Ok(route);
            }
            let enough = (length / (2.0 * least_cost)).ceil() * f64::from(reach);
            margin = margin.saturating_mul(2).max(enough as u32);
        }
    }

    fn problem_on(&self, grid: Grid) -> Problem {
        Problem::new(grid, self.moves, Question::Route).with_cost_rule(self.cost_rule)
    }
}

impl Window {
    fn around(squares: &[Square]) -> Self {
        let span = |index_of: fn(&Square) -> u32| {
            let indices = || squares.iter().map(index_of);
            indices().min().unwrap_or(1) - 1..indices().max().unwrap_or(1)
        };
        Self {
            rows: span(|square| square.row),
            cols: span(|square| square.col),
        }
    }

    fn widened(&self, margin: u32, map: Size) -> Self {
        let widen = |span: &Range<u32>, side: u32| {
            span.start.saturating_sub(margin)..span.end.saturating_add(margin).min(side)
        };
        let window = Self {
            rows: widen(&self.rows, map.rows),
            cols: widen(&self.cols, map.cols),
        };
        if window.area() * LARGEST_SHARE <= map.area() {
            return window;
        }
        Self {
            rows: 0..map.rows,
            cols: 0..map.cols,
        }
    }

    fn area(&self) -> usize {
        self.rows.len() * self.cols.len()
    }

    /// The shortest route within the window, whose grid `problem` has. `ends` are the start and then the goal.
    fn route(&self, Problem(mut problem): Problem, ends: &[Square]) -> Result<Route, Error> {
        let grid = &problem.grid;
        let sides = (grid.rows() as usize, grid.cols() as usize);
        if sides != (self.rows.len(), self.cols.len()) || !grid.wrap().is_none() {
            return Err(Error::usage(
                "each part of a lazy grid must have the size that was asked for, and must not wrap",
            ));
        }
        let (down, right) = (self.rows.start as i32, self.cols.start as i32);
        let inside = Vec::from_iter(ends.iter().map(|end| end.shifted((-down, -right))));
        if let Some(index) = inside.iter().position(|&end| !grid.is_open(end)) {
            return Err(Error::usage(format!("{} is on a wall", ends[index])));
        }
        problem.wants_routes = true;
        problem.add_query(Start::At(inside[0]), &inside[1..]);

        let budget = Budget::unlimited();
        let answer = search(&problem, &budget).map_err(|stop| explain(&stop, "grid", &budget))?;
        let mut route = Route::of(answer);
        for square in route.trace.iter_mut().flat_map(|trace| &mut trace.route) {
            *square = square.shifted((down, right));
        }
        Ok(route)
    }
}

fn search(problem: &solve::Problem, budget: &Budget) -> Result<Answer, Stop> {
    let solver = solve::auto(problem);
    let mut prepared = solver.prepare(problem, budget)?;
    prepared.answer(problem.queries[0], budget)
}
