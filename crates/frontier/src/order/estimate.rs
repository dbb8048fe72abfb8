//! The work and memory of a whole order: the model's price of the frontier after each edge.
//!
//! Memory also depends on how large the counts are. They grow with the number of independent loops among the decided
//! edges, which is edges - vertices + 1.

use std::ops::Range;

use super::{census::Census, phases, prices::Prices};
use crate::{
    graph::{Degrees, EdgeId, Multigraph, Wanted},
    layers::{BYTES_PER_ROW, BYTES_PER_STORED_ROW, HEADROOM, MAX_FRONTIER_WIDTH, slots_of_edges},
};

/// Roughly the most bits that a count gains with each edge that closes a loop of a planar graph.
const BITS_PER_OPEN_LOOP: f64 = 0.8;
/// The bits for each loop where vertices have more edges to choose from, or are all required.
const BITS_PER_LOOP: f64 = 0.6;
/// A count is about this many bits smaller for each doubling of the columns, among which the ways are shared out.
const BITS_PER_DOUBLING: f64 = 2.0;
/// The share of a layer within a phase that the running tasks hold.
const RUNNING_SHARE: f64 = 0.2;

/// The most that a layer takes on disk, as a share of its estimate in memory. Its leading zeros are not stored.
const SHARE_ON_DISK: f64 = 0.6;

/// What a phase costs backward, as a multiple of its cost forward.
pub const BACKWARD_COST: f64 = 3.0;

/// Fewer stretches would not save half the memory.
const MIN_STRETCHES: usize = 4;

/// What an order will cost.
#[derive(Default)]
pub struct Estimate {
    /// The cost of each phase. Empty if the order is too wide to count.
    pub phases: Vec<PhaseEstimate>,
    /// The first phase that the backward pass must undo, if there is such a pass.
    pub first_rewound: Option<usize>,
    /// The work that the searches minimise. It does not allow for the size of the counts.
    pub total_work: f64,
    /// The most memory that one layer uses, with the tasks that work on it.
    largest_layer: f64,
    /// The most rows in a layer between two phases.
    most_rows: f64,
    /// The most vertices on the frontier.
    widest: usize,
}

pub struct PhaseEstimate {
    pub steps: Range<usize>,
    /// The phase's work, for the progress bar. It allows for the size of the counts.
    pub work: f64,
    /// The memory of the layer before the phase.
    pub bytes: f64,
}

/// What the layer after an edge costs.
struct LayerCost {
    work: f64,
    rows: f64,
    limbs: f64,
    bytes: f64,
}

impl Estimate {
    pub fn of(graph: &Multigraph, order: &[EdgeId], wanted: &Wanted) -> Self {
        let mut estimate = Self::from_step(graph, order, 0);
        if estimate.is_too_wide() {
            return estimate;
        }
        if *wanted == Wanted::Draws {
            estimate.first_rewound = Some(0);
        } else if let Some(&step) = wanted.steps_in(order).iter().min() {
            let phases = &estimate.phases;
            estimate.first_rewound = Some(phases.partition_point(|phase| phase.steps.end <= step));
        }
        estimate
    }

    /// The forward pass over the edges of `order` from `first` on. The steps of its phases are numbered from there.
    pub fn from_step(graph: &Multigraph, order: &[EdgeId], first: usize) -> Self {
        let (layers, widest) = layer_costs(graph, order, first);
        let mut estimate = Self {
            total_work: layers.iter().map(|layer| layer.work).sum(),
            widest,
            ..Self::default()
        };
        if estimate.is_too_wide() {
            estimate.largest_layer = max_bytes(&layers);
            return estimate;
        }

        let cut_costs: Vec<f64> = layers.iter().map(|layer| layer.bytes).collect();
        let mut before = 0.0;
        let max_near = phases::max_near_slots(widest);
        for steps in phases::cut(&slots_of_edges(graph, order)[first..], &cut_costs, max_near) {
            let layers = &layers[steps.clone()];
            let after = cut_costs[steps.end - 1];
            let whole = after.max(before) + RUNNING_SHARE * max_bytes(layers);
            estimate.largest_layer = estimate.largest_layer.max(whole);
            estimate.most_rows = estimate.most_rows.max(layers[layers.len() - 1].rows);
            estimate.phases.push(PhaseEstimate {
                steps,
                work: layers
                    .iter()
                    .map(|layer| layer.work * layer.limbs + 1.0)
                    .sum(),
                bytes: before,
            });
            before = after;
        }
        estimate
    }

    pub fn is_too_wide(&self) -> bool {
        self.widest > MAX_FRONTIER_WIDTH
    }

    /// The phases that the backward pass undoes.
    pub fn rewound(&self) -> Range<usize> {
        self.first_rewound.unwrap_or(self.phases.len())..self.phases.len()
    }

    pub fn work_of(&self, phases: Range<usize>) -> f64 {
        self.phases[phases].iter().map(|phase| phase.work).sum()
    }

    pub fn work_of_both_passes(&self) -> f64 {
        self.work_of(0..self.phases.len()) + BACKWARD_COST * self.work_of(self.rewound())
    }

    /// The total memory of the layers before the rewound phases.
    pub fn kept_bytes(&self) -> f64 {
        self.phases[self.rewound()]
            .iter()
            .map(|phase| phase.bytes)
            .sum()
    }

    /// The number of stretches in which the kept layers take least memory. With k of them, k layers and a kth of all
    /// are held. It is 1 unless that saves much, as it does on a long thin graph.
    pub fn best_stretches(&self) -> usize {
        let stretches = (self.kept_bytes() / self.largest_layer).sqrt() as usize;
        if stretches < MIN_STRETCHES {
            1
        } else {
            stretches
        }
    }

    /// The peak memory, with the best number of stretches.
    pub fn least_bytes(&self) -> f64 {
        let stretches = self.best_stretches() as f64;
        self.kept_bytes() / stretches + self.largest_layer * stretches
    }

    /// The peak use of the disk, if the count spills. A layer is removed only when the next one is whole.
    pub fn disk_bytes(&self) -> f64 {
        let largest = self
            .phases
            .iter()
            .map(|phase| phase.bytes)
            .fold(0.0, f64::max);
        let held = if self.first_rewound.is_some() {
            self.least_bytes()
        } else {
            2.0 * largest
        };
        SHARE_ON_DISK * held
    }

    /// The memory that the indexes of the rows take, if the count spills. The backward pass reads two layers at once.
    pub fn index_bytes(&self) -> f64 {
        let layers = if self.first_rewound.is_some() {
            2.0
        } else {
            1.0
        };
        layers * self.most_rows * BYTES_PER_STORED_ROW as f64
    }
}

fn max_bytes(layers: &[LayerCost]) -> f64 {
    layers.iter().map(|layer| layer.bytes).fold(0.0, f64::max)
}

/// The cost of the layer after each edge from `first` on, and the greatest width of the frontier.
fn layer_costs(graph: &Multigraph, order: &[EdgeId], first: usize) -> (Vec<LayerCost>, usize) {
    let mut prices = Prices::of(graph);
    let mut degrees = Degrees::all(graph);
    let is_tour = graph.vertices.iter().all(|vertex| vertex.required);
    let bits_per_loop = if graph.nearly_planar && !is_tour {
        BITS_PER_OPEN_LOOP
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
        let bits = loops * bits_per_loop - BITS_PER_DOUBLING * columns.log2() + f64::from(HEADROOM);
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
        });
    }
    (layers, widest)
}
