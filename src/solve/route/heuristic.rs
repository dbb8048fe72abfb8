//! A lower bound on the way still to go, for the best-first solvers.

use crate::grid::{Cost, Moves, Square};

/// A consistent lower bound on the cost from a square to the rectangle around some target squares.
#[derive(Clone, Copy)]
pub struct Heuristic {
    rows: [u32; 2],
    cols: [u32; 2],
    /// The least that a row or column can cost along the longer axis, and on top of that along the shorter.
    rates: [Cost; 2],
}

impl Heuristic {
    /// A bound of zero, which turns A* into Dijkstra's algorithm.
    pub const NONE: Heuristic = Heuristic {
        rows: [0; 2],
        cols: [0; 2],
        rates: [Cost::ZERO; 2],
    };

    pub fn new(moves: Moves, targets: &[Square]) -> Self {
        let span = |axis: fn(&Square) -> u32| {
            [
                targets.iter().map(axis).min().unwrap_or(0),
                targets.iter().map(axis).max().unwrap_or(0),
            ]
        };
        let rates = match moves {
            Moves::Four => [Cost::STRAIGHT; 2],
            Moves::Eight | Moves::EightCut => {
                [Cost::STRAIGHT, Cost(Cost::DIAGONAL.0 - Cost::STRAIGHT.0)]
            }
            Moves::King => [Cost::STRAIGHT, Cost::ZERO],
            Moves::Leaper(_, long) => [Cost(Cost::STRAIGHT.0 / u64::from(long)), Cost::ZERO],
        };
        Self {
            rows: span(|square| square.row),
            cols: span(|square| square.col),
            rates,
        }
    }

    #[inline]
    pub fn cost_from(&self, square: Square) -> Cost {
        let gap = |at: u32, [low, high]: [u32; 2]| low.saturating_sub(at) + at.saturating_sub(high);
        let (down, across) = (gap(square.row, self.rows), gap(square.col, self.cols));
        self.rates[0].times(down.max(across)) + self.rates[1].times(down.min(across))
    }
}
