//! Counts the cycles of one graph: in total, or through some of its edges or vertices. It can also pick single cycles.
//!
//! The graph's edges are put in order, and each becomes a step. Going forward through the steps, a counter holds the
//! ways to reach its state. A symmetric graph's total needs only half of the steps, and then a join.
//!
//! The cycles through an edge or a vertex come from a fork, or else from a backward pass. Going back, a counter holds the
//! ways to finish from its state. The cycles on an edge are the sum, over the states that take it, of the ways to reach
//! them times the ways to finish.
//!
//! For that, the backward pass needs the layer before each phase that it undoes. On a long graph these together are far
//! larger than any one layer, so the phases are cut into stretches. The forward pass then keeps only the layer before
//! each stretch as a checkpoint, and the backward pass recomputes the others, a stretch at a time.

use std::{mem, ops::Range};

use gridsweep_base::{Budget, Count, CountExt, Lease, LengthCountsExt, Stop};
use num_bigint::BigUint;

use super::{
    graph::{CycleCounts, EdgeId, Wanted, bytes_of},
    layers::{
        self, ClosedCycles, CountState, Draw, EdgeStep, Layer, LayerAt, LayerStore, PhaseCounts,
        PhaseSteps, PhaseWorkers,
    },
    order::{BACKWARD_COST, Method},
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

    /// Runs the forks that begin before the main pass's next phase, each to its end.
    fn run_forks(&mut self, progress: &mut WorkProgress) -> Result<(), Stop> {
        let estimate = &self.graph.order.estimate;
        let phase = self.state.advanced;
        self.finish_fork(progress)?;
        while let Some(fork) = estimate.forks.get(self.state.avoiding.len())
            && estimate.phase_of(fork.step) == phase
        {
            let layer = self.store.fork(&self.state.layer, phase, fork.slot)?;
            let passing = &self.state.passing[self.state.avoiding.len()];
            let avoiding = self.state.total.as_big() - passing.as_big();
            self.state.avoiding.push(Count::from_big(avoiding));
            self.state.fork = Some(LayerAt { phase, layer });
            self.store.checkpoint(&self.state)?;
            self.finish_fork(progress)?;
        }
        Ok(())
    }

    /// Runs what is left of the last fork that has begun.
    fn finish_fork(&mut self, progress: &mut WorkProgress) -> Result<(), Stop> {
        if self.state.fork.is_none() {
            return Ok(());
        }
        let order = &self.graph.order;
        let number = self.state.avoiding.len() - 1;
        let steps = order.estimate.forks[number].steps(&order.schedule.steps);
        while let Some(mut at) = self.state.fork.take() {
            let found = self.advance(&mut at, &steps, progress)?;
            self.state.states += found.states;
            for closed in found.closed {
                *self.state.avoiding[number].as_big_mut() += closed.count.as_big();
            }
            self.state.fork = (at.phase < self.graph.phase_count()).then_some(at);
            self.store.checkpoint(&self.state)?;
        }
        self.lease
            .grow(bytes_of(self.state.avoiding[number].as_big()))
    }

    /// The cycles through each class of targets, once all forks have ended.
    fn classes_of_forks(&self) -> Vec<BigUint> {
        let forks = &self.graph.order.estimate.forks;
        let mut classes = vec![BigUint::ZERO; forks.len()];
        for (fork, avoiding) in forks.iter().zip(&self.state.avoiding) {
            classes[fork.class] = self.state.total.as_big() - avoiding.as_big();
        }
        classes
    }

    fn count_ring(&mut self) {
        let ring = &self.graph.component;
        let length = ring.edges.iter().map(|edge| edge.moves).sum();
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

    /// The cycles on the edge of each step: 0, unless it is one of `wanted_steps`.
    fn go_back(
        &mut self,
        wanted_steps: &[usize],
        progress: &mut WorkProgress,
    ) -> Result<Vec<BigUint>, Stop> {
        let graph = self.graph;
        let mut is_wanted = vec![false; graph.order.schedule.steps.len()];
        for &step in wanted_steps {
            is_wanted[step] = true;
        }
        if self.state.rewound == 0 {
            self.state.layer = self.store.empty()?;
        }
        for phase in graph
            .order
            .estimate
            .rewound()
            .rev()
            .skip(self.state.rewound)
        {
            let before = self.take_layer_before(phase, progress)?;
            let range = graph.order.estimate.phases[phase].steps.clone();
            let cycles = self.store.rewind(
                &mut self.state.layer,
                LayerAt {
                    phase,
                    layer: before,
                },
                graph.steps_of(phase),
                &is_wanted[range.clone()],
            )?;
            for (step, cycles) in range.zip(cycles).filter(|&(step, _)| is_wanted[step]) {
                self.lease.grow(bytes_of(&cycles))?;
                self.state.on_steps.push((step, Count::from_big(cycles)));
            }
            self.state.rewound += 1;
            self.store.checkpoint(&self.state)?;
            self.add_backward_progress(progress, phase);
        }
        let mut on_steps = vec![BigUint::ZERO; is_wanted.len()];
        for (step, cycles) in self.state.on_steps.drain(..) {
            on_steps[step] = cycles.into_big();
        }
        Ok(on_steps)
    }

    /// The layer before `phase`. If it was not kept, this recomputes it from the last kept layer, and keeps the layers
    /// in between.
    fn take_layer_before(
        &mut self,
        phase: usize,
        progress: &mut WorkProgress,
    ) -> Result<S::Layer, Stop> {
        let mut last = self
            .state
            .kept
            .pop()
            .expect("each stretch has its first layer");
        while last.phase < phase {
            self.state.kept.push(LayerAt {
                phase: last.phase,
                layer: self.store.copy(&last.layer)?,
            });
            self.advance(&mut last, &self.graph.order.schedule.steps, progress)?;
        }
        Ok(last.layer)
    }

    fn add_backward_progress(&self, progress: &mut WorkProgress, phase: usize) {
        let work = self.graph.order.estimate.phases[phase].work;
        progress.add(work * BACKWARD_COST, self.store.budget());
    }
}

impl<'c> Counting<'c, PhaseWorkers<'c>> {
    /// A count that has not begun, and keeps its layers in memory.
    pub fn in_memory(graph: &'c OrderedGraph, budget: &'c Budget) -> Result<Self, Stop> {
        let workers = PhaseWorkers::new(graph.order.schedule.pairings, budget);
        let state = CountState::new(Layer::first(&workers)?);
        Self::new(graph, workers, state)
    }

    /// For each of `ranks`, which are below the total, the edges of the cycle with that rank. The forward pass is done.
    pub fn cycles(
        mut self,
        ranks: Vec<BigUint>,
        progress: &mut WorkProgress,
    ) -> Result<Vec<Vec<EdgeId>>, Stop> {
        let graph = self.graph;
        if graph.is_ring() || ranks.is_empty() {
            return Ok(vec![
                (0..graph.component.edges.len()).collect();
                ranks.len()
            ]);
        }
        let mut by_phase = self.draws_by_closing_phase(ranks);
        let mut draws = Vec::new();
        for phase in graph.order.estimate.rewound().rev() {
            draws.append(&mut by_phase[phase]);
            let before = self.take_layer_before(phase, progress)?;
            draws = layers::trace_back(draws, before, graph.steps_of(phase), &self.store)?;
            self.add_backward_progress(progress, phase);
        }
        draws.sort_unstable_by_key(|draw| draw.number);
        let corridors = &graph.order.shrunk.corridors;
        let unshrunk = |draw: Draw| {
            draw.edges
                .iter()
                .flat_map(|&edge| &corridors[edge])
                .copied()
                .collect()
        };
        Ok(draws.into_iter().map(unshrunk).collect())
    }

    fn draws_by_closing_phase(&self, ranks: Vec<BigUint>) -> Vec<Vec<Draw>> {
        // Each task that closes cycles, with its phase and the rank of its first cycle.
        let mut tasks = Vec::new();
        let mut first_rank = BigUint::ZERO;
        for (phase, closed) in self.closed.iter().enumerate() {
            for of_task in closed.chunk_by(|one, next| one.far == next.far) {
                tasks.push((first_rank.clone(), phase, &of_task[0]));
                first_rank += of_task
                    .iter()
                    .map(|closed| closed.count.as_big())
                    .sum::<BigUint>();
            }
        }
        let mut by_phase: Vec<Vec<Draw>> = self.closed.iter().map(|_| Vec::new()).collect();
        for (number, rank) in ranks.into_iter().enumerate() {
            let (first_rank, phase, closed) =
                &tasks[tasks.partition_point(|(first, ..)| *first <= rank) - 1];
            by_phase[*phase].push(Draw::new(number, closed, rank - first_rank));
        }
        by_phase
    }
}

/// Drives the progress bar. Steps differ in cost by many powers of ten, so it adds up their estimated work and does not
/// count them.
#[derive(Clone, Default)]
pub struct WorkProgress {
    done: f64,
    total: f64,
}

impl WorkProgress {
    pub fn new(total: f64) -> Self {
        Self { done: 0.0, total }
    }

    /// Leaves out work that an earlier run did, which would make the time left look too short.
    pub fn without(&self, work: f64) -> Self {
        Self {
            done: self.done,
            total: self.total - work,
        }
    }

    /// The share of the bar that is full now, and after `work` more.
    fn shares_around(&self, work: f64) -> Range<f64> {
        self.done / self.total..(self.done + work) / self.total
    }

    pub fn add(&mut self, work: f64, budget: &Budget) {
        self.done += work;
        budget.meter().set_pass(self.done / self.total);
    }
}
