//! The subgoals of a grid, and which of them a square sees.
//!
//! A subgoal is an open square that touches the corner of an obstacle, diagonally. A square *sees* another (which is
//! "direct-h-reachable") if every path between them that is as short as on an empty grid is open, and passes no other
//! subgoal. To find the subgoals that it sees, a line (the *spine*) runs out from the square, with straight scans
//! (*ribs*) to its sides. No rib can see further than the one before it:
//!
//! ```text
//!   x - - - - - - #
//!   | \ - - - S            S is seen, and so the ribs below it
//!   | | \ - - -   #        look no further than it lies
//!   # | | \ - - -
//! ```
//!
//! With `4` moves the spines run up and down.

use gridsweep_base::{Budget, Lease, Stop};

use crate::grid::{
    Cell, Cost, Direction, Grid, Moves, MovesExt, Shift, Side, Square, SquareExt, Steps,
};

/// The number of a subgoal.
pub type Node = u32;

/// The memory for a cell's exits, its node, and its bits in `by_row` and `by_col`.
const BYTES_PER_CELL: usize = 6;

pub struct Corners<'g> {
    pub grid: &'g Grid,
    pub moves: Moves,
    steps: Steps,
    by_row: CellLines,
    by_col: CellLines,
    /// The node of each cell. Only the entries of subgoals are valid.
    nodes: Vec<Node>,
    /// The square of each node.
    pub squares: Vec<Square>,
    _lease: Lease,
}

impl<'g> Corners<'g> {
    pub fn new(grid: &'g Grid, moves: Moves, budget: &Budget) -> Result<Self, Stop> {
        let mut lease = budget.reserve((grid.cell_count() * BYTES_PER_CELL) as u64)?;
        let mut corners = Vec::new();
        let mut by_row = CellLines::all_wall(grid.cell_count());
        let mut by_col = by_row.clone();
        for row in 1..=grid.rows() {
            budget.check()?;
            let known = corners.len();
            for square in (1..=grid.cols()).map(|col| Square::new(row, col)) {
                if grid.is_open(square) {
                    let is_subgoal = touches_a_corner(grid, square);
                    by_row.open(grid.cell(square), is_subgoal);
                    by_col.open(cell_by_col(grid, square), is_subgoal);
                    if is_subgoal {
                        corners.push(square);
                    }
                }
            }
            lease.grow(size_of_val(&corners[known..]) as u64)?;
        }
        let mut found = Self {
            grid,
            moves,
            steps: Steps::new(grid, moves),
            by_row,
            by_col,
            nodes: vec![0; grid.cell_count()],
            squares: Vec::new(),
            _lease: lease,
        };
        found.number(corners);
        Ok(found)
    }

    /// Numbers the subgoals in the order of `squares`, which must list them all.
    pub fn number(&mut self, squares: Vec<Square>) {
        for (node, &square) in (0..).zip(&squares) {
            self.nodes[self.grid.cell(square) as usize] = node;
        }
        self.squares = squares;
    }

    #[inline]
    pub fn is_subgoal(&self, square: Square) -> bool {
        self.by_row.is_subgoal(self.grid.cell(square))
    }

    #[inline]
    pub fn node_at(&self, subgoal: Square) -> Node {
        self.nodes[self.grid.cell(subgoal) as usize]
    }

    /// Calls `report` with each subgoal that `from` sees.
    pub fn for_each_seen(&self, from: Square, mut report: impl FnMut(Square)) {
        use Side::{Down, Left, Right, Up};
        let mut look = |side| (side, self.look(from, side, u32::MAX, &mut report));
        let (left, right) = (look(Left), look(Right));
        if self.moves == Moves::Eight {
            let (up, down) = (look(Up), look(Down));
            self.fan_out(from, (-1, 1), [up, right], &mut report);
            self.fan_out(from, (1, 1), [right, down], &mut report);
            self.fan_out(from, (1, -1), [down, left], &mut report);
            self.fan_out(from, (-1, -1), [left, up], &mut report);
        } else {
            self.fan_out(from, Up.shift(), [left, right], &mut report);
            self.fan_out(from, Down.shift(), [left, right], &mut report);
        }
    }

    /// Follows one spine. Each of its `ribs` is a side, and how far it may look. It is inlined, so that each call gets
    /// a loop for its own directions.
    #[inline(always)]
    fn fan_out(
        &self,
        mut here: Square,
        spine: Shift,
        ribs: [(Side, u32); 2],
        report: &mut impl FnMut(Square),
    ) {
        let direction = direction_of(spine);
        let [(first, mut first_reach), (second, mut second_reach)] = ribs;
        while self.steps.exits(self.grid.cell(here)) >> direction & 1 != 0 {
            here = here.shifted(spine);
            if self.is_subgoal(here) {
                return report(here);
            }
            first_reach = self.look(here, first, first_reach, report);
            second_reach = self.look(here, second, second_reach, report);
        }
    }

    /// Reports a subgoal that ends the rib within `reach`. Returns how far the next rib may look.
    #[inline(always)]
    fn look(&self, from: Square, side: Side, reach: u32, report: &mut impl FnMut(Square)) -> u32 {
        let stop = match side {
            Side::Up => self
                .by_col
                .previous_stop(cell_by_col(self.grid, from), reach),
            Side::Right => self.by_row.next_stop(self.grid.cell(from), reach),
            Side::Down => self.by_col.next_stop(cell_by_col(self.grid, from), reach),
            Side::Left => self.by_row.previous_stop(self.grid.cell(from), reach),
        };
        let Some(distance) = stop else { return reach };
        let (down, right) = side.shift();
        let end = from.shifted((down * distance as i32, right * distance as i32));
        if self.is_subgoal(end) {
            report(end);
        }
        distance - 1
    }

