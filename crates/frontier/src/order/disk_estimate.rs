//! The outer phases of a count that spills, and the disk and memory that it then takes.

use std::ops::Range;

use super::{estimate::Estimate, layer_costs::LayerCost, phases};
use crate::layers::{BYTES_PER_STORED_ROW, MAX_USED_UP_BYTES, OuterPhase};

/// The largest layer is stored in this many parts. The disk holds about one part more than the layer.
const MAX_PARTS: f64 = 16.0;
/// A smaller part is not worth a file.
const MIN_PART_BYTES: f64 = (512 << 10) as f64;
/// Allows for the part that is being used up, for uneven parts, and for tasks that go through the disk in halves.
const DISK_MARGIN: f64 = 1.2;
/// The most that a layer takes on disk, as a share of its estimate in memory.
const SHARE_ON_DISK: f64 = 0.6;

pub struct DiskEstimate {
    /// The estimate, with its phases cut so that each lies within an outer phase.
    pub estimate: Estimate,
    /// The last has no phases, and describes the layer after all the others.
    pub outer_phases: Vec<OuterPhase>,
    /// The peak use of the disk.
    pub disk_bytes: f64,
    /// The memory that the index of a part takes.
    pub index_bytes: f64,
}

impl DiskEstimate {
    pub fn of(in_memory: &Estimate) -> Self {
        let mut ranges = outer_steps(in_memory);
        let mut estimate = in_memory.clone();
        estimate.cut_into_phases(&Vec::from_iter(ranges.iter().map(|steps| steps.start)));
        if let Some(first) = in_memory.phases.get(in_memory.rewound().start) {
            estimate.first_rewound = Some(estimate.phase_of(first.steps.start));
        }
        ranges.push(estimate.steps.len()..estimate.steps.len());

        let mut disk = Self {
            disk_bytes: disk_bytes(&estimate, &ranges),
            estimate,
            outer_phases: Vec::new(),
            index_bytes: 0.0,
        };
        let part_bytes = MIN_PART_BYTES.max(largest_stored(in_memory, &ranges) / MAX_PARTS);
        for steps in ranges {
            disk.add_outer_phase(steps, part_bytes);
        }
        disk
    }

    fn add_outer_phase(&mut self, steps: Range<usize>, part_bytes: f64) {
        let estimate = &self.estimate;
        let before = layer_before(estimate, steps.start);
        let parts = (before.stored_bytes / part_bytes).ceil().max(1.0);
        let phases = estimate.phase_of(steps.start)..estimate.phase_of(steps.end);
        let ends = estimate.phases[phases.clone()]
            .iter()
            .map(|phase| phase.steps.end);
        let largest = ends
            .map(|end| layer_before(estimate, end).bytes)
            .fold(0.0, f64::max);

        // The backward pass reads two layers at once.
        let layers = if estimate.rewound().contains(&phases.start) {
            2.0
        } else {
            1.0
        };
        let index_bytes = layers * before.rows / parts * BYTES_PER_STORED_ROW as f64;
        self.index_bytes = self.index_bytes.max(index_bytes);
        self.outer_phases.push(OuterPhase {
            phases,
            near: estimate.steps[steps]
                .iter()
                .fold(0, |near, step| near | step.slots),
            parts: parts as usize,
            growth: (largest / before.bytes.max(1.0)).round().max(1.0) as u64,
        });
    }
}

/// The steps of each outer phase. A layer must be stored where a fork begins, and where the backward pass needs it.
fn outer_steps(estimate: &Estimate) -> Vec<Range<usize>> {
    let rewound = &estimate.phases[estimate.rewound()];
    let end = rewound
        .first()
        .map_or(estimate.steps.len(), |phase| phase.steps.start);
    let forks = Vec::from_iter(estimate.forks.iter().map(|fork| fork.step));
    let max_near = phases::max_outer_slots(estimate.widest);
    let mut ranges = phases::cut(
        &estimate.steps[..end],
        |layer| layer.stored_bytes,
        &forks,
        max_near,
    );
    ranges.extend(rewound.iter().map(|phase| phase.steps.clone()));
    ranges
}

fn layer_before(estimate: &Estimate, step: usize) -> LayerCost {
    step.checked_sub(1)
        .map_or(LayerCost::default(), |last| estimate.steps[last].after)
}

/// The size on disk of the largest layer before one of the outer phases `ranges`.
fn largest_stored(estimate: &Estimate, ranges: &[Range<usize>]) -> f64 {
    let layers = ranges
        .iter()
        .map(|steps| layer_before(estimate, steps.start));
    layers.map(|layer| layer.stored_bytes).fold(0.0, f64::max)
}

fn disk_bytes(estimate: &Estimate, ranges: &[Range<usize>]) -> f64 {
    let mut held = largest_stored(estimate, ranges);
    if let Some(fork) = estimate.forks.first() {
        let first = ranges.partition_point(|steps| steps.start < fork.step);
        held = held.max(2.0 * largest_stored(estimate, &ranges[first..]));
    }
    let bytes = DISK_MARGIN * held + held.min(MAX_USED_UP_BYTES as f64);
    if estimate.first_rewound.is_some() {
        return bytes.max(SHARE_ON_DISK * estimate.least_bytes());
    }
    bytes
}
