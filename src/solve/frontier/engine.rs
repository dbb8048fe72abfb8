//! Counts the cycles of one graph: in total, or on some of its edges. It can also pick single cycles.
//!
//! The graph's edges are put in order, and each becomes a step. Going forward through the steps, a counter holds the
//! ways to reach its state. Going back, it holds the ways to finish from there. The cycles on an edge are the sum, over
//! the states that take it, of the first times the second.
//!
//! For that, the backward pass needs the layer before each phase that it undoes. On a long graph these together are far
//! larger than any one layer, so the phases are cut into stretches. The forward pass then keeps only the layer before
//! each stretch as a checkpoint, and the backward pass recomputes the others, a stretch at a time.

use num_bigint::BigUint;

use super::{
    graph::{CycleCounts, EdgeId, Wanted, bytes_of},
    layers::{self, ClosedCycles, Draw, Layer, PhaseWorkers},
    order::BACKWARD_COST,
    ordered_graph::OrderedGraph,
    progress::WorkProgress,
};
use crate::solve::{Budget, LengthCounts, Stop};

impl OrderedGraph {
    pub fn count(&self, progress: &mut WorkProgress, budget: &Budget) -> Result<CycleCounts, Stop> {
        let mut counting = Counting::forward(self, progress, budget)?;
        if let Wanted::Edges(classes) = &self.wanted {
            let counted = counting.count_edges(classes, progress);
            counted.map_err(|stop| self.with_estimated_need(stop))?;
        }
        Ok(counting.counts)
    }

    /// Reports the memory that the whole count needs, since the phase that did not fit may be far from the largest.
    fn with_estimated_need(&self, stop: Stop) -> Stop {
        match stop {
            Stop::Memory { needs } => Stop::Memory {
                needs: needs.max(Some(self.order.estimate.least_bytes() as u64)),
            },
            other => other,
        }
    }
}

/// One count of a graph, between its passes.
pub struct Counting<'c> {
    graph: &'c OrderedGraph,
    workers: PhaseWorkers<'c>,
    pub counts: CycleCounts,
    kept: Vec<KeptLayer>,
    /// The cycles that each phase closed, sorted by task. Kept only for [`Wanted::Draws`].
    closed: Vec<Vec<ClosedCycles>>,
}

/// The layer before a phase.
struct KeptLayer {
    phase: usize,
    layer: Layer,
}

impl<'c> Counting<'c> {
    /// Counts the total.
    pub fn forward(
        graph: &'c OrderedGraph,
        progress: &mut WorkProgress,
        budget: &'c Budget,
    ) -> Result<Self, Stop> {
        let mut counting = Self {
            graph,
            workers: PhaseWorkers::new(graph.order.schedule.pairings, budget),
            counts: CycleCounts {
                total: BigUint::ZERO,
                by_length: LengthCounts::default(),
                edges: Vec::new(),
                states: 0,
                lease: budget.reserve(0)?,
            },
            kept: Vec::new(),
            closed: Vec::new(),
        };
        if graph.is_ring() {
            counting.count_ring();
        } else {
            let counted = counting.go_forward(progress);
            counted.map_err(|stop| graph.with_estimated_need(stop))?;
        }
        Ok(counting)
    }

    fn count_ring(&mut self) {
        let ring = &self.graph.component;
        let length = ring.edges.iter().map(|edge| edge.moves).sum();
        if ring.lengths.unwrap_or_default().contains(length) {
            self.add_cycles(length, &1u8.into());
        }
        self.counts.states = 1;
    }

