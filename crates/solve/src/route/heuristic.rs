//! A lower bound on the way still to go, for the best-first solvers.
//!
//! It is the cost, on a grid without walls, of reaching the rectangle around the targets. That takes the same time for
//! any number of targets. With gaps of `long` and `short` to the rectangle along the two axes, it is:
//!
//! | moves | bound | known as |
//! |---|---|---|
//! | `4` | long + short | Manhattan distance |
//! | `8`, `8-cut` | long + (√2 - 1) short | octile distance |
//! | `king` | long | Chebyshev distance |
//! | a leaper | long / its longer leg | |

use super::cost_search::Estimator;
use crate::{
    Problem, Query,
    grid::{Cell, Cost, Moves, MovesExt, Square, WrapExt},
};

/// A consistent lower bound: no move lowers it by more than the move costs.
#[derive(Clone, Copy)]
pub struct Heuristic {
    rows: Extent,
    cols: Extent,
    /// The least cost of each row or column of the longer gap.
    long_rate: Cost,
    /// The least extra cost of each row or column of the shorter gap.
    short_rate: Cost,
}

impl Heuristic {
    /// A bound of zero, which turns A* into Dijkstra's algorithm.
    pub const NONE: Heuristic = Heuristic {
        rows: Extent { low: 0, high: 0 },
        cols: Extent { low: 0, high: 0 },
        long_rate: Cost::ZERO,
        short_rate: Cost::ZERO,
    };

    /// The bound for the goal of `query`. It is zero on a grid that wraps, where any square may be near across a seam.
    pub fn of(problem: &Problem, query: Query) -> Self {
        if !problem.grid.wrap().is_none() {
            Self::NONE
        } else if problem.rules.moves.has_long_diagonals() && !problem.has_long_diagonals() {
            Self::new(Moves::King, problem.goal(query))
        } else {
            Self::new(problem.rules.moves, problem.goal(query))
        }
    }

    /// The bound for `targets` on a grid that does not wrap.
    pub fn new(moves: Moves, targets: &[Square]) -> Self {
        let long_rate = match moves {
            Moves::Leaper(_, long) => Cost(Cost::STRAIGHT.0 / u64::from(long)),
            _ => Cost::STRAIGHT,
        };
        let short_rate = match moves {
            Moves::Four => Cost::STRAIGHT,
            Moves::Eight | Moves::EightCut => Cost::DIAGONAL - Cost::STRAIGHT,
            _ => Cost::ZERO,
        };
        Self {
            rows: Extent::of(targets.iter().map(|square| square.row)),
            cols: Extent::of(targets.iter().map(|square| square.col)),
            long_rate,
            short_rate,
        }
    }

    #[inline]
    pub fn cost_from(&self, square: Square) -> Cost {
        let row_gap = self.rows.gap(square.row);
        let col_gap = self.cols.gap(square.col);
        self.long_rate.times(row_gap.max(col_gap)) + self.short_rate.times(row_gap.min(col_gap))
    }
}

/// The [`Heuristic`] times `weight`, as if every cell had the least cost of any.
pub struct Distance {
    pub weight: f64,
}

impl Estimator for Distance {
    fn for_query(&self, problem: &Problem, query: Query) -> impl Fn(Cell) -> f64 {
        let heuristic = Heuristic::of(problem, query);
        let least_cost = problem.terrain().map_or(1.0, |terrain| terrain.least);
        move |cell| {
            let distance = heuristic.cost_from(problem.grid.square(cell));
            Cost((distance.0 as f64 * self.weight) as u64).length() * least_cost
        }
    }
}

/// The rows, or the columns, from `low` to `high`, both included.
#[derive(Clone, Copy)]
struct Extent {
    low: u32,
    high: u32,
}

impl Extent {
    /// The extent of `indices`. With no targets there is no route, and any extent will do.
    fn of(indices: impl Iterator<Item = u32> + Clone) -> Self {
        Self {
            low: indices.clone().min().unwrap_or(0),
            high: indices.max().unwrap_or(0),
        }
    }

    /// How far `index` is outside the extent. At most one of the two terms is not zero.
    #[inline]
    fn gap(self, index: u32) -> u32 {
        self.low.saturating_sub(index) + index.saturating_sub(self.high)
    }
}
