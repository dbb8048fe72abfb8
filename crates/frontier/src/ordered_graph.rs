//! A graph that is ready to be counted: its order, its phases, and the stretches of the backward pass.

use std::ops::Range;

use gridsweep_base::{Budget, Stop};

use super::{
    graph::{EdgeId, Multigraph, ShrunkGraph, Wanted},
    layers::{CountState, EdgeStep, Fork, Schedule},
    order::{self, BACKWARD_COST, ChosenOrder, Estimate, Method, OrderVariant},
};
use crate::graph::Position;

/// All layers are kept if they total at most this size and there is room, as stretches cost a second forward pass.
const FEW_KEPT_BYTES: f64 = (16 << 20) as f64;

/// A graph with its order found, which is expected to fit in memory or on disk.
pub struct OrderedGraph {
    pub component: Multigraph,
    pub wanted: Wanted,
    pub order: ChosenOrder,
    /// Ranges of the phases that the backward pass undoes.
    pub stretches: Vec<Range<usize>>,
}

impl OrderedGraph {
    /// `component` has no cut vertex.
    pub fn new(
        component: Multigraph,
        wanted: Wanted,
        variant: OrderVariant,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let order = order::choose(&component, &wanted, budget)?;
        let mut graph = Self::in_order(component, wanted, order, budget);
        if variant == OrderVariant::Second {
            graph = graph.in_another_order(budget)?;
        }
        graph.check_room_to_spill(budget)?;
        Ok(graph)
    }

    /// The order of a recount. One that has begun on disk keeps its order, though the free room may have changed.
    fn in_another_order(&self, budget: &Budget) -> Result<Self, Stop> {
        let in_order =
            |order| Self::in_order(self.component.clone(), self.wanted.clone(), order, budget);
        let choose = |suits: &dyn Fn(&Self) -> bool| {
            let suits = |order: &ChosenOrder| suits(&in_order(order.clone()));
            order::choose_another(&self.component, &self.wanted, &self.order, &suits, budget)
                .map(in_order)
        };
        if budget.spill().is_some() {
            match choose(&|graph| graph.has_begun(budget)) {
                Ok(graph) if graph.has_begun(budget) => return Ok(graph),
                Ok(_) | Err(Stop::Memory { .. }) => {}
                Err(stop) => return Err(stop),
            }
        }
        choose(&|graph| graph.check_room_to_spill(budget).is_ok())
    }

    fn in_order(
        component: Multigraph,
        wanted: Wanted,
        order: ChosenOrder,
        budget: &Budget,
    ) -> Self {
        Self {
            component,
            wanted,
            stretches: cut_into_stretches(&order.estimate, budget),
            order,
        }
    }

    /// A count of the total of `graph`, with no corridor shrunk.
    pub fn whole(graph: Multigraph, schedule: Schedule, estimate: Estimate) -> Self {
        let order = ChosenOrder {
            shrunk: ShrunkGraph::whole(&graph),
            wanted: Wanted::Total,
            edges: schedule.edges(),
            method: Method::Whole,
            schedule,
            middle: None,
            estimate,
        };
        Self {
            component: graph,
            wanted: Wanted::Total,
            order,
            stretches: Vec::new(),
        }
    }

    /// The same count, in the phases of `estimate`.
    pub fn with_phases_of(&self, estimate: Estimate, budget: &Budget) -> Self {
        let order = ChosenOrder {
            estimate,
            ..self.order.clone()
        };
        Self::in_order(self.component.clone(), self.wanted.clone(), order, budget)
    }

    pub fn all(
        components: Vec<Multigraph>,
        wanted: &Wanted,
        variant: OrderVariant,
        budget: &Budget,
    ) -> Result<Vec<Self>, Stop> {
        let order = |component| Self::new(component, wanted.clone(), variant, budget);
        components.into_iter().map(order).collect()
    }

