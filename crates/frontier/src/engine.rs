//! Counts the cycles of one graph: in total, or on some of its edges. It can also pick single cycles.
//!
//! The graph's edges are put in order, and each becomes a step. Going forward through the steps, a counter holds the
//! ways to reach its state. Going back, it holds the ways to finish from there. The cycles on an edge are the sum, over
//! the states that take it, of the first times the second.
//!
//! For that, the backward pass needs the layer before each phase that it undoes. On a long graph these together are far
//! larger than any one layer, so the phases are cut into stretches. The forward pass then keeps only the layer before
//! each stretch as a checkpoint, and the backward pass recomputes the others, a stretch at a time.

use gridsweep_base::{Budget, Count, CountExt, Lease, LengthCountsExt, Stop};
use num_bigint::BigUint;

use super::{
    graph::{CycleCounts, EdgeId, Wanted, bytes_of},
    layers::{self, ClosedCycles, CountState, Draw, KeptLayer, Layer, LayerStore, PhaseWorkers},
    order::BACKWARD_COST,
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
        state: CountState<S::Layer>,
    ) -> Result<Self, Stop> {
        Ok(Self {
            graph,
            lease: store.budget().reserve(0)?,
            store,
            state,
            closed: Vec::new(),
        })
    }

    /// Runs what is left of both passes.
    pub fn finish(&mut self, progress: &mut WorkProgress) -> Result<CycleCounts, Stop> {
        let graph = self.graph;
        self.go_forward(graph.phase_count(), progress)?;
        let mut counts = CycleCounts {
            total: self.state.total.as_big().clone(),
            by_length: self.state.by_length.clone(),
            edges: Vec::new(),
            states: self.state.states,
            lease: self.store.budget().reserve(0)?,
        };
        match &graph.wanted {
            Wanted::Edges(_) if graph.is_ring() => {
                counts.edges = vec![counts.total.clone(); graph.component.edges.len()]
            }
            Wanted::Edges(classes) => {
                let steps = graph.wanted_steps();
                let on_steps = self.go_back(&steps, progress)?;
                counts.edges = vec![BigUint::ZERO; graph.component.edges.len()];
                for (class, step) in classes.iter().zip(steps) {
                    for &edge in class {
                        counts.lease.grow(bytes_of(&on_steps[step]))?;
                        counts.edges[edge] = on_steps[step].clone();
                    }
                }
            }
            Wanted::Total | Wanted::Draws => {}
        }
        Ok(counts)
    }

    /// Runs the forward pass up to the phase `end`, and keeps the layers that the backward pass will start from.
    pub fn go_forward(&mut self, end: usize, progress: &mut WorkProgress) -> Result<(), Stop> {
        let graph = self.graph;
        if graph.is_ring() {
            self.count_ring();
        }
        for phase in self.state.advanced..end {
            if graph.keeps_layer_before(phase) {
                let layer = self.store.copy(&self.state.layer)?;
                self.state.kept.push(KeptLayer { phase, layer });
            }
            let found = self
                .store
                .advance(&mut self.state.layer, graph.forward(phase))?;
            self.state.states += found.states;
            for closed in &found.closed {
                self.add_cycles(closed.length, &closed.count);
            }
            if graph.wanted == Wanted::Draws {
                let bytes = found
                    .closed
                    .iter()
                    .map(|closed| size_of_val(closed) as u64 + bytes_of(&closed.count));
                self.lease.grow(bytes.sum())?;
                self.closed.push(found.closed);
            }
            self.state.advanced += 1;
            self.store.checkpoint(&self.state)?;
            self.add_progress(progress, phase, 1.0);
        }
        Ok(())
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
                before,
                graph.backward(phase),
                &is_wanted[range.clone()],
            )?;
            for (step, cycles) in range.zip(cycles).filter(|&(step, _)| is_wanted[step]) {
                self.lease.grow(bytes_of(&cycles))?;
                self.state.on_steps.push((step, Count::from_big(cycles)));
            }
            self.state.rewound += 1;
            self.store.checkpoint(&self.state)?;
            self.add_progress(progress, phase, BACKWARD_COST);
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
            self.state.kept.push(KeptLayer {
                phase: last.phase,
                layer: self.store.copy(&last.layer)?,
            });
            self.store
                .advance(&mut last.layer, self.graph.forward(last.phase))?;
            self.add_progress(progress, last.phase, 1.0);
            last.phase += 1;
        }
        Ok(last.layer)
    }

    fn add_progress(&self, progress: &mut WorkProgress, phase: usize, cost: f64) {
        let work = self.graph.order.estimate.phases[phase].work;
        progress.add(work * cost, self.store.budget());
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
            self.add_progress(progress, phase, BACKWARD_COST);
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
                first_rank += of_task.iter().map(|closed| &closed.count).sum::<BigUint>();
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

    pub fn add(&mut self, work: f64, budget: &Budget) {
        self.done += work;
        budget.meter().set_pass(self.done / self.total);
    }
}
