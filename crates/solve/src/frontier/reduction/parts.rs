//! What a question is reduced to: some graphs, and a function from the counts of their cycles to the answers.
//!
//! A reduction is counted in two stages. First every part gets its edge order, which gives the total work and whether it
//! fits in memory. Then the parts are counted one after another, and the answers are assembled.

use gridsweep_base::{Budget, Stop};
use gridsweep_frontier::{
    engine::WorkProgress,
    graph::{CycleCounts, Multigraph, Position, VertexInfo, Wanted},
    order::OrderVariant,
    ordered_graph::OrderedGraph,
};
use num_bigint::BigUint;

use crate::grid::Square;

/// An added vertex that closes a path into a cycle, by an edge to each of its ends.
pub const APEX: VertexInfo = VertexInfo {
    required: true,
    place: None,
};

/// Makes a count for each query from the counts of each part.
pub type Assemble = Box<dyn Fn(&[CycleCounts]) -> Vec<BigUint> + Send>;

pub struct Reduction {
    pub parts: Vec<GraphPart>,
    pub assemble: Assemble,
}

/// A graph without cut vertices, and what to count in it.
pub struct GraphPart {
    pub graph: Multigraph,
    pub wanted: Wanted,
}

impl Reduction {
    /// Every query gets `count`.
    pub fn constant(count: u8, queries: usize) -> Self {
        Self {
            parts: Vec::new(),
            assemble: Box::new(move |_| vec![count.into(); queries]),
        }
    }

    /// Every query gets `factor` times the cycles of all `graphs`.
    pub fn total(graphs: Vec<Multigraph>, factor: u8, queries: usize) -> Self {
        let parts = graphs.into_iter().map(|graph| GraphPart {
            graph,
            wanted: Wanted::Total,
        });
        let assemble = move |counts: &[CycleCounts]| {
            let cycles: BigUint = counts.iter().map(|counts| &counts.total).sum();
            vec![cycles * factor; queries]
        };
        Self {
            parts: parts.collect(),
            assemble: Box::new(assemble),
        }
    }
}

/// The square of a vertex that was not added by a reduction.
pub fn square_at(position: Position) -> Square {
    Square::new(position.row, position.col)
}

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
