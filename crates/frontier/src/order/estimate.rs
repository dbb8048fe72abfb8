//! The phases of a whole order, and the work and memory that they take with each method.

use std::ops::Range;

use super::{
    layer_costs::{LayerCost, layer_costs, max_bytes},
    phases::{self, StepEstimate},
};
use crate::{
    graph::{EdgeId, Involution, Multigraph, Target, Wanted},
    layers::{Fork, MAX_FRONTIER_WIDTH, Slots, slots_of_edges},
};

/// The share of a layer within a phase that the running tasks hold.
const RUNNING_SHARE: f64 = 0.2;

/// What a phase costs backward, as a multiple of its cost forward.
pub const BACKWARD_COST: f64 = 3.0;
/// The join costs as much as this many steps on the middle layer.
pub const JOIN_STEPS: f64 = 10.0;
/// The work of making the join's tables.
const JOIN_SETUP_WORK: f64 = 1e5;
/// The chance that a vertex and its image are both path ends, or that neither is.
const CHANCE_OF_LIKE_ENDS: f64 = 0.6;

/// Fewer stretches would not save half the memory.
const MIN_STRETCHES: usize = 4;

/// What an order will cost.
#[derive(Clone, Default)]
pub struct Estimate {
    /// The cost of each phase. Empty if the order is too wide to count.
    pub phases: Vec<PhaseEstimate>,
    /// The first phase that the backward pass must undo, if there is such a pass.
    pub first_rewound: Option<usize>,
    pub forks: Vec<Fork>,
    /// The work of the join, if there is one, for the progress bar.
    pub join_work: f64,
    /// The work that the searches minimise. It allows neither for a backward pass nor for the size of the counts.
    pub total_work: f64,
    /// The most memory that one layer uses, with the tasks that work on it, and with a fork or its image in the join.
    largest_layer: f64,
    /// The most vertices on the frontier.
    pub(super) widest: usize,
    /// The steps of the phases.
    pub(super) steps: Vec<StepEstimate>,
}

#[derive(Clone)]
pub struct PhaseEstimate {
    pub steps: Range<usize>,
    /// The phase's work, for the progress bar. It allows for the size of the counts.
    pub work: f64,
    /// The memory of the layer before the phase.
    pub bytes: f64,
    /// The most memory that is in use during the phase.
    peak_bytes: f64,
}

impl Estimate {
    /// The forward pass over all edges, and the backward pass if `wanted` needs one.
    pub fn of(graph: &Multigraph, order: &[EdgeId], wanted: &Wanted) -> Self {
        let mut estimate = Self::from_step(graph, order, 0);
        if estimate.is_too_wide() {
            return estimate;
        }
        if *wanted == Wanted::Draws {
            estimate.first_rewound = Some(0);
        } else if let Some(&step) = wanted.steps_in(order).iter().min() {
            estimate.first_rewound = Some(estimate.phase_of(step));
        }
        estimate
    }

    /// The forward pass over the edges of `order` from `first` on. The steps of its phases are numbered from there.
    pub fn from_step(graph: &Multigraph, order: &[EdgeId], first: usize) -> Self {
        let (layers, widest) = layer_costs(graph, order, first);
        let mut estimate = Self::without_phases(&layers, widest);
        if !estimate.is_too_wide() {
            estimate.set_steps(&layers, &slots_of_edges(graph, order)[first..]);
        }
        estimate
    }

    /// The first half of `order`, which `involution` has made symmetric, and the join.
    pub fn of_halves(graph: &Multigraph, order: &[EdgeId], involution: &Involution) -> Self {
        let half = involution.half_len();
        let (layers, widest) = layer_costs(graph, &order[..order.len() - half], 0);
        let mut estimate = Self::without_phases(&layers, widest);
        let (middle, last) = (&layers[half - 1], &layers[layers.len() - 1]);
        estimate.total_work += JOIN_STEPS * last.work + JOIN_SETUP_WORK;
        if estimate.is_too_wide() {
            return estimate;
        }
        estimate.set_steps(&layers[..half], &slots_of_edges(graph, order));
        let fixed_work: f64 = layers[half..].iter().map(|layer| layer.work).sum();
        estimate.join_work = (fixed_work + JOIN_STEPS * last.work) * last.limbs;

        // Rows that are joined among themselves are copied.
        let moved = moved_far_vertices(graph, &order[..half], involution);
        let copied = CHANCE_OF_LIKE_ENDS.powf(moved as f64 / 2.0);
        let join_bytes = middle.bytes + copied * max_bytes(&layers[half - 1..]);
        estimate.largest_layer = estimate.largest_layer.max(join_bytes);
        estimate
    }

