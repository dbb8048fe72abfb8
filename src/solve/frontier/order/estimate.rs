//! The work and memory of a whole order: the model's price of the frontier after each edge.
//!
//! Memory also depends on how large the counts are. They grow with the number of independent loops among the decided
//! edges, which is edges - vertices + 1.

use super::{
    census::Census,
    prices::{Price, Prices},
};
use crate::solve::frontier::{
    graph::{Degrees, EdgeId, Multigraph, Wanted},
    layers::{BYTES_PER_BLOCK, PLANE_BITS},
};

/// How much a count grows, at most about, with each edge that closes a loop.
const BITS_PER_LOOP: f64 = 0.8;
/// After about so many loops, most counts have outgrown their narrow words.
const NARROW_LOOPS: f64 = 50.0;

/// Fewer would not save three quarters of the memory.
const FEWEST_STRETCHES: usize = 8;

/// What an order will cost.
#[derive(Default)]
pub struct Estimate {
    /// For the progress bar. It allows for the size of the counts.
    pub step_work: Vec<f64>,
    /// What the searches make small. It does not.
    pub total_work: f64,
    /// The most memory at one time, with the whole tape if there is one.
    pub bytes: f64,
    /// That of the largest layer alone.
    largest_layer: f64,
    /// The most vertices on the frontier.
    pub widest: usize,
}

impl Estimate {
    pub fn of(graph: &Multigraph, order: &[EdgeId], wanted: Wanted) -> Self {
        let mut prices = Prices::of(graph);
        let mut estimate = Self::default();
        let mut degrees = Degrees::all(graph);
        let mut census = Census::default();
        let mut width = 0;
        let mut loops = 1.0;
        let mut tape_bytes = 0.0;
        for &edge in order {
            let edge = graph.edges[edge];
            // The tape keeps the states that take the edge: those in which neither of its vertices is closed.
            let mut taking = census;
            loops += 1.0;
            for end in edge.ends {
                let before = degrees[end];
                let after = before.decide(edge.forced);
                degrees[end] = after;
                census += Census::of(after) - Census::of(before);
                taking += Census::of_unclosed(before) - Census::of(before);
                width += usize::from(after.is_on_frontier());
                width -= usize::from(before.is_on_frontier());
                if before.decided == 0 {
                    loops -= 1.0;
                }
            }

            if wanted == Wanted::EachEdge {
                tape_bytes += layer_bytes(prices.at(taking), loops);
            }
            let price = prices.at(census);
            let layer = layer_bytes(price, loops);
            let bytes = tape_bytes + layer;
            estimate.largest_layer = estimate.largest_layer.max(layer);
            estimate.bytes = estimate.bytes.max(bytes);
            estimate.widest = estimate.widest.max(width);
            estimate.step_work.push(price.work * planes(loops) + 1.0);
            estimate.total_work += price.work;
        }
        estimate
    }

    /// The number of stretches in which the tape takes least memory. With k of them, k layers and a kth of the tape
    /// are held. It is 1 unless that saves much, as it does on a long thin graph.
    pub fn best_stretches(&self) -> usize {
        let stretches = (self.bytes / self.largest_layer).sqrt() as usize;
        if stretches < FEWEST_STRETCHES {
            1
        } else {
            stretches
        }
    }

    /// The most memory at one time, in that many stretches.
    pub fn least_bytes(&self) -> f64 {
        match self.best_stretches() {
            1 => self.bytes,
            stretches => self.bytes / stretches as f64 + self.largest_layer * stretches as f64,
        }
    }
}

fn layer_bytes(price: Price, loops: f64) -> f64 {
    let bytes_per_count = if loops < NARROW_LOOPS {
        size_of::<u32>() as f64
    } else {
        size_of::<u64>() as f64 * planes(loops)
    };
    bytes_per_count * price.states + BYTES_PER_BLOCK as f64 * price.blocks
}

/// The number of words in a count.
fn planes(loops: f64) -> f64 {
    (loops * BITS_PER_LOOP / PLANE_BITS as f64).round().max(1.0)
}
