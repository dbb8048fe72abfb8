//! One sample of a trial's time: a batch of fresh passes, whose answers must be those of the first.

use std::{sync::Arc, time::Duration};

use gridsweep_base::{Meter, Result, Stop, sys::process::own_cpu_time};
use gridsweep_solve::{Measurement, Origin, Problem, Question, Value};

use super::state::Trial;
use crate::{
    results::{Record, answering_time},
    sweep::{
        classes::QueryClass, pass::Pass, progress::Turn, sampling::PassTime, workers::Workers,
    },
};

/// Up to this many queries, a sample keeps each one's time.
const FEW_QUERIES: usize = 4096;
/// Later samples do not, so that thousands of rounds make no huge journal.
const SAMPLES_WITH_QUERY_TIMES: usize = 50;
/// These words are in the cause of each fault that a later pass finds.
pub const ASKED_AGAIN: &str = "when it was asked again";

/// The times and answers from the passes of one sample.
pub(super) struct SamplePasses {
    pub total: Measurement,
    /// The processor time of this process during the passes.
    pub cpu: Duration,
    /// Each query's time, summed over the passes.
    own_times_s: Vec<f64>,
    /// The answers of one pass after another. They are checked afterwards, off the clock.
    values: Vec<Value>,
}

impl SamplePasses {
    pub fn new(trial: &Trial, passes: u32) -> Self {
        Self {
            total: Measurement::default(),
            cpu: Duration::ZERO,
            own_times_s: vec![0.0; trial.unit.problem.queries.len()],
            values: Vec::with_capacity(trial.classes.len() * passes as usize),
        }
    }

    pub fn answers(&self) -> usize {
        self.values.len()
    }

    pub fn answer(
        &mut self,
        trial: &Trial,
        class: &QueryClass,
        pass: &mut Pass,
    ) -> Result<(), Stop> {
        let answer = pass.answer(trial.unit.problem.queries[class.leader])?;
        self.own_times_s[class.leader] += answer.time_s;
        self.values.push(answer.value);
        Ok(())
    }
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
        let mut batch = SamplePasses::new(self, passes);
        let cpu_before = own_cpu_time();
        let ending =
            (0..passes).try_for_each(|_| self.timed_pass(&problem, meter.clone(), &mut batch));
        batch.cpu = own_cpu_time() - cpu_before;
        self.record_sample(batch, passes, ending)
    }

    /// Records the passes as a sample, unless their `ending` was a stop or an answer changed.
    pub(super) fn record_sample(
        &mut self,
        batch: SamplePasses,
        passes: u32,
        ending: Result<(), Stop>,
    ) -> Result<Option<PassTime>> {
        if let Err(stop) = ending {
            self.give_up(stop, batch.answers())?;
            return Ok(None);
        }
        let mut sample = self.sample_of(batch.total, batch.cpu, passes);

        if let Some(fault) = self.first_changed_answer(batch.values) {
            self.record(fault)?;
            return Ok(None);
        }
        if batch.own_times_s.len() <= FEW_QUERIES
            && self.result.samples.len() < SAMPLES_WITH_QUERY_TIMES
        {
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
        for class in self.classes {
            batch.answer(self, class, &mut pass)?;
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
