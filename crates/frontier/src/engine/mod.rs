//! Counts the cycles of one graph: in total, or through some of its edges or vertices. It can also pick single cycles.
//!
//! The graph's edges are put in order, and each becomes a step. Going forward through the steps, a counter holds the
//! ways to reach its state. A symmetric graph's total needs only half of the steps, and then a join.
//!
//! ```text
//! draws      picks single cycles
//! forks      the cycles through some edges or vertices, from copies of the layer
//! backward   the same from a backward pass
//! progress   drives the progress bar
//! ```

mod backward;
mod draws;
mod forks;
mod progress;

use std::mem;

use gridsweep_base::{Budget, Count, CountExt, Lease, LengthCountsExt, Stop};
use num_bigint::BigUint;

pub use self::progress::WorkProgress;
use super::{
    graph::{CycleCounts, Wanted, bytes_of},
    layers::{
        ClosedCycles, CountState, EdgeStep, Layer, LayerAt, LayerStore, PhaseCounts, PhaseSteps,
        PhaseWorkers,
    },
    order::Method,
    ordered_graph::OrderedGraph,
};

/// One count of a graph, between two phases.
pub struct Counting<'c, S: LayerStore> {
    graph: &'c OrderedGraph,
    pub store: S,
    pub state: CountState<S::Layer>,
    /// The cycles that each phase closed, sorted by task. Kept only for [`Wanted::Draws`].
    closed: Vec<Vec<ClosedCycles>>,
    /// The memory of the counts that were found.
    lease: Lease,
}

impl<'c, S: LayerStore> Counting<'c, S> {
    pub fn new(
        graph: &'c OrderedGraph,
        store: S,
        mut state: CountState<S::Layer>,
    ) -> Result<Self, Stop> {
        state
            .passing
            .resize(graph.order.estimate.forks.len(), Count::default());
        Ok(Self {
            graph,
            lease: store.budget().reserve(0)?,
            store,
            state,
            closed: Vec::new(),
        })
    }

    /// Runs what is left of the count.
    pub fn finish(&mut self, progress: &mut WorkProgress) -> Result<CycleCounts, Stop> {
        let graph = self.graph;
        self.go_forward(graph.phase_count(), progress)?;
        let mut counts = CycleCounts {
            total: self.state.total.as_big().clone(),
            by_length: self.state.by_length.clone(),
            edges: Vec::new(),
            vertices: Vec::new(),
            states: self.state.states,
            lease: self.store.budget().reserve(0)?,
        };
        if let Some(middle) = &graph.order.middle {
            let layer = mem::replace(&mut self.state.layer, self.store.empty()?);
            let shares = progress.shares_around(graph.order.estimate.join_work);
            // The cycles that closed within the half have their images in the other.
            counts.total = counts.total * 2u8 + self.store.join(layer, middle, shares)?;
            progress.add(graph.order.estimate.join_work, self.store.budget());
        }

        let (component, wanted) = (&graph.component, &graph.wanted);
        if graph.is_ring() {
            let classes = vec![counts.total.clone(); wanted.edge_classes().len()];
            counts.set_from_edge_classes(component, wanted, &classes)?;
        } else if let Method::Forks(_) = graph.order.method {
            let classes = self.classes_of_forks();
            counts.set_from_classes(component, wanted, &classes)?;
        } else if !wanted.edge_classes().is_empty() {
            let steps = graph.wanted_steps();
            let on_steps = self.go_back(&steps, progress)?;
            let classes = Vec::from_iter(steps.iter().map(|&step| on_steps[step].clone()));
            counts.set_from_edge_classes(component, wanted, &classes)?;
        }
        Ok(counts)
    }

