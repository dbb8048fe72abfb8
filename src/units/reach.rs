//! Distances from a start. Ambiguity warnings come before any solver runs, so they need this small search of their own.

use crate::grid::{Grid, Moves, Square, Steps};

/// Beyond this many cells, checking for ambiguity would slow the reading of a large maze.
const MAX_CELLS: usize = 250_000;

pub struct Reach<'g> {
    grid: &'g Grid,
    /// For each cell, the number of moves to it plus one, or 0 if it cannot be reached.
    depths: Vec<u32>,
}

impl<'g> Reach<'g> {
    pub fn fits(grid: &Grid) -> bool {
        grid.cell_count() <= MAX_CELLS
    }

    /// Searches from `start`. Returns `None` if the grid is too large.
    pub fn from(start: Square, grid: &'g Grid, moves: Moves) -> Option<Self> {
        if !Self::fits(grid) {
            return None;
        }
        let steps = Steps::new(grid, moves);
        let mut depths = vec![0; grid.cell_count()];
        let mut queue = Vec::with_capacity(grid.open_count());
        queue.push(grid.cell(start));
        depths[grid.cell(start) as usize] = 1;
        let mut next = 0;
        while let Some(&cell) = queue.get(next) {
            next += 1;
            for neighbour in steps.neighbours(cell) {
                if depths[neighbour as usize] == 0 {
                    depths[neighbour as usize] = depths[cell as usize] + 1;
                    queue.push(neighbour);
                }
            }
        }
        Some(Self { grid, depths })
    }

    /// The number of moves to the nearest of the squares.
    pub fn moves_to(&self, squares: &[Square]) -> Option<u32> {
        let depths = squares
            .iter()
            .map(|&square| self.depths[self.grid.cell(square) as usize]);
        depths.filter_map(|depth| depth.checked_sub(1)).min()
    }
}
