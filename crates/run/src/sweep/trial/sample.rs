//! One sample of a trial's time: a batch of fresh passes, whose answers must be those of the first.

use std::{sync::Arc, time::Duration};

use gridsweep_base::{Meter, Result, Stop, sys::process::own_cpu_time};
use gridsweep_solve::{Measurement, Origin, Problem, Question, Value};

use super::state::Trial;
use crate::{
    results::{Record, answering_time},
    sweep::{pass::Pass, progress::Turn, sampling::PassTime, workers::Workers},
};

/// Up to this many queries, every sample keeps each one's time.
const FEW_QUERIES: usize = 4096;
/// These words are in the cause of each fault that a later pass finds.
pub const ASKED_AGAIN: &str = "when it was asked again";

/// The times and answers from the passes of one sample.
struct SamplePasses {
    total: Measurement,
    /// Each query's time, summed over the passes.
    own_times_s: Vec<f64>,
    /// The answers of one pass after another. They are checked afterwards, off the clock.
    values: Vec<Value>,
}

impl Trial<'_> {
    /// Takes and records one sample. Returns its time for a pass, or `None` if the solver is to take no more.
    pub fn take_sample(
        &mut self,
        passes: u32,
        turn: Turn,
        workers: &mut Workers,
    ) -> Result<Option<PassTime>> {
        self.on_workers(workers, |trial| trial.sample_here(passes, turn))
    }

    fn sample_here(&mut self, passes: u32, turn: Turn) -> Result<Option<PassTime>> {
        let problem = self.problem_of(self.classes.iter());
        let meter = self.show_progress(turn);
        let mut batch = SamplePasses {
            total: Measurement::default(),
            own_times_s: vec![0.0; self.unit.problem.queries.len()],
            values: Vec::with_capacity(self.classes.len() * passes as usize),
        };
        let cpu_before = own_cpu_time();
        for _ in 0..passes {
            if let Err(stop) = self.timed_pass(&problem, meter.clone(), &mut batch) {
                self.give_up(stop, batch.values.len())?;
                return Ok(None);
            }
        }
        let mut sample = self.sample_of(batch.total, own_cpu_time() - cpu_before, passes);

        if let Some(fault) = self.first_changed_answer(batch.values) {
            self.record(fault)?;
            return Ok(None);
        }
        if batch.own_times_s.len() <= FEW_QUERIES {
            let mean = |time_s: &f64| (time_s / f64::from(passes)) as f32;
            sample.starts_s = batch.own_times_s.iter().map(mean).collect();
        }
        let time = self.split(sample.time_s, sample.prepare_s);
        self.record(Record::Sample {
            trial: self.id.clone(),
            sample,
        })?;
        Ok(Some(time))
    }

    /// Splits the time of a pass for sampling. A built-in counter or a batch does its real work while it prepares, so
    /// all its time is work.
    pub(super) fn split(&self, time_s: f64, prepare_s: f64) -> PassTime {
        let is_counter = self.result.info.origin == Origin::BuiltIn
            && self.unit.problem.rules.question != Question::Route;
        let work_s = if is_counter {
            time_s
        } else {
            answering_time(time_s, prepare_s)
        };
        PassTime {
            preparation: Duration::from_secs_f64(time_s - work_s),
            work: Duration::from_secs_f64(work_s),
        }
    }

    fn timed_pass(
        &self,
        problem: &Problem,
        meter: Arc<Meter>,
        batch: &mut SamplePasses,
    ) -> Result<(), Stop> {
        let budget = self.budget(meter);
        let mut pass = Pass::prepare(&*self.solver, problem, &budget)?;
        for (class, &query) in self.classes.iter().zip(&problem.queries) {
            let answer = pass.answer(query)?;
            batch.own_times_s[class.leader] += answer.time_s;
            batch.values.push(answer.value);
        }
        batch.total.add(pass.measurement());
        Ok(())
    }

    /// The query of a batch's answer number `index`.
    fn query_of_answer(&self, index: usize) -> usize {
        self.classes[index % self.classes.len()].leader
    }

    /// Handles a stop that came after a batch had given `answers` answers.
    fn give_up(&mut self, stop: Stop, answers: usize) -> Result<()> {
        match stop {
            Stop::Interrupted => Err(stop.into()),
            // The first pass only just kept within the limits. Its answers still stand.
            Stop::Timeout | Stop::Memory { .. } | Stop::Disk(_) => Ok(()),
            _ => {
                let cause = format!("it failed {ASKED_AGAIN}: {stop}");
                self.record(self.fault(self.query_of_answer(answers), cause))
            }
        }
    }

    fn first_changed_answer(&self, values: Vec<Value>) -> Option<Record> {
        for (index, again) in values.into_iter().enumerate() {
            let query = self.query_of_answer(index);
            let first = self.result.answer(query)?;
            if !first.is_repeated_by(&again, &self.result.info) {
                let cause = format!("it gave {again} {ASKED_AGAIN}");
                return Some(self.fault(query, cause));
            }
        }
        None
    }
}