    /// Runs the forward pass. Keeps the layer before each stretch, and the layer before every phase of the last one.
    fn go_forward(&mut self, progress: &mut WorkProgress) -> Result<(), Stop> {
        let graph = self.graph;
        let mut stretches = graph.stretches.iter().peekable();
        let mut layer = Layer::first(&self.workers)?;
        for phase in 0..graph.order.estimate.phases.len() {
            let starts_stretch = stretches.next_if(|next| next.start == phase).is_some();
            if starts_stretch
                || graph
                    .stretches
                    .last()
                    .is_some_and(|last| last.contains(&phase))
            {
                let layer = layer.copy(self.workers.budget)?;
                self.kept.push(KeptLayer { phase, layer });
            }
            let found = layer.advance(graph.steps_of(phase), &self.workers)?;
            self.counts.states += found.states;
            for closed in &found.closed {
                self.add_cycles(closed.length, &closed.count);
            }
            if graph.wanted == Wanted::Draws {
                let bytes = found
                    .closed
                    .iter()
                    .map(|closed| size_of_val(closed) as u64 + bytes_of(&closed.count));
                self.counts.lease.grow(bytes.sum())?;
                self.closed.push(found.closed);
            }
            self.add_progress(progress, phase, 1.0);
        }
        Ok(())
    }

    fn add_cycles(&mut self, length: u32, count: &BigUint) {
        self.counts.total += count;
        if self.graph.component.lengths.is_some() {
            self.counts.by_length.add(length, count.clone());
        }
    }

    fn count_edges(
        &mut self,
        classes: &[Vec<EdgeId>],
        progress: &mut WorkProgress,
    ) -> Result<(), Stop> {
        let graph = self.graph;
        if graph.is_ring() {
            self.counts.edges = vec![self.counts.total.clone(); graph.component.edges.len()];
            return Ok(());
        }
        let order: Vec<EdgeId> = graph
            .order
            .schedule
            .steps
            .iter()
            .map(|step| step.edge)
            .collect();
        let steps = graph.order.wanted.steps_in(&order);
        let on_steps = self.go_back(&steps, progress)?;
        self.counts.edges = vec![BigUint::ZERO; graph.component.edges.len()];
        for (class, step) in classes.iter().zip(steps) {
            for &edge in class {
                self.counts.lease.grow(bytes_of(&on_steps[step]))?;
                self.counts.edges[edge] = on_steps[step].clone();
            }
        }
        Ok(())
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
        let mut on_steps = vec![BigUint::ZERO; is_wanted.len()];
        let mut finishes = Layer::empty(self.workers.budget)?;
        for phase in graph.order.estimate.rewound().rev() {
            let before = self.take_layer_before(phase, progress)?;
            let range = graph.order.estimate.phases[phase].steps.clone();
            let wanted = &is_wanted[range.clone()];
            let cycles = layers::rewind(
                &mut finishes,
                before,
                graph.steps_of(phase),
                wanted,
                &self.workers,
            )?;
            for (step, cycles) in range.zip(cycles) {
                self.counts.lease.grow(bytes_of(&cycles))?;
                on_steps[step] = cycles;
            }
            self.add_progress(progress, phase, BACKWARD_COST);
        }
        Ok(on_steps)
    }

    /// For each of `ranks`, which are below the total, the edges of the cycle with that rank.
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
            draws = layers::trace_back(draws, before, graph.steps_of(phase), &self.workers)?;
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

    /// The layer before `phase`. If it was not kept, this recomputes it from the last kept layer, and keeps the layers
    /// in between.
    fn take_layer_before(
        &mut self,
        phase: usize,
        progress: &mut WorkProgress,
    ) -> Result<Layer, Stop> {
        let mut last = self.kept.pop().expect("each stretch has its first layer");
        while last.phase < phase {
            self.kept.push(KeptLayer {
                phase: last.phase,
                layer: last.layer.copy(self.workers.budget)?,
            });
            last.layer
                .advance(self.graph.steps_of(last.phase), &self.workers)?;
            self.add_progress(progress, last.phase, 1.0);
            last.phase += 1;
        }
        Ok(last.layer)
    }

    fn add_progress(&self, progress: &mut WorkProgress, phase: usize, cost: f64) {
        let work = self.graph.order.estimate.phases[phase].work;
        progress.add(work * cost, self.workers.budget);
    }
}
