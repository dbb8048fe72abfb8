//! Runs each fork to its end, when the main pass reaches the phase that it begins at.

use gridsweep_base::{Count, CountExt, Stop};
use num_bigint::BigUint;

use super::{Counting, WorkProgress};
use crate::{
    graph::bytes_of,
    layers::{LayerAt, LayerStore},
};

impl<S: LayerStore> Counting<'_, S> {
    /// Runs the forks that begin before the main pass's next phase, each to its end.
    pub(super) fn run_forks(&mut self, progress: &mut WorkProgress) -> Result<(), Stop> {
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
    pub(super) fn classes_of_forks(&self) -> Vec<BigUint> {
        let forks = &self.graph.order.estimate.forks;
        let mut classes = vec![BigUint::ZERO; forks.len()];
        for (fork, avoiding) in forks.iter().zip(&self.state.avoiding) {
            classes[fork.class] = self.state.total.as_big() - avoiding.as_big();
        }
        classes
    }
}
