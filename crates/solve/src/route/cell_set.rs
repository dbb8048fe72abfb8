//! Sets of cells, with a bit for each cell of the grid.

use crate::grid::{Cell, Grid, Square};

pub struct CellSet(Vec<u64>);

impl CellSet {
    /// An empty set.
    pub fn new(grid: &Grid) -> Self {
        Self(vec![0; grid.cell_count().div_ceil(64)])
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.0[cell as usize / 64] >> (cell % 64) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.0[cell as usize / 64] |= 1 << (cell % 64);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.0[cell as usize / 64] &= !(1 << (cell % 64));
    }
}

/// The goal of the query at hand. Changing it costs only as much as the old and new goals have squares.
pub struct GoalCells<'p> {
    squares: &'p [Square],
    cells: CellSet,
}

impl<'p> GoalCells<'p> {
    pub fn new(grid: &Grid) -> Self {
        Self {
            squares: &[],
            cells: CellSet::new(grid),
        }
    }

    pub fn set(&mut self, grid: &Grid, squares: &'p [Square]) {
        // Queries that share a goal share its slice.
        if std::ptr::eq(self.squares, squares) {
            return;
        }
        for &square in self.squares {
            self.cells.remove(grid.cell(square));
        }
        for &square in squares {
            self.cells.insert(grid.cell(square));
        }
        self.squares = squares;
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.cells.has(cell)
    }
}
