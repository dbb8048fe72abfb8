//! Cuts an order into phases. Only the layers between phases are ever whole in memory, so the cuts go where they are
//! small. A phase may touch only so many seats: its tasks must be many, and must fit in the cache.

use std::ops::Range;

use crate::solve::frontier::{
    graph::{EdgeId, Multigraph},
    layers::seats_of_edges,
};

/// On a thin graph a few seats serve for ever.
const MOST_STEPS: usize = 32;
const FEWEST_NEAR_SEATS: usize = 4;
const MOST_NEAR_SEATS: usize = 9;

/// `cut_costs` has the cost of a cut after each edge, and the frontier has at most `widest` vertices.
pub fn cut(
    graph: &Multigraph,
    order: &[EdgeId],
    cut_costs: &[f64],
    widest: usize,
) -> Vec<Range<usize>> {
    let seats = seats_of_edges(graph, order);
    let most_near = (widest / 2).clamp(FEWEST_NEAR_SEATS, MOST_NEAR_SEATS);

    // For each number of edges: the cheapest cuts of those, and where their last phase starts.
    let mut least_cost = vec![0.0];
    let mut last_start = vec![0];
    for end in 1..=order.len() {
        let mut best = end - 1;
        let mut near = 0;
        for start in (end.saturating_sub(MOST_STEPS)..end).rev() {
            near |= seats[start][0] | seats[start][1];
            if near.count_ones() as usize > most_near {
                break;
            }
            if least_cost[start] <= least_cost[best] {
                best = start;
            }
        }
        least_cost.push(least_cost[best] + cut_costs[end - 1]);
        last_start.push(best);
    }

    let mut phases = Vec::new();
    let mut end = order.len();
    while end > 0 {
        phases.push(last_start[end]..end);
        end = last_start[end];
    }
    phases.reverse();
    phases
}
