//! What a question is reduced to.

use num_bigint::BigUint;

use crate::solve::frontier::graph::{Counts, Multigraph, Node, Want};

pub const APEX: Node = Node {
    required: true,
    place: None,
};

/// Makes a count for each query from the counts of the parts.
pub type Assemble = Box<dyn Fn(&[Counts]) -> Vec<BigUint> + Send>;

/// Graphs without cut vertices, and how their cycles give the answers.
pub struct Reduction {
    pub parts: Vec<(Multigraph, Want)>,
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
        let sum = |counts: &[Counts]| counts.iter().map(|counts| &counts.total).sum::<BigUint>();
        Self {
            parts: graphs
                .into_iter()
                .map(|graph| (graph, Want::Total))
                .collect(),
            assemble: Box::new(move |counts| vec![sum(counts) * factor; queries]),
        }
    }
}
