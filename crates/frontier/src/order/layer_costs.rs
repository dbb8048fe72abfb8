//! What the layer after each edge costs: the model's price of its frontier, and the size of its counts.
//!
//! The counts grow with the number of independent loops among the decided edges, which is edges - vertices + 1.

use super::{census::Census, prices::Prices};
use crate::{
    graph::{Degrees, EdgeId, Multigraph},
    layers::{BYTES_PER_ROW, BYTES_PER_STORED_ROW, HEADROOM},
};

/// Roughly the most bits that a count gains with each edge that closes a loop of a planar graph.
const BITS_PER_OPEN_LOOP: f64 = 0.8;
/// The bits for each loop where vertices have more edges to choose from, or are all required.
const BITS_PER_LOOP: f64 = 0.6;
/// The bits for each loop of a tour that crosses itself and alternates between two colours, as a knight's does.
const BITS_PER_BALANCED_LOOP: f64 = 0.52;
/// A count is about this many bits smaller for each doubling of the columns, among which the ways are shared out.
const BITS_PER_DOUBLING: f64 = 2.0;

/// What the layer after an edge costs.
#[derive(Clone, Copy, Default)]
pub struct LayerCost {
    pub work: f64,
    pub rows: f64,
    pub limbs: f64,
    pub bytes: f64,
    /// The size of its counts on disk, where their leading zeros are not stored, with the index of its rows.
    pub stored_bytes: f64,
}

pub fn max_bytes(layers: &[LayerCost]) -> f64 {
    layers.iter().map(|layer| layer.bytes).fold(0.0, f64::max)
}

/// The cost of the layer after each edge from `first` on, and the greatest width of the frontier.
pub fn layer_costs(graph: &Multigraph, order: &[EdgeId], first: usize) -> (Vec<LayerCost>, usize) {
    let mut prices = Prices::of(graph);
    let mut degrees = Degrees::all(graph);
    let is_tour = graph.vertices.iter().all(|vertex| vertex.required);
    let bits_per_loop = if graph.nearly_planar && !is_tour {
        BITS_PER_OPEN_LOOP
    } else if !graph.nearly_planar && degrees.iter().all(|vertex| vertex.colour.is_some()) {
        BITS_PER_BALANCED_LOOP
    } else {
        BITS_PER_LOOP
    };
    let mut census = Census::default();
    let mut width = 0;
    let mut widest = 0;
    let mut loops = 1.0;
    let mut layers = Vec::with_capacity(order.len() - first);
    for (step, &edge) in order.iter().enumerate() {
        let edge = graph.edges[edge];
        loops += 1.0;
        for end in edge.ends {
            let before = degrees[end];
            let after = before.decide(edge.forced);
            degrees[end] = after;
            census += Census::of(after) - Census::of(before);
            width += usize::from(after.is_on_frontier());
            width -= usize::from(before.is_on_frontier());
            if before.decided == 0 {
                loops -= 1.0;
            }
        }
        widest = widest.max(width);
        if step < first {
            continue;
        }

        let price = prices.at(census);
        let columns = (price.states / price.rows).max(1.0);
        let count_bits = loops * bits_per_loop - BITS_PER_DOUBLING * columns.log2();
        let bits = count_bits + f64::from(HEADROOM);
        let limbs = (bits / f64::from(u64::BITS)).ceil().max(1.0);
        let bytes_per_count = if bits < f64::from(u32::BITS) {
            size_of::<u32>() as f64
        } else {
            size_of::<u64>() as f64 * limbs
        };
        layers.push(LayerCost {
            work: price.work,
            rows: price.rows,
            limbs,
            bytes: bytes_per_count * price.states + BYTES_PER_ROW as f64 * price.rows,
            stored_bytes: (count_bits / 8.0).ceil().max(1.0) * price.states
                + BYTES_PER_STORED_ROW as f64 * price.rows,
        });
    }
    (layers, widest)
}
