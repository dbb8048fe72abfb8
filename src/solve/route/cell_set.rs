//! A bit for each cell.

use crate::grid::{Cell, Grid, Square};

pub struct CellSet(Vec<u64>);

impl CellSet {
    pub fn new(grid: &Grid) -> Self {
        Self(vec![0; grid.cell_count().div_ceil(64)])
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.0[cell as usize / 64] >> (cell % 64) & 1 != 0
    }

    #[inline]
    pub fn flip(&mut self, cell: Cell) {
        self.0[cell as usize / 64] ^= 1 << (cell % 64);
    }
}

/// The goal of the query at hand. Changing it costs only the squares that change.
pub struct GoalCells<'p> {
    squares: &'p [Square],
    marks: CellSet,
}

impl<'p> GoalCells<'p> {
    pub fn new(grid: &Grid) -> Self {
        Self {
            squares: &[],
            marks: CellSet::new(grid),
        }
    }

    pub fn set(&mut self, grid: &Grid, squares: &'p [Square]) {
        if !std::ptr::eq(self.squares, squares) {
            self.squares
                .iter()
                .chain(squares)
                .for_each(|&square| self.marks.flip(grid.cell(square)));
            self.squares = squares;
        }
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.marks.has(cell)
    }
}
