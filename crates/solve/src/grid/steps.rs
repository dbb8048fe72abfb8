//! The legal moves of every cell as one byte: what searches on the flat grid read in their inner loops.
//!
//! On a flat array a move adds the same offset to every cell, and most kinds of move have eight directions or four. So a
//! search reads a cell's byte of exits, and for each bit that is set adds that direction's offset. With `--moves 8`:
//!
//! ```text
//! 7 0 4        . . #
//! 3 x 1        . x .      the exits of x are 0b1000_1011: up, right, left and up-left
//! 6 2 5        . # .
//! ```
//!
//! Riders and graphs have no such directions. Their cells have no exits, and a list of neighbours instead.

use super::{
    cells::{Grid, OPEN},
    cost::Cost,
    moves::Moves,
    network::Vertex,
    shifts::{Direction, DirectionSet, Shifts, directions},
    size::Size,
    square::{Cell, Shift, Side, Square},
    wrap::Wrap,
};
use crate::grid::{MovesExt, WrapExt};

/// [`Steps::target`] or [`Steps::flat_target`], so that a loop can be compiled once for each.
pub trait TargetOf: Copy + Fn(&Steps, Cell, Direction) -> Cell {}
impl<F: Copy + Fn(&Steps, Cell, Direction) -> Cell> TargetOf for F {}

/// An offset table, and for each cell the set of its entries that are legal there.
#[derive(Clone)]
pub struct Steps {
    offsets: [i32; 8],
    costs: [Cost; 8],
    exits: Vec<DirectionSet>,
    /// Present only if the grid wraps.
    seams: Option<Seams>,
    /// The neighbours of each cell. It is empty if the moves have directions.
    lists: Vec<Box<[Cell]>>,
}

/// Computes moves on a grid that wraps. A move that crosses a seam (a pair of joined sides) has no fixed offset.
#[derive(Clone)]
struct Seams {
    wrap: Wrap,
    size: Size,
    stride: u32,
    shifts: Shifts,
}

impl Seams {
    #[inline(never)]
    fn target(&self, cell: Cell, direction: Direction) -> Cell {
        let from = Square::new(cell / self.stride, cell % self.stride);
        let to = self
            .wrap
            .shifted(from, self.shifts[usize::from(direction)], self.size);
        to.row * self.stride + to.col
    }
}

impl Steps {
    pub fn new(grid: &Grid, moves: Moves) -> Self {
        let mut steps = Self {
            offsets: [0; 8],
            costs: [Cost::STRAIGHT; 8],
            exits: vec![0; grid.cell_count()],
            seams: None,
            lists: Vec::new(),
        };
        if !moves.has_directions() {
            steps.lists.resize(grid.cell_count(), Box::default());
            for square in grid.open_squares() {
                let targets = moves.targets(grid, square);
                steps.lists[grid.cell(square) as usize] = targets.map(|to| grid.cell(to)).collect();
            }
            return steps;
        }
        for (direction, (down, right)) in moves.shifts().into_iter().enumerate() {
            steps.offsets[direction] = down * grid.stride() as i32 + right;
            if moves.has_long_diagonals() && down != 0 && right != 0 {
                steps.costs[direction] = Cost::DIAGONAL;
            }
            steps.mark_exits(grid, moves, direction, (down, right));
        }
        if !grid.wrap().is_none() {
            steps.join_sides(grid, moves);
        }
        steps
    }

    fn join_sides(&mut self, grid: &Grid, moves: Moves) {
        for square in grid.open_squares() {
            self.exits[grid.cell(square) as usize] = moves.wrapped_exits(grid, square);
        }
        self.seams = Some(Seams {
            wrap: grid.wrap(),
            size: grid.size(),
            stride: grid.stride(),
            shifts: moves.shifts(),
        });
    }

    /// [`MovesExt::allows`] for a whole row at a time, in a form that the compiler vectorises.
    fn mark_exits(&mut self, grid: &Grid, moves: Moves, direction: usize, (down, right): Shift) {
        // A leap can pass the ring of wall, so take only the rows and columns from which it lands on the grid.
        let first_row = 1 + (-down).max(0);
        let last_row = grid.rows() as i32 - down.max(0);
        let first_col = 1 + (-right).max(0);
        let width = grid.cols() as i32 - right.abs();
        if width <= 0 {
            return;
        }
        let width = width as usize;

        // The bits that matter in the source cell and in the target cell. Of these, only `OPEN` may be set.
        let mut leaving = OPEN;
        let mut entering = OPEN;
        if !moves.leaps() {
            leaving |= Side::bits_toward((down, right));
            entering |= Side::bits_toward((-down, -right));
        }

        // The offsets of the two cells that the move squeezes between. Where they do not matter, the source cell stands
        // in for both, so that one loop serves every kind of move.
        let stride = grid.stride() as i32;
        let corners = if moves == Moves::Eight {
            [down * stride, right]
        } else {
            [0, 0]
        };

        for row in first_row..=last_row {
            let first = row * stride + first_col;
            let line = |offset: i32| &grid.bytes()[(first + offset) as usize..][..width];
            let from = line(0);
            let to = line(down * stride + right);
            let one_corner = line(corners[0]);
            let other_corner = line(corners[1]);
            let line_exits = &mut self.exits[first as usize..][..width];
            for (i, exits) in line_exits.iter_mut().enumerate() {
                let is_legal = (from[i] & leaving == OPEN)
                    & (to[i] & entering == OPEN)
                    & (one_corner[i] & other_corner[i] & OPEN != 0);
                *exits |= u8::from(is_legal) << direction;
            }
        }
    }