    /// The cost between two squares on an empty grid.
    #[inline]
    pub fn cost(&self, from: Square, to: Square) -> Cost {
        let rows = from.row.abs_diff(to.row);
        let cols = from.col.abs_diff(to.col);
        match self.moves {
            Moves::Eight => {
                Cost::DIAGONAL.times(rows.min(cols)) + Cost::STRAIGHT.times(rows.abs_diff(cols))
            }
            _ => Cost::STRAIGHT.times(rows + cols),
        }
    }

    /// The path along a spine and then a rib, as two legs: each is a move and how often it is made.
    #[inline]
    fn legs(&self, from: Square, to: Square) -> [(Shift, u32); 2] {
        let down = to.row as i32 - from.row as i32;
        let right = to.col as i32 - from.col as i32;
        let (rows, cols) = (down.unsigned_abs(), right.unsigned_abs());
        let (upright, level) = ((down.signum(), 0), (0, right.signum()));
        if self.moves != Moves::Eight {
            return [(upright, rows), (level, cols)];
        }
        let rib = if rows > cols { upright } else { level };
        [
            ((down.signum(), right.signum()), rows.min(cols)),
            (rib, rows.abs_diff(cols)),
        ]
    }

    /// Whether the path that `legs` gives is open. It always is if one square sees the other.
    pub fn is_clear(&self, from: Square, to: Square) -> bool {
        let mut cell = self.grid.cell(from);
        for (shift, count) in self.legs(from, to) {
            let direction = direction_of(shift);
            for _ in 0..count {
                if self.steps.exits(cell) >> direction & 1 == 0 {
                    return false;
                }
                cell = self.steps.flat_target(cell, direction);
            }
        }
        true
    }

    /// Extends `route` from its last square to `to`, along the path that `legs` gives.
    #[inline]
    pub fn extend(&self, route: &mut Vec<Square>, to: Square) {
        for ((down, right), count) in self.legs(route[route.len() - 1], to) {
            let from = route[route.len() - 1];
            route.extend(
                (1..count as i32 + 1).map(|step| from.shifted((down * step, right * step))),
            );
        }
    }
}

pub fn count_subgoals(grid: &Grid) -> usize {
    grid.open_squares()
        .filter(|&square| touches_a_corner(grid, square))
        .count()
}

fn touches_a_corner(grid: &Grid, square: Square) -> bool {
    let is_open = |shift| grid.is_open(square.shifted(shift));
    let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
    corners
        .into_iter()
        .any(|(down, right)| !is_open((down, right)) && is_open((down, 0)) && is_open((0, right)))
}

/// The cell that `square` would have if the grid were stored column by column.
#[inline]
fn cell_by_col(grid: &Grid, square: Square) -> Cell {
    square.col * (grid.rows() + 2) + square.row
}

/// The direction of `shift`. The directions of `4` moves are the first four of `8` moves.
#[inline(always)]
fn direction_of(shift: Shift) -> Direction {
    let shifts = Moves::Eight.shifts();
    shifts.iter().position(|&other| other == shift).unwrap_or(0) as Direction
}

const WORD: u32 = u64::BITS;

/// Where ribs end: at the next wall or subgoal in a line. The ring of wall ends every one.
///
/// The cells of a grid, line after line.
#[derive(Clone)]
pub struct CellLines {
    /// A bit for each wall and subgoal, after a word of padding. There is padding at the far end too.
    stops: Vec<u64>,
    subgoals: Vec<u64>,
}

impl CellLines {
    pub fn all_wall(cells: usize) -> Self {
        let words = cells.div_ceil(WORD as usize);
        Self {
            stops: vec![u64::MAX; words + 3],
            subgoals: vec![0; words],
        }
    }

    pub fn open(&mut self, cell: Cell, is_subgoal: bool) {
        let word = (cell / WORD) as usize;
        if is_subgoal {
            self.subgoals[word] |= 1 << (cell % WORD);
        } else {
            self.stops[word + 1] &= !(1 << (cell % WORD));
        }
    }

    #[inline]
    pub fn is_subgoal(&self, cell: Cell) -> bool {
        self.subgoals[(cell / WORD) as usize] >> (cell % WORD) & 1 != 0
    }

    /// The stops among the 64 cells before `cell`, the nearest in the highest bit.
    #[inline(always)]
    fn stops_before(&self, cell: Cell) -> u64 {
        let words = &self.stops[(cell / WORD) as usize..][..2];
        ((u128::from(words[1]) << WORD | u128::from(words[0])) >> (cell % WORD)) as u64
    }

    /// How far after `cell` the next stop is, if it is within `reach`.
    #[inline(always)]
    pub fn next_stop(&self, cell: Cell, reach: u32) -> Option<u32> {
        let mut passed = 0;
        loop {
            let gap = self.stops_before(cell + passed + 1 + WORD).trailing_zeros();
            passed += gap;
            if passed >= reach {
                return None;
            } else if gap < WORD {
                return Some(passed + 1);
            }
        }
    }

    #[inline(always)]
    pub fn previous_stop(&self, cell: Cell, reach: u32) -> Option<u32> {
        let mut passed = 0;
        loop {
            let gap = self.stops_before(cell - passed).leading_zeros();
            passed += gap;
            if passed >= reach {
                return None;
            } else if gap < WORD {
                return Some(passed + 1);
            }
        }
    }
}
