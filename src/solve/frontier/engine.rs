//! Counts the cycles of one graph: in total, or on some of its edges.
//!
//! The graph's edges are put in order, and each becomes a step. Going forward through the steps, a counter holds the
//! ways to reach its state. Going back, it holds the ways to finish from there. The cycles on an edge are the sum, over
//! the states that take it, of the first times the second.
//!
//! For that, the backward pass needs the layer before each phase that it undoes. On a long graph these are far more
//! than any one layer, so the phases are cut into stretches. The forward pass then keeps only the layer before each
//! stretch, and the backward pass makes the others again, a stretch at a time.

use num_bigint::BigUint;

use super::{
    graph::{CycleCounts, EdgeId, Wanted, bytes_of},
    layers::{self, Crew, Layer},
    order::BACKWARD_COST,
    ordered_graph::OrderedGraph,
    progress::WorkProgress,
};
use crate::solve::{Budget, LengthCounts, Stop};

impl OrderedGraph {
    pub fn count(&self, progress: &mut WorkProgress, budget: &Budget) -> Result<CycleCounts, Stop> {
        let mut counting = Counting {
            graph: self,
            crew: Crew::new(self.order.schedule.pairings, budget),
            counts: CycleCounts {
                total: BigUint::ZERO,
                by_length: LengthCounts::default(),
                edges: Vec::new(),
                states: 0,
                lease: budget.reserve(0)?,
            },
            progress,
        };
        if self.is_ring() {
            counting.count_ring();
        } else {
            let counted = counting.count();
            counted.map_err(|stop| self.with_estimated_need(stop))?;
        }
        Ok(counting.counts)
    }

    /// The phase that did not fit may be far from the largest, so name the need of the whole count.
    fn with_estimated_need(&self, stop: Stop) -> Stop {
        match stop {
            Stop::Memory { needs } => Stop::Memory {
                needs: needs.max(Some(self.order.estimate.least_bytes() as u64)),
            },
            other => other,
        }
    }
}

/// One count of a graph, while it runs.
struct Counting<'c> {
    graph: &'c OrderedGraph,
    crew: Crew<'c>,
    counts: CycleCounts,
    progress: &'c mut WorkProgress,
}

/// The layer before a phase.
struct KeptLayer {
    phase: usize,
    layer: Layer,
}

impl Counting<'_> {
    fn count_ring(&mut self) {
        let ring = &self.graph.component;
        let length = ring.edges.iter().map(|edge| edge.moves).sum();
        if ring.lengths.unwrap_or_default().contains(length) {
            self.add_cycles(length, 1u8.into());
        }
        self.counts.states = 1;
        if self.graph.wanted != Wanted::Total {
            self.counts.edges = vec![1u8.into(); self.graph.component.edges.len()];
        }
    }

    fn count(&mut self) -> Result<(), Stop> {
        let kept = self.go_forward()?;
        if let Wanted::Edges(classes) = &self.graph.wanted {
            let order = &self.graph.order;
            let edges: Vec<EdgeId> = order.schedule.steps.iter().map(|step| step.edge).collect();
            let steps = order.wanted.steps_in(&edges);
            let on_steps = self.go_back(kept, &steps)?;
            self.counts.edges = vec![BigUint::ZERO; self.graph.component.edges.len()];
            for (class, step) in classes.iter().zip(steps) {
                for &edge in class {
                    self.counts.lease.grow(bytes_of(&on_steps[step]))?;
                    self.counts.edges[edge] = on_steps[step].clone();
                }
            }
        }
        Ok(())
    }

    /// Counts the total. Keeps the layer before each stretch, and all those of the last.
    fn go_forward(&mut self) -> Result<Vec<KeptLayer>, Stop> {
        let graph = self.graph;
        let mut stretches = graph.stretches.iter().peekable();
        let mut kept = Vec::new();
        let mut layer = Layer::first(&self.crew)?;
        for phase in 0..graph.order.estimate.phases.len() {
            let starts_stretch = stretches.next_if(|next| next.start == phase).is_some();
            if starts_stretch
                || graph
                    .stretches
                    .last()
                    .is_some_and(|last| last.contains(&phase))
            {
                let layer = layer.copy(self.crew.budget)?;
                kept.push(KeptLayer { phase, layer });
            }
            let found = layer.advance(graph.steps_of(phase), &self.crew)?;
            for closed in found.closed {
                self.add_cycles(closed.length, closed.count);
            }
            self.counts.states += found.states;
            self.add_progress(phase, 1.0);
        }
        Ok(kept)
    }

    /// The cycles on the edge of each step: 0, unless it is one of `wanted_steps`.
    fn go_back(
        &mut self,
        mut kept: Vec<KeptLayer>,
        wanted_steps: &[usize],
    ) -> Result<Vec<BigUint>, Stop> {
        let graph = self.graph;
        let mut is_wanted = vec![false; graph.order.schedule.steps.len()];
        for &step in wanted_steps {
            is_wanted[step] = true;
        }
        let mut on_steps = vec![BigUint::ZERO; is_wanted.len()];
        let mut finishes = Layer::empty(self.crew.budget)?;
        for phase in graph.order.estimate.rewound().rev() {
            let before = self.take_layer_before(phase, &mut kept)?;
            let range = graph.order.estimate.phases[phase].steps.clone();
            let steps = graph.steps_of(phase);
            let cycles = layers::rewind(
                &mut finishes,
                before,
                steps,
                &is_wanted[range.clone()],
                &self.crew,
            )?;
            for (step, cycles) in range.zip(cycles) {
                self.counts.lease.grow(bytes_of(&cycles))?;
                on_steps[step] = cycles;
            }
            self.add_progress(phase, BACKWARD_COST);
        }
        Ok(on_steps)
    }

    /// If it was not kept, this makes it from the last that was, and keeps those between.
    fn take_layer_before(
        &mut self,
        phase: usize,
        kept: &mut Vec<KeptLayer>,
    ) -> Result<Layer, Stop> {
        let mut last = kept.pop().expect("each stretch has its first layer");
        while last.phase < phase {
            kept.push(KeptLayer {
                phase: last.phase,
                layer: last.layer.copy(self.crew.budget)?,
            });
            last.layer
                .advance(self.graph.steps_of(last.phase), &self.crew)?;
            self.add_progress(last.phase, 1.0);
            last.phase += 1;
        }
        Ok(last.layer)
    }

    fn add_cycles(&mut self, length: u32, count: BigUint) {
        self.counts.total += &count;
        if self.graph.component.lengths.is_some() {
            self.counts.by_length.add(length, count);
        }
    }

    fn add_progress(&mut self, phase: usize, cost: f64) {
        let work = self.graph.order.estimate.phases[phase].work;
        self.progress.add(work * cost, self.crew.budget);
    }
}
