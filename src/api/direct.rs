//! Answers from one solver, with no timing and no run folder, for `count` and `solve`.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use anyhow::{Error, Result, anyhow};
use bytesize::ByteSize;

use crate::{
    grid::Square,
    plan::{Memory, Options, Plan, SolverChoice, Timeout, usage_error},
    solve::{self, Budget, Interrupt, Query, Question, Solver, Stop, Trace, Unsupported, Value},
    sweep::{Pass, Progress, Roster, Turn, Workers, answer_all},
    units::{ContentsCache, Unit, UnitList, list_units},
};

pub struct Direct {
    pub units: UnitList,
    pub progress: Progress,
    options: Options,
    roster: Roster,
    workers: Mutex<Workers>,
}

/// An answer, with how it was found.
pub struct Traced {
    pub value: Value,
    /// `None` from a solver that does not trace.
    pub trace: Option<Trace>,
}

impl Direct {
    pub fn new(
        mut plan: Plan,
        custom_solvers: &[Arc<dyn Solver>],
        cache: Option<&mut ContentsCache>,
    ) -> Result<Self> {
        match plan.settings.solvers[..] {
            [] => plan.settings.solvers.push(SolverChoice::Auto),
            [SolverChoice::All | SolverChoice::None] | [_, _, ..] => {
                usage_error!("this command takes one --solver: `gridsweep sweep` compares several")
            }
            [_] => {}
        }
        if plan.options.symmetry {
            let warning =
                "--symmetry has no effect outside a sweep: it is always used where it pays";
            plan.warnings.push(warning.into());
        }
        if plan.options.threads.len() > 1 {
            let warning = "only the most of --threads is used: `gridsweep sweep` times each";
            plan.warnings.push(warning.into());
        }
        let plan = plan.over(Plan::default())?;
        Ok(Self {
            roster: Roster::new(&plan, custom_solvers)?,
            units: list_units(&plan, cache)?,
            progress: Progress::default(),
            options: plan.options,
            workers: Mutex::default(),
        })
    }

    pub fn solver_for(&self, unit: &Unit) -> Result<Arc<dyn Solver>> {
        let solver = self.roster.solvers_for(unit).swap_remove(0);
        if let Err(Unsupported(reason)) = solver.fits(&unit.problem) {
            usage_error!(
                "{} does not fit {} ({reason}): leave --solver out",
                solver.info().name,
                unit.header.instance
            );
        }
        Ok(solver)
    }

    /// Says so if `--threads` was given to a solver that has no use for it.
    pub fn idle_threads(&self, solver: &dyn Solver) -> Option<String> {
        let info = solver.info();
        let is_idle = !info.parallel && self.options.threads.iter().any(|count| count.get() > 1);
        is_idle.then(|| {
            format!(
                "--threads has no effect on {}, which is sequential",
                info.name
            )
        })
    }

    /// Unlike a sweep, this has no time limit unless one is given.
    pub fn timeout(&self) -> Option<Duration> {
        self.options.timeout.and_then(Timeout::duration)
    }

    /// The answer to each query.
    pub fn values(
        &self,
        solver: &dyn Solver,
        unit: &Unit,
        timeout: Option<Duration>,
    ) -> Result<Vec<Value>> {
        let problem = &unit.problem;
        self.within_limits(unit, timeout, |budget| {
            let values = answer_all(solver, problem, budget)?;
            match values
                .iter()
                .find_map(|value| value.fault(problem.question))
            {
                Some(fault) => Err(Stop::Failed(fault)),
                None => Ok(values),
            }
        })
    }

    pub fn traces(&self, solver: &dyn Solver, unit: &Unit) -> Result<Vec<Traced>> {
        let problem = &unit.problem;
        self.within_limits(unit, self.timeout(), |budget| {
            let mut pass = Pass::prepare(solver, problem, budget)?;
            let mut traces = Vec::new();
            for &query in &problem.queries {
                traces.push(Traced {
                    value: ask(&mut pass, query, problem.question)?,
                    trace: pass.trace(query, budget)?,
                });
            }
            Ok(traces)
        })
    }

    pub fn edge_order(&self, unit: &Unit) -> Result<Vec<[Square; 2]>> {
        self.within_limits(unit, self.timeout(), |budget| {
            solve::edge_order(&unit.problem, budget)
        })
    }

    /// Does `work` on the workers, with the plan's limits and a progress bar.
    pub fn within_limits<T: Send>(
        &self,
        unit: &Unit,
        timeout: Option<Duration>,
        work: impl FnOnce(&Budget) -> Result<T, Stop> + Send,
    ) -> Result<T> {
        let label = unit.label();
        let memory = self.options.memory();
        let meter = self
            .progress
            .begin_pass(label.clone(), Turn::last_of(1), timeout);
        let budget =
            Budget::new(timeout, memory.0, Interrupt::default(), meter).less(unit.own_bytes());
        let threads = self.roster.threads.last().copied().unwrap_or(1);

        let mut workers = self.workers.lock().unwrap_or_else(PoisonError::into_inner);
        let result = workers.run(threads, || work(&budget));
        self.progress.end_unit();
        result?.map_err(|stop| explain(stop, &label, memory))
    }
}

fn ask(pass: &mut Pass, query: Query, question: Question) -> Result<Value, Stop> {
    let value = pass.answer(query)?.value;
    match value.fault(question) {
        Some(fault) => Err(Stop::Failed(fault)),
        None => Ok(value),
    }
}

fn explain(stop: Stop, label: &str, memory: Memory) -> Error {
    match stop {
        Stop::Memory { .. } => anyhow!(
            "{label} {stop}, and may use {}: raise --memory, or take a smaller grid",
            ByteSize(memory.0)
        ),
        Stop::Timeout => anyhow!("{label} {stop}: raise --timeout"),
        Stop::Interrupted | Stop::Failed(_) => anyhow!("{label}: {stop}"),
    }
}
