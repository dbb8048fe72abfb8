//! Counts a reduction.

use num_bigint::BigUint;

use super::parts::{Assemble, Reduction};
use crate::solve::{
    Budget, Stop,
    frontier::{engine::Task, order::Variant, progress::Gauge},
};

/// A reduction whose graphs are ready to be counted.
pub struct Job {
    pub tasks: Vec<Task>,
    assemble: Assemble,
}

impl Job {
    pub fn plan(reduction: Reduction, variant: Variant, budget: &Budget) -> Result<Self, Stop> {
        let tasks = reduction
            .parts
            .into_iter()
            .map(|(graph, want)| Task::plan(graph, want, variant, budget));
        Ok(Self {
            tasks: tasks.collect::<Result<_, _>>()?,
            assemble: reduction.assemble,
        })
    }

    pub fn work(&self) -> f64 {
        self.tasks.iter().map(Task::work).sum()
    }

    /// A count for each query of the reduction, and the number of states that it took.
    pub fn run(&self, gauge: &mut Gauge, budget: &Budget) -> Result<(Vec<BigUint>, u64), Stop> {
        let counts: Vec<_> = self
            .tasks
            .iter()
            .map(|task| task.run(gauge, budget))
            .collect::<Result<_, _>>()?;
        Ok((
            (self.assemble)(&counts),
            counts.iter().map(|counts| counts.states).sum(),
        ))
    }
}
