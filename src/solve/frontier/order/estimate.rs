//! What an order costs.

use super::{census::Census, model::CostModel};
use crate::solve::frontier::{
    graph::{Degrees, EdgeId, Multigraph, Wanted},
    layers::{BYTES_PER_BLOCK, PLANE_BITS},
};

/// How much a count grows, at most about, with each edge that closes a loop.
const BITS_PER_LOOP: f64 = 0.8;
/// After about so many loops, most counts have outgrown their narrow words.
const NARROW_LOOPS: f64 = 50.0;

/// What an order will cost.
pub struct Estimate {
    /// For each step.
    pub work: Vec<f64>,
    pub total_work: f64,
    /// The most memory at one time.
    pub bytes: f64,
    pub widest: usize,
}

impl Estimate {
    pub fn of(graph: &Multigraph, order: &[EdgeId], wanted: Wanted) -> Self {
        let model = CostModel::of(graph);
        let mut degrees = Degrees::all(graph);
        let mut estimate = Self {
            work: Vec::new(),
            total_work: 0.0,
            bytes: 0.0,
            widest: 0,
        };
        let (mut census, mut width, mut loops, mut tape) = (Census::default(), 0, 1.0f64, 0.0);
        for edge in order.iter().map(|&edge| graph.edges[edge]) {
            let mut taking = census;
            loops += 1.0;
            for end in edge.ends {
                let (before, after) = (degrees[end], degrees[end].decide(edge.forced));
                degrees[end] = after;
                census = census - before.census() + after.census();
                // Only the states in which neither vertex is closed take the edge.
                taking = taking - before.census()
                    + Census(
                        i64::from(before.decided > 0)
                            << (20 * u8::from(before.possibilities().free)),
                    );
                width = width + usize::from(after.is_on_frontier())
                    - usize::from(before.is_on_frontier());
                loops -= f64::from(before.decided == 0);
            }
            let planes = (loops * BITS_PER_LOOP / PLANE_BITS as f64).round().max(1.0);
            let word = if loops < NARROW_LOOPS {
                4.0
            } else {
                8.0 * planes
            };
            let bytes = |census| {
                word * model.states.at(census) + BYTES_PER_BLOCK as f64 * model.blocks.at(census)
            };
            tape += if wanted == Wanted::EachEdge {
                bytes(taking)
            } else {
                0.0
            };
            estimate.bytes = estimate.bytes.max(tape + bytes(census));
            estimate.widest = estimate.widest.max(width);
            estimate.work.push(model.work.at(census) * planes + 1.0);
            estimate.total_work += model.work.at(census);
        }
        estimate
    }
}
