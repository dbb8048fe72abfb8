//! What is asked about a graph, and the answer.

use num_bigint::BigUint;

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Total,
    EachEdge,
}

pub struct CycleCounts {
    pub total: BigUint,
    /// The cycles on each edge, if they were wanted.
    pub edges: Vec<BigUint>,
    pub states: u64,
}
