//! What a question is reduced to.

use num_bigint::BigUint;

use crate::solve::frontier::graph::{CycleCounts, Multigraph, VertexInfo, Wanted};

pub const APEX: VertexInfo = VertexInfo {
    required: true,
    place: None,
};

/// Makes a count for each query from the counts of the parts.
pub type Assemble = Box<dyn Fn(&[CycleCounts]) -> Vec<BigUint> + Send>;

/// Graphs without cut vertices, and how their cycles give the answers.
pub struct Reduction {
    pub parts: Vec<(Multigraph, Wanted)>,
    pub assemble: Assemble,
}

impl Reduction {
    pub fn constant(count: u8, queries: usize) -> Self {
        Self {
            parts: Vec::new(),
            assemble: Box::new(move |_| vec![count.into(); queries]),
        }
    }

    /// Every query gets `factor` times the cycles of all `graphs`.
    pub fn total(graphs: Vec<Multigraph>, factor: u8, queries: usize) -> Self {
        let sum =
            |counts: &[CycleCounts]| counts.iter().map(|counts| &counts.total).sum::<BigUint>();
        Self {
            parts: graphs
                .into_iter()
                .map(|graph| (graph, Wanted::Total))
                .collect(),
            assemble: Box::new(move |counts| vec![sum(counts) * factor; queries]),
        }
    }
}