    /// The work that [`OrderedGraph::count`] will add to the progress.
    pub fn work(&self) -> f64 {
        let estimate = &self.order.estimate;
        let mut work = estimate.work_of(0..self.phase_count()) + estimate.join_work;
        work += BACKWARD_COST * estimate.work_of(estimate.rewound())
            + self.work_of_forks(&estimate.forks);
        for stretch in self.stretches.iter().rev().skip(1) {
            work += estimate.work_of(stretch.start..stretch.end - 1);
        }
        work
    }

    /// About the work that has led to `state`.
    pub fn work_until<L>(&self, state: &CountState<L>) -> f64 {
        let estimate = &self.order.estimate;
        let rewound = self.phase_count() - state.rewound..self.phase_count();
        let finished_forks = state.avoiding.len() - usize::from(state.fork.is_some());
        estimate.work_of(0..state.advanced)
            + BACKWARD_COST * estimate.work_of(rewound)
            + self.work_of_forks(&estimate.forks[..finished_forks])
    }

    fn work_of_forks(&self, forks: &[Fork]) -> f64 {
        let estimate = &self.order.estimate;
        let phases_of = |fork: &Fork| estimate.phase_of(fork.step)..self.phase_count();
        forks
            .iter()
            .map(|fork| estimate.work_of(phases_of(fork)))
            .sum()
    }

    /// The edges that join two squares, in the order of their steps.
    pub fn moves_in_order(&self) -> Vec<[Position; 2]> {
        let mut edges: Vec<EdgeId> = Vec::new();
        if self.is_ring() {
            edges.extend(0..self.component.edges.len());
        }
        for &corridor in &self.order.edges {
            edges.extend(&self.order.shrunk.corridors[corridor]);
        }
        let mut moves = Vec::new();
        for edge in edges {
            let ends = self.component.edges[edge].ends;
            if let [Some(a), Some(b)] = ends.map(|end| self.component.vertices[end].place) {
                moves.push([a, b]);
            }
        }
        moves
    }

    /// A ring has no junction, so it shrinks to nothing.
    pub fn is_ring(&self) -> bool {
        self.order.schedule.steps.is_empty()
    }

    pub fn phase_count(&self) -> usize {
        self.order.estimate.phases.len()
    }

    /// The step that is counted for each class of wanted edges.
    pub fn wanted_steps(&self) -> Vec<usize> {
        self.order.wanted.steps_in(&self.order.edges)
    }

    /// The forward pass keeps the layer before each stretch, and before every phase of the last one.
    pub fn keeps_layer_before(&self, phase: usize) -> bool {
        self.stretches
            .last()
            .is_some_and(|last| last.contains(&phase))
            || self
                .stretches
                .binary_search_by_key(&phase, |stretch| stretch.start)
                .is_ok()
    }

    pub fn steps_of(&self, phase: usize) -> &[EdgeStep] {
        &self.order.schedule.steps[self.order.estimate.phases[phase].steps.clone()]
    }
}

/// Cuts the phases that the backward pass undoes into stretches whose layers use about the same memory.
fn cut_into_stretches(estimate: &Estimate, budget: &Budget) -> Vec<Range<usize>> {
    // An estimate can be too low.
    let is_small = estimate.kept_bytes() <= FEW_KEPT_BYTES.min(budget.free_bytes() as f64 / 4.0);
    let count = if is_small {
        1
    } else {
        estimate.best_stretches()
    };
    let bytes_each = estimate.kept_bytes() / count as f64;

    let mut stretches: Vec<Range<usize>> = Vec::new();
    let mut bytes = 0.0;
    for phase in estimate.rewound() {
        match stretches.last_mut() {
            Some(stretch) if bytes <= bytes_each => stretch.end += 1,
            _ => {
                stretches.push(phase..phase + 1);
                bytes = 0.0;
            }
        }
        bytes += estimate.phases[phase].bytes;
    }
    stretches
}
