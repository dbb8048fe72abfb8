//! Leaves out the middle of a long board, so that its cost does not grow with its length.
//!
//! Away from its two ends, a board and its reduction repeat after every two lines. So if a board begins as the trunk
//! does, its middle is the trunk's too, and only its two ends need to be built and compared:
//!
//! ```text
//!   trunk      ==========================================
//!   board      ======....................==========
//!               head         gap            tail
//! ```

use gridsweep_frontier::graph::Position;

use crate::{
    Problem, Start,
    grid::{Grid, MovesExt, Size, Square, WrapExt},
};

/// The side of the boards that varies. A *line* is one of the rows or columns whose number varies.
#[derive(Clone, Copy)]
pub enum Along {
    Rows,
    Cols,
}

impl Along {
    /// The side that varies, and the other one.
    pub fn length_and_width(self, size: Size) -> (u32, u32) {
        self.order(size.rows, size.cols)
    }

    pub(super) fn line_of(self, position: Position) -> u32 {
        self.order(position.row, position.col).0
    }

    /// Puts the number for the side that varies first. Doing so twice changes nothing.
    fn order(self, row: u32, col: u32) -> (u32, u32) {
        match self {
            Along::Rows => (row, col),
            Along::Cols => (col, row),
        }
    }
}

/// The lines that are left out of a board.
#[derive(Clone, Copy)]
pub struct Gap {
    along: Along,
    /// The lines before the gap.
    pub head: u32,
    /// An even number, so that the tail keeps its colours.
    pub lines: u32,
    /// The lines of the whole board.
    pub length: u32,
}

impl Gap {
    /// The gap in a plain board that is long, and has its start and its goal near its ends.
    pub fn of(problem: &Problem, along: Along) -> Option<Self> {
        let grid = &problem.grid;
        let (length, width) = along.length_and_width(grid.size());
        let shifts = problem.rules.moves.shifts();
        let reach = shifts.iter().map(|shift| shift.0.unsigned_abs()).max()?;
        let near = 2 * reach + 2;
        let head = 2 * near;
        // The tail has room for the slant of the frontier, and for a whole phase.
        let tail = 2 * width + 8 * near;
        let lines = length.checked_sub(head + tail)? / 2 * 2;

        let query = *problem.queries.first()?;
        let start = query.start.square();
        let is_near_an_end = |square: &Square| {
            let (line, _) = along.order(square.row, square.col);
            line <= near || line > length - near
        };
        let is_plain = grid.open_count() == grid.size().area()
            && grid.wrap().is_none()
            && !grid.has_thin_walls();
        let repeats = is_plain
            && !problem.filters_walks()
            && start.iter().chain(problem.goal(query)).all(is_near_an_end);
        (repeats && lines >= head).then_some(Self {
            along,
            head,
            lines,
            length,
        })
    }

    /// The first query of `problem`, on the board without the gap.
    pub fn close(self, problem: &Problem) -> Problem {
        let (_, width) = self.along.length_and_width(problem.grid.size());
        let (rows, cols) = self.along.order(self.length - self.lines, width);
        let moved = |square: Square| {
            let (line, across) = self.along.order(square.row, square.col);
            let line = if line > self.head {
                line - self.lines
            } else {
                line
            };
            let (row, col) = self.along.order(line, across);
            Square::new(row, col)
        };
        let query = problem.queries[0];
        let start = query.start.square().map(moved);
        let goal = Vec::from_iter(problem.goal(query).iter().copied().map(moved));
        let mut short = Problem::with_rules(Grid::board(Size { rows, cols }).into(), problem.rules);
        short.add_query(start.map_or(Start::Any, Start::At), &goal);
        short
    }

    pub fn is_in_tail(self, position: Position) -> bool {
        self.along.line_of(position) > self.head
    }

    /// Where a position of the board without the gap is on the whole board.
    pub fn open(self, position: Position) -> Position {
        if !self.is_in_tail(position) {
            return position;
        }
        let (line, across) = self.along.order(position.row, position.col);
        let (row, col) = self.along.order(line + self.lines, across);
        Position { row, col }
    }
}
