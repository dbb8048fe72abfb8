//! What one frontier costs, as tables over its census.
//!
//! Each choice of path ends is a row, and each other vertex that can be either free or closed doubles the rows. A row
//! has a counter for each pairing of the ends. There are two models, since paths that cannot cross have far fewer
//! pairings.

use std::sync::LazyLock;

use super::census::{CensusTable, MAX_PRICED_WIDTH};
use crate::graph::Multigraph;

/// The work of handling a row, in units of the work of one counter.
pub const ROW_WORK: f64 = 40.0;

pub struct CostModel {
    pub states: CensusTable,
    pub rows: CensusTable,
    /// The work of one step.
    pub work: CensusTable,
    /// The columns of a row, by its number of path ends.
    pub pairings: Vec<f64>,
}

impl CostModel {
    pub fn of(graph: &Multigraph) -> &'static CostModel {
        static CROSSING: LazyLock<CostModel> = LazyLock::new(|| CostModel::new(all_pairings));
        static NESTING: LazyLock<CostModel> = LazyLock::new(|| CostModel::new(nested_pairings));
        if graph.nearly_planar {
            &NESTING
        } else {
            &CROSSING
        }
    }

    fn new(pairings: fn(usize) -> f64) -> Self {
        Self {
            states: CensusTable::new(pairings),
            rows: CensusTable::new(|_| 1.0),
            work: CensusTable::new(|ends| pairings(ends) + ROW_WORK),
            pairings: (0..=MAX_PRICED_WIDTH).map(pairings).collect(),
        }
    }
}

/// 1 * 3 * 5 * ... * (ends - 1).
fn all_pairings(ends: usize) -> f64 {
    (1..ends).step_by(2).map(|mates| mates as f64).product()
}

/// The Catalan numbers count the pairings that nest like brackets.
fn nested_pairings(ends: usize) -> f64 {
    (1..=ends / 2)
        .map(|n| (4 * n - 2) as f64 / (n + 1) as f64)
        .product()
}