    /// Runs the forward pass and its forks up to the phase `end`, and keeps the layers that the backward pass will start from.
    pub fn go_forward(&mut self, end: usize, progress: &mut WorkProgress) -> Result<(), Stop> {
        let graph = self.graph;
        if graph.is_ring() {
            self.count_ring();
        }
        if self.state.advanced == 0 && self.state.kept.is_empty() {
            self.keep_layer()?;
        }
        while self.state.advanced < end {
            self.run_forks(progress)?;
            let mut main = LayerAt {
                phase: self.state.advanced,
                layer: mem::replace(&mut self.state.layer, self.store.empty()?),
            };
            let found = self.advance(&mut main, &graph.order.schedule.steps, progress)?;
            (self.state.advanced, self.state.layer) = (main.phase, main.layer);
            self.add_found(found)?;
            self.keep_layer()?;
            self.store.checkpoint(&self.state)?;
        }
        Ok(())
    }

    /// Keeps the layer if the backward pass will need it. The next phase may use it up, so this comes before the checkpoint.
    fn keep_layer(&mut self) -> Result<(), Stop> {
        let phase = self.state.advanced;
        if self.graph.keeps_layer_before(phase) {
            let layer = self.store.copy(&self.state.layer)?;
            self.state.kept.push(LayerAt { phase, layer });
        }
        Ok(())
    }

    /// Takes `at` through the next phase, and through those that the store runs with it. `steps` are those of all phases.
    fn advance(
        &mut self,
        at: &mut LayerAt<S::Layer>,
        steps: &[EdgeStep],
        progress: &mut WorkProgress,
    ) -> Result<PhaseCounts, Stop> {
        let estimate = &self.graph.order.estimate;
        let phases = self.store.phases_from(at.phase);
        let work = estimate.work_of(phases.clone());
        let of_phases = estimate.phases[phases.clone()].iter();
        let steps = PhaseSteps {
            first: phases.start,
            phases: of_phases.map(|phase| &steps[phase.steps.clone()]).collect(),
            progress: progress.shares_around(work),
        };
        let found = self.store.advance(&mut at.layer, &steps)?;
        at.phase = phases.end;
        progress.add(work, self.store.budget());
        Ok(found)
    }

    /// Takes account of what the main pass has found.
    fn add_found(&mut self, found: PhaseCounts) -> Result<(), Stop> {
        self.state.states += found.states;
        for closed in &found.closed {
            self.add_cycles(closed.length, closed.count.as_big());
        }
        let forks = self.graph.order.estimate.forks.iter();
        for (fork, passing) in forks
            .zip(&mut self.state.passing)
            .skip(self.state.avoiding.len())
        {
            for closed in found
                .closed
                .iter()
                .filter(|closed| fork.is_passed_by(closed))
            {
                *passing.as_big_mut() += closed.count.as_big();
            }
        }
        if self.graph.wanted == Wanted::Draws {
            let closed = found.closed.iter();
            let bytes =
                closed.map(|closed| size_of_val(closed) as u64 + bytes_of(closed.count.as_big()));
            self.lease.grow(bytes.sum())?;
            self.closed.push(found.closed);
        }
        Ok(())
    }

    fn count_ring(&mut self) {
        let ring = &self.graph.component;
        let length = ring.moves_of(0..ring.edges.len());
        if ring.lengths.unwrap_or_default().contains(length) {
            self.add_cycles(length, &1u8.into());
        }
        self.state.states = 1;
    }

    fn add_cycles(&mut self, length: u32, count: &BigUint) {
        *self.state.total.as_big_mut() += count;
        if self.graph.component.lengths.is_some() {
            self.state.by_length.add(length, count.clone());
        }
    }
}

impl<'c> Counting<'c, PhaseWorkers<'c>> {
    /// A count that has not begun, and keeps its layers in memory.
    pub fn in_memory(graph: &'c OrderedGraph, budget: &'c Budget) -> Result<Self, Stop> {
        let workers = PhaseWorkers::new(graph.order.schedule.pairings, budget);
        let state = CountState::new(Layer::first(&workers)?);
        Self::new(graph, workers, state)
    }
}
