//! Answers without measuring and without a run folder, for `count` and `solve`.

use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::{Progress, default_memory, pass::Pass, workers::Workers};
use crate::{
    grid::Square,
    plan::Options,
    results::Machine,
    solve::{self, Answer, Budget, Interrupt, Problem, Solver, Stop, Trace},
};

pub struct Once<'o> {
    options: &'o Options,
    progress: Arc<Progress>,
    workers: Workers,
}

impl<'o> Once<'o> {
    pub fn new(options: &'o Options, progress: Arc<Progress>) -> Self {
        Self {
            options,
            progress,
            workers: Workers::default(),
        }
    }

    /// The answer to each query.
    pub fn answers(
        &mut self,
        solver: &dyn Solver,
        problem: &Problem,
        label: &str,
    ) -> Result<Vec<Answer>> {
        let uses_symmetry = solver.info().respects_symmetry() && problem.question.counts_walks();
        let leaders = if uses_symmetry {
            problem.class_leaders()
        } else {
            (0..problem.queries.len()).collect()
        };
        let led = problem
            .queries
            .iter()
            .enumerate()
            .filter(|&(index, _)| leaders[index] == index);
        let reduced = problem.with_queries(led.map(|(_, &query)| query).collect());
        self.with_budget(label, |budget| {
            let mut pass = Pass::prepare(solver, &reduced, budget, solver.info().origin)?;
            let mut answers: Vec<Answer> = Vec::with_capacity(leaders.len());
            for (&query, &leader) in problem.queries.iter().zip(&leaders) {
                answers.push(if leader < answers.len() {
                    answers[leader].clone()
                } else {
                    pass.answer(query)?.0
                });
            }
            Ok(answers)
        })
    }

    /// The answer to each query, with how it was found.
    pub fn traces(
        &mut self,
        solver: &dyn Solver,
        problem: &Problem,
        label: &str,
    ) -> Result<Vec<(Answer, Trace)>> {
        self.with_budget(label, |budget| {
            let mut pass = Pass::prepare(solver, problem, budget, solver.info().origin)?;
            let traced = |&query| {
                Ok((
                    pass.answer(query)?.0,
                    pass.trace(query, budget)?.unwrap_or_default(),
                ))
            };
            problem.queries.iter().map(traced).collect()
        })
    }

    pub fn edge_order(&mut self, problem: &Problem, label: &str) -> Result<Vec<[Square; 2]>> {
        self.with_budget(label, |budget| solve::edge_order(problem, budget))
    }

    fn with_budget<T: Send>(
        &mut self,
        label: &str,
        work: impl FnOnce(&Budget) -> Result<T, Stop> + Send,
    ) -> Result<T> {
        let timeout = self.options.timeout.and_then(|timeout| timeout.duration());
        let meter = self.progress.begin_pass(label.into(), (0, 1), timeout);
        let memory = self.options.memory.unwrap_or_else(default_memory);
        let budget = Budget::new(timeout, memory.0, Interrupt::default(), meter);
        let threads = self
            .options
            .threads
            .last()
            .map_or_else(Machine::cores, |threads| threads.get());
        let result = self.workers.run(threads, || Ok(work(&budget)));
        self.progress.end_unit();
        result?.map_err(|stop| match stop {
            Stop::Memory { .. } => anyhow!(
                "{label} {stop}, and may use {}: raise --memory, or take a smaller grid",
                bytesize::ByteSize(memory.0)
            ),
            Stop::Timeout => anyhow!("{label} {stop}: raise --timeout"),
            Stop::Interrupted | Stop::Failed(_) => anyhow!("{label}: {stop}"),
        })
    }
}
