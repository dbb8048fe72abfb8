//! What a frontier costs.

use std::sync::LazyLock;

use super::census::CensusTable;
use crate::solve::frontier::graph::Multigraph;

/// The work of handling a row and a block, in units of the work of one counter.
const ROW_WORK: f64 = 4.0;
const BLOCK_WORK: f64 = 100.0;

pub struct CostModel {
    pub states: CensusTable,
    pub blocks: CensusTable,
    pub work: CensusTable,
}

impl CostModel {
    pub fn of(graph: &Multigraph) -> &'static CostModel {
        static CROSSING: LazyLock<CostModel> = LazyLock::new(|| {
            CostModel::new(|ends| (1..ends).step_by(2).map(|mates| mates as f64).product())
        });
        // The Catalan numbers count the pairings that nest like brackets.
        static NESTING: LazyLock<CostModel> = LazyLock::new(|| {
            CostModel::new(|ends| {
                (1..=ends / 2)
                    .map(|n| (4 * n - 2) as f64 / (n + 1) as f64)
                    .product()
            })
        });
        if graph.nearly_planar {
            &NESTING
        } else {
            &CROSSING
        }
    }

    fn new(pairings: fn(usize) -> f64) -> Self {
        let blocks = CensusTable::new(|_| 1.0, 1.0);
        let mut work = CensusTable::new(|ends| pairings(ends) + ROW_WORK, 2.0);
        work.0
            .iter_mut()
            .zip(&blocks.0)
            .filter(|(_, blocks)| **blocks > 0.0)
            .for_each(|(work, blocks)| *work += BLOCK_WORK * blocks);
        Self {
            states: CensusTable::new(pairings, 2.0),
            blocks,
            work,
        }
    }
}
