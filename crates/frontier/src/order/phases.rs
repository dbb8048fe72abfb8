//! Cuts an order into phases. Only the layers between phases are ever whole in memory, so the cuts go where they are
//! small. A phase may touch only a few slots: its tasks must be many, and must fit in the cache.
//!
//! For the disk, the order is first cut into longer outer phases in the same way. Their tasks need only fit in memory.

use std::ops::Range;

use super::layer_costs::LayerCost;
use crate::layers::Slots;

/// Limits a phase on a thin graph, where the same few slots could serve for every step.
const MAX_STEPS: usize = 32;
const MIN_NEAR_SLOTS: usize = 4;
const MAX_NEAR_SLOTS: usize = 9;
/// A phase with fewer slots than this gets one more. Its tasks still fit in the cache, and rows are sorted less often.
const SMALL_NEAR_SLOTS: usize = 8;
/// An outer phase leaves this many slots far, so that its largest task has only about a tenth of a layer.
const OUTER_FAR_SLOTS: usize = 6;

/// The number of slots that a phase may touch, on a frontier of at most `widest` vertices.
pub fn max_near_slots(widest: usize) -> usize {
    let half = widest / 2;
    (half + usize::from(half < SMALL_NEAR_SLOTS)).clamp(MIN_NEAR_SLOTS, MAX_NEAR_SLOTS)
}

/// The same for an outer phase.
pub fn max_outer_slots(widest: usize) -> usize {
    max_near_slots(widest).max(widest.saturating_sub(OUTER_FAR_SLOTS))
}

#[derive(Clone, Copy)]
pub struct StepEstimate {
    pub slots: Slots,
    pub after: LayerCost,
}

/// The phases whose cuts cost the least in all. Each of `firsts`, which ascend, begins one.
pub fn cut(
    steps: &[StepEstimate],
    cut_cost: fn(&LayerCost) -> f64,
    firsts: &[usize],
    max_near: usize,
) -> Vec<Range<usize>> {
    // For each prefix of the order: the cost of its cheapest cuts, and where its last phase starts.
    let mut least_cost = vec![0.0];
    let mut last_start = vec![0];
    for end in 1..=steps.len() {
        let mut best = end - 1;
        let mut near = 0;
        let earlier_firsts = &firsts[..firsts.partition_point(|&first| first < end)];
        let earliest = end
            .saturating_sub(MAX_STEPS)
            .max(*earlier_firsts.last().unwrap_or(&0));
        for start in (earliest..end).rev() {
            near |= steps[start].slots;
            if near.count_ones() as usize > max_near {
                break;
            }
            if least_cost[start] <= least_cost[best] {
                best = start;
            }
        }
        least_cost.push(least_cost[best] + cut_cost(&steps[end - 1].after));
        last_start.push(best);
    }

    let mut phases = Vec::new();
    let mut end = steps.len();
    while end > 0 {
        phases.push(last_start[end]..end);
        end = last_start[end];
    }
    phases.reverse();
    phases
}
