//! What can be asked about the cycles of a graph, and the answer.

use gridsweep_base::{Lease, LengthCounts};
use num_bigint::BigUint;

use super::multigraph::EdgeId;

#[derive(Clone, PartialEq)]
pub enum Wanted {
    /// The number of cycles. It needs one layer of states at a time.
    Total,
    /// Also the number of cycles on some edges, given in classes whose edges are known to have equal counts. It needs a
    /// backward pass, as far as the last edge of every class.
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
    /// The cycles of each length, if the graph is counted by length.
    pub by_length: LengthCounts,
    /// The cycles on each edge that was wanted. Empty for [`Wanted::Total`].
    pub edges: Vec<BigUint>,
    /// The states in all layers: what the count cost.
    pub states: u64,
    /// The memory reserved for the numbers in `edges`.
    pub lease: Lease,
}

/// The memory that the digits of a count use. On a long board a count has thousands of digits.
pub fn bytes_of(count: &BigUint) -> u64 {
    count.bits().div_ceil(64) * 8
}
