//! Grids and routes as a run keeps them, so that a report can draw them without the maze files.

use crate::{
    grid::{Grid, Size, Square},
    solve::Trace,
};

#[derive(Clone, Debug, PartialEq)]
pub struct SavedGrid {
    pub fingerprint: String,
    pub size: Size,
    pub(super) cells: Vec<u8>,
}

impl SavedGrid {
    pub fn of(grid: &Grid, fingerprint: &str) -> Self {
        Self {
            fingerprint: fingerprint.into(),
            size: grid.size(),
            cells: grid.bytes().to_vec(),
        }
    }

    /// `None` if a journal gave it cells that do not fit its size.
    pub fn grid(&self) -> Option<Grid> {
        Grid::from_bytes(self.size, self.cells.clone())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SavedRoute {
    pub query: usize,
    pub goal: Vec<Square>,
    /// The route's ends, and the squares where it turns.
    pub corners: Vec<Square>,
    /// A bit for each square in reading order.
    pub(super) tried_bits: Vec<u8>,
}

impl SavedRoute {
    pub fn of(trace: &Trace, query: usize, goal: &[Square], grid: &Grid) -> Self {
        let size = grid.size();
        let mut tried_bits = vec![0; size.area().div_ceil(8)];
        for &square in &trace.tried {
            // A custom solver may name any square.
            if size.contains(square) {
                let index = ((square.row - 1) * size.cols + square.col - 1) as usize;
                tried_bits[index / 8] |= 1 << (index % 8);
            }
        }
        Self {
            query,
            goal: goal.into(),
            corners: trace.corners(grid),
            tried_bits,
        }
    }

    pub fn tried(&self, size: Size) -> Vec<Square> {
        let mut tried = Vec::new();
        for (index, square) in size.squares().enumerate() {
            let byte = self.tried_bits.get(index / 8).copied().unwrap_or(0);
            if byte >> (index % 8) & 1 == 1 {
                tried.push(square);
            }
        }
        tried
    }
}
