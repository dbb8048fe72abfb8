//! The cases of a search: first those that people forget, and then random ones that grow. A seed fixes them all.

use fastrand::Rng;
use gridsweep_base::ColdSort;
use gridsweep_solve::{
    Question, QuestionExt,
    grid::{
        Size, Square,
        generate::{Kind, generate},
    },
};

use super::case::{Ends, FLOOR, TestCase, cost_on};

/// A `/` ends a row, and `B` is both the start and the goal. The last has no route even if its sides are joined.
#[rustfmt::skip]
const EDGE_CASES: [&str; 13] = [
    "SG", "S/G", "S./.G", ".S/G.", "G./.S", ".G/S.", "G...S", "G/./././S",
    "B./..", "B", "S#G", "S../.##/.#G", "S#.#/####/.#G#/####",
];
/// The periods of a counter of one byte, which may or may not skip 0. After the edge cases comes a case for each.
const COUNTER_PERIODS: [usize; 2] = [256, 255];
/// This many cases are tried however short the time is.
pub const ALWAYS_TRIED: usize = EDGE_CASES.len() + COUNTER_PERIODS.len();

/// The queries of a case, for a solver that is started afresh for each, and for one that is not.
const QUERIES_OF_NEW_PROCESSES: usize = 4;
const QUERIES_OF_ONE_PROCESS: usize = 24;
/// This many queries fill a table of 1,024 entries.
const MANY_QUERIES: usize = 1100;
/// One case in this many has many queries, and one in that many is large.
const MANY_QUERIES_EVERY: usize = 50;
const LARGE_EVERY: usize = 4;

const MAX_SMALL_SIDE: u32 = 16;
const MAX_LARGE_SIDE: u32 = 128;
/// Counting walks takes exponential time.
const MAX_COUNTED_SIDE: u32 = 8;

/// What the cases for one solver may be like.
#[derive(Clone)]
pub struct CaseKind {
    pub question: Question,
    pub has_walls: bool,
    /// The costs that a square may have, from the lowest. There is at least one.
    pub costs: Vec<f64>,
    pub needs_square: bool,
    pub queries: QueryLoad,
}

/// How many queries of a case a solver can be given.
#[derive(Clone, Copy, PartialEq)]
pub enum QueryLoad {
    /// It finds the ends in the maze.
    One,
    /// It is started afresh for each, so no query can affect another.
    Few,
    Many,
}

impl CaseKind {
    /// The case of this number, from 0. `None` once there are no more.
    pub fn case(&self, seed: u64, number: usize) -> Option<TestCase> {
        let rng = &mut Rng::with_seed(Rng::with_seed(seed).u64(..) ^ number as u64);
        if self.question.counts_walks() && !self.has_walls {
            return self.board(number, rng);
        }
        let takes_many_routes = self.queries == QueryLoad::Many && !self.question.counts_walks();
        let mut case = match number.checked_sub(EDGE_CASES.len()) {
            None => self.drawn(EDGE_CASES[number]),
            Some(later) if later < COUNTER_PERIODS.len() && takes_many_routes => {
                self.in_turn(COUNTER_PERIODS[later])
            }
            Some(later) => self.random(later, rng),
        };
        for square in &mut case.squares {
            if square.is_some() || !self.has_walls {
                *square = Some(self.costs[pick(rng, self.costs.len())]);
            }
        }
        if number % 2 == 1 && self.costs.len() > 1 {
            self.lay_hills(&mut case, rng);
        }
        Some(case)
    }

    /// There are few boards, so each is tried, from the smallest, and from every start.
    fn board(&self, number: usize, rng: &mut Rng) -> Option<TestCase> {
        let largest = Size {
            rows: MAX_COUNTED_SIDE,
            cols: MAX_COUNTED_SIDE,
        };
        let mut sizes = Vec::from_iter(largest.squares().map(|Square { row, col }| Size {
            rows: row,
            cols: col,
        }));
        sizes.retain(|size| !self.needs_square || size.rows == size.cols);
        sizes.cold_sort_by_key(|size| size.area());
        let size = *sizes.get(number)?;
        let squares = Vec::from_iter(size.squares());
        let mut queries = Vec::new();
        for &start in &squares {
            let goal = squares[pick(rng, squares.len())];
            queries.push(Ends { start, goal });
        }
        Some(TestCase {
            size,
            squares: vec![FLOOR; size.area()],
            queries,
        })
    }

    fn drawn(&self, picture: &str) -> TestCase {
        let rows = Vec::from_iter(picture.split('/').map(str::as_bytes));
        let mut size = Size {
            rows: rows.len() as u32,
            cols: rows[0].len() as u32,
        };
        if self.needs_square {
            let side = size.rows.max(size.cols);
            size = Size {
                rows: side,
                cols: side,
            };
        }
        let symbol_at = |square: Square| {
            let row = rows.get(square.row as usize - 1);
            row.and_then(|row| row.get(square.col as usize - 1))
                .copied()
                .unwrap_or(b'#')
        };
        let [start, goal] = [b'S', b'G'].map(|mark| {
            let mut squares = size.squares();
            squares
                .find(|&square| [mark, b'B'].contains(&symbol_at(square)))
                .expect("each picture has both ends")
        });
        TestCase {
            size,
            squares: size
                .squares()
                .map(|square| FLOOR.filter(|_| symbol_at(square) != b'#'))
                .collect(),
            queries: vec![Ends { start, goal }],
        }
    }

