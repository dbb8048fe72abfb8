//! Grids and routes as a journal keeps them, so that a report can draw them without the maze files.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};

use crate::{
    grid::{Grid, Size, Square},
    solve::Trace,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GridSketch {
    pub fingerprint: String,
    pub size: Size,
    /// A character for each byte of the grid, counted from `0`.
    cells: String,
}

impl GridSketch {
    pub fn of(grid: &Grid, fingerprint: &str) -> Self {
        let cells = grid
            .bytes()
            .iter()
            .map(|byte| char::from(b'0' + byte))
            .collect();
        Self {
            fingerprint: fingerprint.into(),
            size: grid.size(),
            cells,
        }
    }

    pub fn grid(&self) -> Option<Grid> {
        Grid::from_bytes(
            self.size,
            self.cells
                .bytes()
                .map(|digit| digit.wrapping_sub(b'0'))
                .collect(),
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RouteSketch {
    pub query: usize,
    pub goal: Vec<Square>,
    /// The route's ends, and the squares where it turns.
    pub corners: Vec<Square>,
    /// A bit for each square in reading order, in base64.
    tried: String,
}

impl RouteSketch {
    pub fn of(trace: &Trace, query: usize, goal: &[Square], size: Size) -> Self {
        let mut bits = vec![0; size.area().div_ceil(8)];
        for square in trace.tried.iter().filter(|&&square| size.contains(square)) {
            let index = (square.row as usize - 1) * size.cols as usize + square.col as usize - 1;
            bits[index / 8] |= 1 << (index % 8);
        }
        Self {
            query,
            goal: goal.into(),
            corners: trace.corners(),
            tried: BASE64_STANDARD.encode(bits),
        }
    }

    pub fn tried(&self, size: Size) -> Vec<Square> {
        let bits = BASE64_STANDARD.decode(&self.tried).unwrap_or_default();
        let is_set = |index: usize| {
            bits.get(index / 8)
                .is_some_and(|byte| byte >> (index % 8) & 1 == 1)
        };
        size.squares()
            .enumerate()
            .filter(|&(index, _)| is_set(index))
            .map(|(_, square)| square)
            .collect()
    }
}
