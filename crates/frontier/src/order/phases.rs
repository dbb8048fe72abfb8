//! Cuts an order into phases. Only the layers between phases are ever whole in memory, so the cuts go where they are
//! small. A phase may touch only a few slots: its tasks must be many, and must fit in the cache.

use std::ops::Range;

use crate::layers::Slots;

/// Limits a phase on a thin graph, where the same few slots could serve for every step.
const MAX_STEPS: usize = 32;
const MIN_NEAR_SLOTS: usize = 4;
const MAX_NEAR_SLOTS: usize = 9;
/// A phase with fewer slots than this gets one more. Its tasks still fit in the cache, and rows are sorted less often.
const SMALL_NEAR_SLOTS: usize = 8;

/// The number of slots that a phase may touch, on a frontier of at most `widest` vertices.
pub fn max_near_slots(widest: usize) -> usize {
    let half = widest / 2;
    (half + usize::from(half < SMALL_NEAR_SLOTS)).clamp(MIN_NEAR_SLOTS, MAX_NEAR_SLOTS)
}

/// The phases whose cuts cost the least in all. Each edge has its `slots`, and the cost of a cut after it.
pub fn cut(slots: &[[Slots; 2]], cut_costs: &[f64], max_near: usize) -> Vec<Range<usize>> {
    // For each prefix of the order: the cost of its cheapest cuts, and where its last phase starts.
    let mut least_cost = vec![0.0];
    let mut last_start = vec![0];
    for end in 1..=slots.len() {
        let mut best = end - 1;
        let mut near = 0;
        for start in (end.saturating_sub(MAX_STEPS)..end).rev() {
            near |= slots[start][0] | slots[start][1];
            if near.count_ones() as usize > max_near {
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
    let mut end = slots.len();
    while end > 0 {
        phases.push(last_start[end]..end);
        end = last_start[end];
    }
    phases.reverse();
    phases
}
