//! What can be asked about the cycles of a graph, and the answer.

use num_bigint::BigUint;

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// The number of cycles. It needs one layer of states at a time.
    Total,
    /// Also the number on each edge. It needs a backward pass, and so a part of every layer at once.
    EachEdge,
}

pub struct CycleCounts {
    pub total: BigUint,
    /// The cycles on each edge. Empty unless [`Wanted::EachEdge`].
    pub edges: Vec<BigUint>,
    /// The states in all layers: what the count cost.
    pub states: u64,
}
