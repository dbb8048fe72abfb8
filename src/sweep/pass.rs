//! The stopwatch: one `prepare` and its answers, timed, with a solver's panic turned into an error.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::{Duration, Instant},
};

use rustix::time::{ClockId, clock_gettime};

use crate::solve::{Answer, Budget, Origin, Prepared, Problem, Query, Solver, Stop, Trace};

pub struct Pass<'p> {
    prepared: Box<dyn Prepared + 'p>,
    budget: &'p Budget,
    answered: usize,
    /// When the last answer came. One reading of the clock ends an answer and begins the next.
    lap: Instant,
    pub prepare_time: Duration,
}

impl<'p> Pass<'p> {
    pub fn prepare(
        solver: &'p dyn Solver,
        problem: &'p Problem,
        budget: &'p Budget,
        origin: Origin,
    ) -> Result<Self, Stop> {
        budget.meter().begin_pass(problem.queries.len());
        let began = Instant::now();
        let prepared = guarded(|| solver.prepare(problem, budget))?;
        let lap = Instant::now();
        // What we do to call a program is not its work.
        let prepare_time = if origin == Origin::Program {
            Duration::ZERO
        } else {
            lap - began
        };
        Ok(Self {
            prepared,
            budget,
            answered: 0,
            lap,
            prepare_time,
        })
    }

    pub fn answer(&mut self, query: Query) -> Result<(Answer, Duration), Stop> {
        self.budget.check_at(self.lap)?;
        self.budget.meter().begin_answer(self.answered);
        self.answered += 1;
        let answer = guarded(|| self.prepared.answer(query, self.budget));
        let began = std::mem::replace(&mut self.lap, Instant::now());
        Ok((
            answer?,
            self.prepared.own_time().unwrap_or(self.lap - began),
        ))
    }

    /// Leaves the time since the last answer out of the next.
    pub fn restart_clock(&mut self) {
        self.lap = Instant::now();
    }

    pub fn trace(&mut self, query: Query, budget: &Budget) -> Result<Option<Trace>, Stop> {
        guarded(|| self.prepared.trace(query, budget))
    }
}

fn guarded<T>(call: impl FnOnce() -> Result<T, Stop>) -> Result<T, Stop> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Err(Stop::Failed(format!(
            "the solver panicked: {}",
            message.unwrap_or("no message")
        )))
    })
}

/// The processor time of all this process's threads so far.
pub fn process_cpu() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime)
        .try_into()
        .unwrap_or_default()
}