    /// Short corridors, which `period` queries visit in turn before the first ones are visited again.
    ///
    /// Many solvers stamp a square with the number of the search, so as not to clear their tables. If that number
    /// overflows, it shows only on a square that no search has touched for a whole period.
    fn in_turn(&self, period: usize) -> TestCase {
        let size = Size {
            rows: if self.needs_square { 64 } else { 32 },
            cols: 64,
        };
        let is_open = |square: Square| square.row % 2 == 1 && !square.col.is_multiple_of(4);
        let firsts = size
            .squares()
            .filter(|square| square.row % 2 == 1 && square.col % 4 == 1);
        let along = |start: Square| Ends {
            start,
            goal: Square::new(start.row, start.col + 2),
        };
        let mut queries = Vec::from_iter(firsts.take(period).map(along));
        // They go the other way, since a sweep would put queries with one goal together.
        for index in 0..3 {
            let Ends { start, goal } = queries[index];
            queries.push(Ends {
                start: goal,
                goal: start,
            });
        }
        let squares = size
            .squares()
            .map(|square| FLOOR.filter(|_| is_open(square)))
            .collect();
        TestCase {
            size,
            squares,
            queries,
        }
    }

    fn random(&self, number: usize, rng: &mut Rng) -> TestCase {
        let counts_walks = self.question.counts_walks();
        let mut longest = match number as u32 {
            number if counts_walks => (3 + number / 30).min(MAX_COUNTED_SIDE),
            large if number % LARGE_EVERY == LARGE_EVERY - 1 => (3 + large / 6).min(MAX_LARGE_SIDE),
            number => (3 + number / 8).min(MAX_SMALL_SIDE),
        };
        let queries = match self.queries {
            QueryLoad::One => 1,
            QueryLoad::Few => QUERIES_OF_NEW_PROCESSES,
            QueryLoad::Many if (number + 1).is_multiple_of(MANY_QUERIES_EVERY) && !counts_walks => {
                longest = longest.clamp(6, 10);
                MANY_QUERIES
            }
            QueryLoad::Many => QUERIES_OF_ONE_PROCESS,
        };
        let [rows, cols] = [(); 2].map(|()| match rng.u32(..8) {
            0 => rng.u32(1..=longest),
            _ => rng.u32(longest / 2 + 1..=longest),
        });
        let size = Size {
            rows,
            cols: if self.needs_square { rows } else { cols },
        };
        let mut case = TestCase {
            size,
            squares: walls(size, rng),
            queries: Vec::new(),
        };
        if !self.has_walls || case.squares.iter().all(Option::is_none) {
            case.squares.fill(FLOOR);
        }

        let open = case.open_squares();
        for _ in 0..queries {
            let [start, goal] = [(); 2].map(|()| match rng.u32(..8) {
                0 => open[0],
                1 => open[open.len() - 1],
                _ => open[pick(rng, open.len())],
            });
            case.queries.push(Ends { start, goal });
        }
        case
    }

    /// Gives the open squares costs that change slowly.
    fn lay_hills(&self, case: &mut TestCase, rng: &mut Rng) {
        let hills = generate(Kind::Terrain, case.size, rng.u64(..), 0.0);
        for (square, cost) in case.size.squares().zip(&mut case.squares) {
            if let (Some(cost), Some(height)) = (cost, hills.cost_of(square)) {
                *cost = self.costs[(height as usize - 1) * self.costs.len() / 9];
            }
        }
    }
}

/// The squares of a maze of any kind. Most lose the outer wall, which hides every mistake at the grid's edge.
fn walls(size: Size, rng: &mut Rng) -> Vec<Option<f64>> {
    let kind = match rng.u32(..8) {
        0 => Kind::Perfect,
        1 => Kind::Braided,
        2 => Kind::Rooms,
        _ => Kind::Obstacles,
    };
    let keeps_outer_wall = size.rows.min(size.cols) >= 5 && rng.u32(..4) == 0;
    let margin = u32::from(!keeps_outer_wall);
    let whole = Size {
        rows: size.rows + 2 * margin,
        cols: size.cols + 2 * margin,
    };
    let wall_share = f64::from(rng.u32(..=4)) / 10.0;
    let grid = generate(kind, whole, rng.u64(..), wall_share);
    let inner = size
        .squares()
        .map(|square| Square::new(square.row + margin, square.col + margin));
    inner.map(|square| cost_on(&grid, square)).collect()
}

/// An index below `count`. The draw of a `usize` would depend on the machine's word size.
fn pick(rng: &mut Rng, count: usize) -> usize {
    rng.u32(..count as u32) as usize
}
