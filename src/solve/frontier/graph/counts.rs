//! What can be asked about the cycles of a graph, and the answer.

use num_bigint::BigUint;

use super::multigraph::EdgeId;
use crate::solve::{Lease, LengthCounts};

#[derive(Clone, PartialEq)]
pub enum Wanted {
    /// The number of cycles. It needs one layer of states at a time.
    Total,
    /// Also the number on some edges, in classes that are known to have the same. It needs a backward pass, as far as
    /// the last edge of every class.
    Edges(Vec<Vec<EdgeId>>),
    /// Also some cycles, drawn at random. It needs a backward pass over every step.
    Draws,
}

impl Wanted {
    /// For each class, the position in `order` of the edge that is counted.
    pub fn steps_in(&self, order: &[EdgeId]) -> Vec<usize> {
        let Wanted::Edges(classes) = self else {
            return Vec::new();
        };
        let mut positions = vec![0; order.len()];
        for (position, &edge) in order.iter().enumerate() {
            positions[edge] = position;
        }
        let last_of = |class: &Vec<EdgeId>| class.iter().map(|&edge| positions[edge]).max();
        classes.iter().filter_map(last_of).collect()
    }
}

pub struct CycleCounts {
    pub total: BigUint,
    /// If the graph tells lengths apart.
    pub by_length: LengthCounts,
    /// The cycles on each edge that was wanted. Empty for [`Wanted::Total`].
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
