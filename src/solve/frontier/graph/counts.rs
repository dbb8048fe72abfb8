//! What can be asked about the cycles of a graph, and the answer.

use num_bigint::BigUint;

use crate::solve::Lease;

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
    /// For the numbers in `edges`.
    pub lease: Lease,
}

/// What the digits of a count take. On a long board they are thousands.
pub fn bytes_of(count: &BigUint) -> u64 {
    count.bits().div_ceil(64) * 8
}
