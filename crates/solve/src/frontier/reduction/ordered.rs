//! Counts a reduction in two stages. First every part gets its edge order, which gives the total work and whether it
//! fits in memory. Then the parts are counted one after another, and the answers are assembled.

use gridsweep_base::{Budget, Stop};
use gridsweep_frontier::{
    order::OrderVariant, ordered_graph::OrderedGraph, progress::WorkProgress,
};
use num_bigint::BigUint;

use super::{
    parts::{Assemble, Reduction},
    square_at,
};
use crate::grid::Square;

/// A reduction whose graphs are ready to be counted.
pub struct OrderedReduction {
    graphs: Vec<OrderedGraph>,
    assemble: Assemble,
}

pub struct QueryCounts {
    /// One count for each query of the reduction.
    pub counts: Vec<BigUint>,
    /// The total number of states in all parts.
    pub states: u64,
}

impl OrderedReduction {
    pub fn new(reduction: Reduction, variant: OrderVariant, budget: &Budget) -> Result<Self, Stop> {
        let mut graphs = Vec::new();
        for part in reduction.parts {
            graphs.push(OrderedGraph::new(part.graph, part.wanted, variant, budget)?);
        }
        Ok(Self {
            graphs,
            assemble: reduction.assemble,
        })
    }

    pub fn work(&self) -> f64 {
        self.graphs.iter().map(OrderedGraph::work).sum()
    }

    pub fn moves_in_order(&self) -> Vec<[Square; 2]> {
        let graphs = self.graphs.iter();
        let moves = graphs.flat_map(OrderedGraph::moves_in_order);
        moves.map(|ends| ends.map(square_at)).collect()
    }

    pub fn count(&self, progress: &mut WorkProgress, budget: &Budget) -> Result<QueryCounts, Stop> {
        let mut parts = Vec::new();
        for graph in &self.graphs {
            parts.push(graph.count(progress, budget)?);
        }
        Ok(QueryCounts {
            counts: (self.assemble)(&parts),
            states: parts.iter().map(|part| part.states).sum(),
        })
    }
}
