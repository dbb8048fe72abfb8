//! A test case: a grid with its queries, and the edits that make it smaller.

use std::ops::Range;

use gridsweep_solve::{
    Problem,
    grid::{Grid, Size, Square},
};
use xxhash_rust::xxh3::Xxh3;

const FIRST_SQUARE: Square = Square::new(1, 1);
/// The cost of an open square on a grid that has no costs.
pub const FLOOR: Option<f64> = Some(1.0);

/// The ends of a query. If the question has no goal, the goal is on the start.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ends {
    pub start: Square,
    pub goal: Square,
}

#[derive(Clone, PartialEq)]
pub struct TestCase {
    pub size: Size,
    /// The cost of each square in reading order, or `None` for a wall.
    pub squares: Vec<Option<f64>>,
    /// There is at least one query.
    pub queries: Vec<Ends>,
}

impl TestCase {
    /// The problem with the queries of `order`. `None` for a graph or a maze with thin walls, which have no such form.
    pub fn of(problem: &Problem, order: &[usize]) -> Option<Self> {
        let grid = &problem.grid;
        if grid.is_graph() || grid.has_thin_walls() || order.is_empty() {
            return None;
        }
        let mut queries = Vec::new();
        for &index in order {
            let query = problem.queries[index];
            let start = query.start().square().unwrap_or(FIRST_SQUARE);
            let goal = problem.goal(query).first().copied().unwrap_or(start);
            queries.push(Ends { start, goal });
        }
        let size = grid.size();
        let squares = size.squares().map(|square| cost_on(grid, square)).collect();
        Some(Self {
            size,
            squares,
            queries,
        })
    }

    pub fn index_of(&self, square: Square) -> usize {
        (square.row as usize - 1) * self.size.cols as usize + square.col as usize - 1
    }

    pub fn cost_of(&self, square: Square) -> Option<f64> {
        self.squares[self.index_of(square)]
    }

    pub fn open_squares(&self) -> Vec<Square> {
        self.size
            .squares()
            .filter(|&square| self.cost_of(square).is_some())
            .collect()
    }

    pub fn with_queries(&self, queries: Vec<Ends>) -> Self {
        Self {
            size: self.size,
            squares: self.squares.clone(),
            queries,
        }
    }

    /// The case without these rows and columns, which count from 0. An end that lay there moves to the next square,
    /// and opens it at the cost `floor`. `None` if nothing is left.
    pub fn without(&self, rows: Range<usize>, cols: Range<usize>, floor: f64) -> Option<Self> {
        let size = Size {
            rows: self.size.rows - rows.len() as u32,
            cols: self.size.cols - cols.len() as u32,
        };
        if size.area() == 0 {
            return None;
        }
        let mut squares = Vec::with_capacity(size.area());
        for (index, row) in self.squares.chunks(self.size.cols as usize).enumerate() {
            if !rows.contains(&index) {
                squares.extend_from_slice(&row[..cols.start]);
                squares.extend_from_slice(&row[cols.end..]);
            }
        }
        let moved = |square: Square| {
            let row = line_without(square.row, &rows).min(size.rows);
            Square::new(row, line_without(square.col, &cols).min(size.cols))
        };
        let mut smaller = Self {
            size,
            squares,
            queries: Vec::new(),
        };
        for ends in &self.queries {
            let (start, goal) = (moved(ends.start), moved(ends.goal));
            for end in [start, goal] {
                let index = smaller.index_of(end);
                smaller.squares[index].get_or_insert(floor);
            }
            smaller.queries.push(Ends { start, goal });
        }
        Some(smaller)
    }

    /// A hash by which a case is known to have been tried.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = Xxh3::with_seed(self.size.cols.into());
        let costs = self
            .squares
            .iter()
            .map(|cost| cost.unwrap_or(-1.0).to_le_bytes());
        hasher.update(Vec::from_iter(costs).as_flattened());
        for Ends { start, goal } in &self.queries {
            let numbers = [start.row, start.col, goal.row, goal.col];
            hasher.update(numbers.map(u32::to_le_bytes).as_flattened());
        }
        hasher.digest()
    }
}

/// The cost of a square as a [`TestCase`] has it.
pub fn cost_on(grid: &Grid, square: Square) -> Option<f64> {
    grid.cost_of(square)
        .or(FLOOR)
        .filter(|_| grid.is_open(square))
}

/// The number, from 1, that a row or a column has once the `dropped` ones are gone.
fn line_without(line: u32, dropped: &Range<usize>) -> u32 {
    let dropped_before = (line as usize - 1).clamp(dropped.start, dropped.end) - dropped.start;
    line - dropped_before as u32
}
