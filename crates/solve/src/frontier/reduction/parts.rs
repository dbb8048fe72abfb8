//! What a question is reduced to: some graphs, and a function from the counts of their cycles to the answers.

use gridsweep_frontier::graph::{CycleCounts, Multigraph, VertexInfo, Wanted};
use num_bigint::BigUint;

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
