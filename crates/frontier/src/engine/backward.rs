//! The backward pass. Going back, a counter holds the ways to finish from its state. The cycles on an edge are the sum, over
//! the states that take it, of the ways to reach them times the ways to finish.
//!
//! For that, the backward pass needs the layer before each phase that it undoes. On a long graph these together are far
//! larger than any one layer, so the phases are cut into stretches. The forward pass then keeps only the layer before
//! each stretch as a checkpoint, and the backward pass recomputes the others, a stretch at a time.

use gridsweep_base::{Count, CountExt, Stop};
use num_bigint::BigUint;

use super::{Counting, WorkProgress};
use crate::{
    graph::bytes_of,
    layers::{LayerAt, LayerStore},
    order::BACKWARD_COST,
};

impl<S: LayerStore> Counting<'_, S> {
    /// The cycles on the edge of each step: 0, unless it is one of `wanted_steps`.
    pub(super) fn go_back(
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
    pub(super) fn take_layer_before(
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

    pub(super) fn add_backward_progress(&self, progress: &mut WorkProgress, phase: usize) {
        let work = self.graph.order.estimate.phases[phase].work;
        progress.add(work * BACKWARD_COST, self.store.budget());
    }
}
