//! The distance from every square to one goal, by one flood and with no query for each.

use gridsweep_base::{Budget, Stop};

use super::{
    common,
    cost_search::{CostSearch, Reopening, SearchDirection, Spread},
};
use crate::{
    Problem,
    grid::{COST_LIMIT, Square},
};

impl Problem {
    /// The length of the shortest route from each square to `goal`, in reading order. It is infinite where there is none.
    pub fn distances(&self, goal: &[Square], budget: &Budget) -> Result<Vec<f64>, Stop> {
        let grid = &self.grid;
        let _lease = budget.reserve((grid.size().area() * size_of::<f64>()) as u64)?;
        let mut search = CostSearch::new(self, Reopening::Allowed, budget)?;
        let sources = goal.iter().map(|&square| grid.cell(square));
        search.restart(sources, SearchDirection::Backward, Spread::Wide);
        search.flood(budget)?;

        let mut lengths = Vec::with_capacity(grid.size().area());
        for row in 1..=grid.rows() {
            for col in 1..grid.cols() + 1 {
                let square = Square::new(row, col);
                let length = self.start_cost(square) + search.costs.of(grid.cell(square));
                if length >= COST_LIMIT && length.is_finite() {
                    return Err(common::too_costly());
                }
                lengths.push(length);
            }
        }
        Ok(lengths)
    }
}
