//! Counts a reduction.

use num_bigint::BigUint;

use super::parts::{Assemble, Reduction};
use crate::solve::{
    Budget, Stop,
    frontier::{engine::OrderedGraph, order::OrderVariant, progress::WorkProgress},
};

/// A reduction whose graphs are ready to be counted.
pub struct OrderedReduction {
    pub tasks: Vec<OrderedGraph>,
    assemble: Assemble,
}

impl OrderedReduction {
    pub fn plan(
        reduction: Reduction,
        variant: OrderVariant,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let tasks = reduction
            .parts
            .into_iter()
            .map(|(graph, wanted)| OrderedGraph::plan(graph, wanted, variant, budget));
        Ok(Self {
            tasks: tasks.collect::<Result<_, _>>()?,
            assemble: reduction.assemble,
        })
    }

    pub fn work(&self) -> f64 {
        self.tasks.iter().map(OrderedGraph::work).sum()
    }

    /// A count for each query of the reduction, and the number of states that it took.
    pub fn run(
        &self,
        progress: &mut WorkProgress,
        budget: &Budget,
    ) -> Result<(Vec<BigUint>, u64), Stop> {
        let counts: Vec<_> = self
            .tasks
            .iter()
            .map(|task| task.run(progress, budget))
            .collect::<Result<_, _>>()?;
        Ok((
            (self.assemble)(&counts),
            counts.iter().map(|counts| counts.states).sum(),
        ))
    }
}