    /// The memory of the lists, which [`Steps::new`] takes on top of a byte for each cell.
    pub fn bytes_of_lists(grid: &Grid, moves: Moves) -> usize {
        if moves.has_directions() {
            return 0;
        }
        grid.cell_count() * size_of::<Box<[Cell]>>() + moves.most_moves(grid) * size_of::<Cell>()
    }

    /// The neighbours of `cell`, if the moves have no directions.
    #[inline]
    pub fn listed(&self, cell: Cell) -> &[Cell] {
        self.lists.get(cell as usize).map_or(&[], |list| list)
    }

    /// The number of moves, with both directions of each.
    pub fn move_count(&self) -> usize {
        let exits: usize = self
            .exits
            .iter()
            .map(|exits| exits.count_ones() as usize)
            .sum();
        exits + self.lists.iter().map(|list| list.len()).sum::<usize>()
    }

    pub fn wraps(&self) -> bool {
        self.seams.is_some()
    }

    /// The legal directions from `cell`. A wall has none.
    #[inline]
    pub fn exits(&self, cell: Cell) -> DirectionSet {
        self.exits[cell as usize]
    }

    /// [`Steps::exits`] for every cell.
    pub fn all_exits(&self) -> &[DirectionSet] {
        &self.exits
    }

    /// The cell one move from `cell`, whether or not the move is legal.
    #[inline]
    pub fn target(&self, cell: Cell, direction: Direction) -> Cell {
        match &self.seams {
            Some(seams) => seams.target(cell, direction),
            None => self.flat_target(cell, direction),
        }
    }

    /// [`Steps::target`] for a grid that does not wrap. It saves hot loops the test for seams.
    #[inline]
    pub fn flat_target(&self, cell: Cell, direction: Direction) -> Cell {
        // The mask changes no direction, and avoids a bounds check.
        cell.wrapping_add_signed(self.offsets[usize::from(direction & 7)])
    }

    #[inline]
    pub fn cost(&self, direction: Direction) -> Cost {
        self.costs[usize::from(direction & 7)]
    }

    /// The direction that undoes `direction`.
    #[inline]
    pub fn reverse(direction: Direction) -> Direction {
        // Each set of four goes round in quarter turns, so opposites are two apart.
        direction ^ 2
    }

    /// The cells one legal move from `cell`.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let by_direction =
            directions(self.exits(cell)).map(move |direction| self.target(cell, direction));
        by_direction.chain(self.listed(cell).iter().copied())
    }

    /// Forbids one move, both ways.
    pub fn cut(&mut self, cell: Cell, direction: Direction) {
        let target = self.target(cell, direction);
        self.exits[cell as usize] &= !(1 << direction);
        self.exits[target as usize] &= !(1 << Self::reverse(direction));
    }
}

/// The same moves for solvers that think in vertices: a vertex for each open square, and an edge for each legal move.
pub struct MoveGraph {
    /// The square of each vertex.
    squares: Vec<Square>,
    /// Each move once, the lower vertex first.
    edges: Vec<[Vertex; 2]>,
}

impl MoveGraph {
    pub fn new(grid: &Grid, moves: Moves) -> Self {
        let steps = Steps::new(grid, moves);
        let squares: Vec<Square> = grid.open_squares().collect();
        let mut vertex_at = vec![0u32; grid.cell_count()];
        let mut edges = Vec::new();
        for (vertex, &square) in squares.iter().enumerate() {
            let cell = grid.cell(square);
            vertex_at[cell as usize] = vertex as u32;
            // An edge is added from its later end, when both ends have their numbers.
            for neighbour in steps.neighbours(cell) {
                if neighbour < cell {
                    edges.push([vertex_at[neighbour as usize] as Vertex, vertex]);
                }
            }
        }
        Self { squares, edges }
    }

    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    pub fn edges(&self) -> &[[Vertex; 2]] {
        &self.edges
    }

    /// The vertex of an open square.
    pub fn vertex(&self, square: Square) -> Vertex {
        self.squares
            .binary_search(&square)
            .expect("starts and goals are open squares")
    }
}
