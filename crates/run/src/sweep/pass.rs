//! The stopwatch: one `prepare` and its answers, timed, with a solver's panic turned into an error.

use std::{
    any::Any,
    panic::{AssertUnwindSafe, catch_unwind},
    time::{Duration, Instant},
};

use gridsweep_base::{Budget, Lease, Result, Stop, sys::process::own_cpu_time};
use gridsweep_solve::{
    Answer, Fault, Measurement, Prepared, Problem, Query, Solver, Trace, ValueExt,
};

use crate::results::{Failure, Limits, Status};

pub struct Pass<'p> {
    prepared: Box<dyn Prepared + 'p>,
    budget: &'p Budget,
    problem: &'p Problem,
    asked: usize,
    /// The time of the last answer. One reading of the clock ends an answer and begins the next.
    lap: Instant,
    prepare_time: Duration,
    answering_time: Duration,
    /// The sum of the measurements that came with answers.
    reported: Option<Measurement>,
    cpu_while_paused: Duration,
    /// The memory of the answers so far, which the caller keeps.
    answers: Lease,
}

impl<'p> Pass<'p> {
    pub fn prepare(
        solver: &'p dyn Solver,
        problem: &'p Problem,
        budget: &'p Budget,
    ) -> Result<Self, Stop> {
        budget.meter().begin_pass(problem.queries.len());
        let began = Instant::now();
        let prepared = call_solver(budget, || solver.prepare(problem, budget))?;
        let lap = Instant::now();
        Ok(Self {
            prepared,
            budget,
            problem,
            asked: 0,
            lap,
            prepare_time: lap - began,
            answering_time: Duration::ZERO,
            reported: None,
            cpu_while_paused: Duration::ZERO,
            answers: budget.reserve(0)?,
        })
    }

    /// Answers a query, and puts the time that it took in the answer.
    pub fn answer(&mut self, query: Query) -> Result<Answer, Stop> {
        let began = self.lap;
        self.budget.check_at(began)?;
        self.budget.meter().begin_answer(self.asked);
        self.asked += 1;
        let answer = call_solver(self.budget, || self.answer_as_asked(query));
        self.lap = Instant::now();

        let mut answer = answer?;
        if let bytes @ 1.. = answer.excess_bytes() {
            self.answers.grow(bytes)?;
        }
        let time = match answer.extras.as_ref().and_then(|extras| extras.measurement) {
            Some(measurement) => {
                self.reported.get_or_insert_default().add(measurement);
                measurement.time - measurement.prepare
            }
            None => self.prepared.own_time().unwrap_or(self.lap - began),
        };
        self.answering_time += time;
        answer.time_s = time.as_secs_f64();
        answer.value.adapt_to(self.problem.rules.question);
        Ok(answer)
    }

    /// A solver that does not put its route in its answer must search again for it.
    fn answer_as_asked(&mut self, query: Query) -> Result<Answer, Stop> {
        let mut answer = self.prepared.answer(query, self.budget)?;
        if self.problem.wants_routes && answer.value.length().is_some() && !answer.has_trace() {
            match self.prepared.trace(query, self.budget)? {
                Some(trace) => answer.extras().trace = Some(trace),
                None => answer.extras().fault = Some(Fault::RouteMissing),
            }
        }
        Ok(answer)
    }

    /// The cost of the pass so far. If the solver measures itself, the overhead of calling it does not count.
    pub fn measurement(&self) -> Measurement {
        self.reported.unwrap_or(Measurement {
            time: self.prepare_time + self.answering_time,
            prepare: self.prepare_time,
            cpu: None,
            peak_bytes: self.budget.peak_bytes(),
        })
    }

    /// Does `work` between two answers, and leaves it out of both.
    pub fn paused<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let cpu_before = own_cpu_time();
        let result = work();
        self.cpu_while_paused += own_cpu_time() - cpu_before;
        self.lap = Instant::now();
        result
    }

    /// Starts the clock afresh, after other solvers have had their turns.
    pub fn resume(&mut self) {
        self.lap = Instant::now();
    }

    pub fn cpu_while_paused(&self) -> Duration {
        self.cpu_while_paused
    }

    /// Traces a query's route. Tracing is not timed, so it has a budget of its own.
    pub fn trace(&mut self, query: Query, budget: &Budget) -> Result<Option<Trace>, Stop> {
        call_solver(budget, || self.prepared.trace(query, budget))
    }
}

/// The failure that the rows show for a stop. An interrupt is not a result, so it ends the sweep.
pub fn failure_for(stop: Stop, budget: &Budget, limits: Limits) -> Result<Failure> {
    match stop {
        Stop::Interrupted => Err(stop.into()),
        Stop::Timeout => {
            let limit = match limits.call_timeout {
                Some(timeout) if budget.check().is_ok() => {
                    format!("--program-timeout {timeout}")
                }
                _ => format!("--timeout {}", limits.timeout),
            };
            let note = format!("{} within {limit}", budget.meter().awaited());
            Ok(Failure::new(Status::Timeout, note))
        }
        Stop::Memory { .. } => {
            let mut note = format!("{} (--memory)", budget.out_of_memory_message(&stop));
            if let Some(advice) = budget.spill_advice() {
                note += &format!(": {advice}");
            }
            Ok(Failure::new(Status::Memory, note))
        }
        Stop::Disk(cause) => Ok(Failure::new(Status::Memory, cause)),
        Stop::Crashed { cause, stderr } => Ok(Failure {
            stderr: Some(stderr),
            ..Failure::new(Status::Error, cause)
        }),
        _ => Ok(Failure::new(Status::Error, stop.to_string())),
    }
}

/// A panic becomes an error. A failure during an interrupt is not the solver's, as Ctrl-C also kills a process that
/// is just being started.
fn call_solver<T>(budget: &Budget, call: impl FnOnce() -> Result<T, Stop>) -> Result<T, Stop> {
    let result = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let message = message_of(&*panic);
        Err(Stop::Failed(format!("the solver panicked: {message}")))
    });
    if result.is_err() && budget.check() == Err(Stop::Interrupted) {
        return Err(Stop::Interrupted);
    }
    result
}

fn message_of(panic: &dyn Any) -> &str {
    if let Some(formatted) = panic.downcast_ref::<String>() {
        return formatted;
    }
    panic.downcast_ref::<&str>().unwrap_or(&"no message")
}
