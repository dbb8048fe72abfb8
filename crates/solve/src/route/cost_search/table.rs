//! The best known cost of each cell, in 8 bytes a cell.

use gridsweep_base::sys::cpu::prefetch;

use crate::grid::Cell;

/// The table is cleared in blocks of this many cells, so that a short search on a large grid is quick.
const BLOCK: usize = 64;

pub struct CostTable {
    /// A closed cell has its cost negated, so that no cost improves on it.
    costs: Vec<f64>,
    is_touched: Vec<bool>,
}

impl CostTable {
    pub fn new(cells: usize) -> Self {
        Self {
            costs: vec![f64::INFINITY; cells],
            is_touched: vec![false; cells.div_ceil(BLOCK)],
        }
    }

    pub fn clear(&mut self) {
        for (block, is_touched) in self.costs.chunks_mut(BLOCK).zip(&mut self.is_touched) {
            if std::mem::take(is_touched) {
                block.fill(f64::INFINITY);
            }
        }
    }

    /// The best cost so far, which is infinite for a cell that was not reached.
    #[inline(always)]
    pub fn of(&self, cell: Cell) -> f64 {
        self.costs[cell as usize].abs()
    }

    #[inline(always)]
    pub fn is_improved_by(&self, cell: Cell, cost: f64) -> bool {
        cost < self.costs[cell as usize]
    }

    /// Records `cost` if it is the best so far, and says whether it was.
    #[inline(always)]
    pub fn improve(&mut self, cell: Cell, cost: f64) -> bool {
        let is_better = self.is_improved_by(cell, cost);
        if is_better {
            self.costs[cell as usize] = cost;
            self.is_touched[cell as usize / BLOCK] = true;
        }
        is_better
    }

    #[inline(always)]
    pub fn prefetch_around(&self, cell: Cell, stride: u32) {
        for near in [cell - stride, cell + stride] {
            prefetch(&self.costs, near as usize);
        }
    }

    /// Makes the cell's cost final.
    pub fn close(&mut self, cell: Cell) {
        self.costs[cell as usize] = -self.of(cell);
    }

    pub fn reached(&self) -> impl Iterator<Item = Cell> {
        let blocks = self.costs.chunks(BLOCK).zip(&self.is_touched).enumerate();
        let touched = blocks.filter(|(_, (_, is_touched))| **is_touched);
        let cells = touched.flat_map(|(index, (block, _))| ((index * BLOCK) as Cell..).zip(block));
        cells
            .filter(|(_, cost)| cost.is_finite())
            .map(|(cell, _)| cell)
    }
}