    /// The forward pass over all edges, with a fork for each of `classes`.
    pub fn with_forks(graph: &Multigraph, order: &[EdgeId], classes: &[Vec<Target>]) -> Self {
        let (layers, widest) = layer_costs(graph, order, 0);
        let mut estimate = Self::without_phases(&layers, widest);
        if estimate.is_too_wide() {
            return estimate;
        }
        let slots = slots_of_edges(graph, order);
        estimate.forks = Fork::all(graph, order, &slots, classes);
        estimate.set_steps(&layers, &slots);

        let mut work_from = vec![0.0; layers.len() + 1];
        for (step, layer) in layers.iter().enumerate().rev() {
            work_from[step] = work_from[step + 1] + layer.work;
        }
        let mut peak_from = vec![0.0_f64; estimate.phases.len() + 1];
        for (number, phase) in estimate.phases.iter().enumerate().rev() {
            peak_from[number] = peak_from[number + 1].max(phase.peak_bytes);
        }
        for fork in &estimate.forks {
            let (steps, phase) = (layers.len() - fork.step, estimate.phase_of(fork.step));
            estimate.total_work +=
                Fork::work(steps, work_from[fork.step], work_from[fork.last_step]);
            let bytes = estimate.phases[phase].bytes + peak_from[phase];
            estimate.largest_layer = estimate.largest_layer.max(bytes);
        }
        estimate
    }

    fn without_phases(layers: &[LayerCost], widest: usize) -> Self {
        Self {
            total_work: layers.iter().map(|layer| layer.work).sum(),
            largest_layer: max_bytes(layers),
            widest,
            ..Self::default()
        }
    }

    fn set_steps(&mut self, layers: &[LayerCost], slots: &[[Slots; 2]]) {
        for (&after, [one, other]) in layers.iter().zip(slots) {
            let slots = one | other;
            self.steps.push(StepEstimate { slots, after });
        }
        self.cut_into_phases(&Vec::from_iter(self.forks.iter().map(|fork| fork.step)));
        let peaks = self.phases.iter().map(|phase| phase.peak_bytes);
        self.largest_layer = peaks.fold(0.0, f64::max);
    }

    /// Each of `firsts`, which ascend, begins a phase.
    pub(super) fn cut_into_phases(&mut self, firsts: &[usize]) {
        let max_near = phases::max_near_slots(self.widest);
        let mut bytes = 0.0_f64;
        self.phases.clear();
        for steps in phases::cut(&self.steps, |layer| layer.bytes, firsts, max_near) {
            let layers = self.steps[steps.clone()].iter().map(|step| step.after);
            let largest = layers.clone().map(|layer| layer.bytes).fold(0.0, f64::max);
            let after = self.steps[steps.end - 1].after.bytes;
            self.phases.push(PhaseEstimate {
                steps,
                work: layers.map(|layer| layer.work * layer.limbs + 1.0).sum(),
                bytes,
                peak_bytes: bytes.max(after) + RUNNING_SHARE * largest,
            });
            bytes = after;
        }
    }

    pub fn is_too_wide(&self) -> bool {
        self.widest > MAX_FRONTIER_WIDTH
    }

    /// The phase that holds `step`.
    pub fn phase_of(&self, step: usize) -> usize {
        self.phases.partition_point(|phase| phase.steps.end <= step)
    }

    /// The phases that the backward pass undoes.
    pub fn rewound(&self) -> Range<usize> {
        self.first_rewound.unwrap_or(self.phases.len())..self.phases.len()
    }

    pub fn work_of(&self, phases: Range<usize>) -> f64 {
        self.phases[phases].iter().map(|phase| phase.work).sum()
    }

    /// What orders are compared by: `total_work`, and that of the backward pass.
    pub fn cost(&self) -> f64 {
        if self.first_rewound.is_none() {
            return self.total_work;
        }
        let rewound = self.work_of(self.rewound()) / self.work_of(0..self.phases.len());
        self.total_work * (1.0 + BACKWARD_COST * rewound)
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
}

/// The number of vertices between `half` and its image that are not their own images, and have no fixed edge.
fn moved_far_vertices(graph: &Multigraph, half: &[EdgeId], involution: &Involution) -> usize {
    let mut is_far = vec![false; graph.vertices.len()];
    for (edges, mark) in [(half, true), (&involution.fixed_edges, false)] {
        for end in edges.iter().flat_map(|&edge| graph.edges[edge].ends) {
            is_far[end] = mark;
        }
    }
    let images = involution.vertices.iter().enumerate();
    let moved =
        images.filter(|&(vertex, &image)| vertex != image && is_far[vertex] && is_far[image]);
    moved.count()
}
