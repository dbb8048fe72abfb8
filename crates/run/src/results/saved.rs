//! Grids and routes as a run keeps them, so that a report can draw them without the maze files.

use base64::{Engine, prelude::BASE64_STANDARD};
use gridsweep_solve::{
    Rules, Trace,
    grid::{Grid, Size, Square},
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedGrid {
    pub fingerprint: String,
    pub size: Size,
    /// A character for each byte of the grid, counted from `0`.
    cells: String,
    /// For a grid with costs, how dark each square is drawn: a byte each in reading order, in base64.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shades: Option<String>,
}

impl SavedGrid {
    pub fn of(grid: &Grid, fingerprint: &str) -> Self {
        Self {
            fingerprint: fingerprint.into(),
            size: grid.size(),
            shades: grid.shades().map(|shades| BASE64_STANDARD.encode(shades)),
            cells: grid
                .bytes()
                .iter()
                .map(|byte| char::from(byte + b'0'))
                .collect(),
        }
    }

    pub fn shades(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(self.shades.as_ref()?).ok()
    }

    /// The grid without its costs, or `None` if the cells in the journal do not fit its size.
    pub fn grid(&self) -> Option<Grid> {
        let bytes = self.cells.bytes().map(|symbol| symbol.wrapping_sub(b'0'));
        Grid::from_bytes(self.size, bytes.collect())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRoute {
    pub query: usize,
    pub goal: Vec<Square>,
    /// The route's ends, and the squares where it turns.
    pub corners: Vec<Square>,
    /// The squares that were tried: a bit for each square in reading order, in base64.
    tried: String,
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
            tried: BASE64_STANDARD.encode(tried_bits),
        }
    }

    pub fn tried(&self, size: Size) -> Vec<Square> {
        let tried_bits = BASE64_STANDARD.decode(&self.tried).unwrap_or_default();
        let mut tried = Vec::new();
        for (index, square) in size.squares().enumerate() {
            let byte = tried_bits.get(index / 8).copied().unwrap_or(0);
            if byte >> (index % 8) & 1 == 1 {
                tried.push(square);
            }
        }
        tried
    }
}

/// What the sweep found out about the first route on which a trial failed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub query: usize,
    pub goal: Vec<Square>,
    /// The corners of the solver's route, if it gave one.
    pub route: Vec<Square>,
    /// The corners of a shortest route, if there is one.
    pub right_route: Vec<Square>,
    pub detour: Option<Detour>,
    /// The other rules under which all of the trial's answers would be right, from the likeliest.
    pub right_under: Vec<Rules>,
}

/// The first move of a legal route after which it can no longer be a shortest one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detour {
    /// The move's number, from 1.
    pub number: usize,
    pub from: Square,
    pub to: Square,
    /// The length of the best route that begins as this one does, up to and with this move.
    pub best_length: f64,
}
