//! The pass that finds a trial's answers. It writes them as they come, so that an interrupted sweep keeps them.

use std::{mem, time::Duration};

use gridsweep_base::{Budget, Result, Stop, sys::process::own_cpu_time};
use gridsweep_solve::{Answer, Extras, Origin, Question, Unsupported};

use super::{routes, state::Trial};
use crate::{
    results::{Failure, Outcome, Record, Status},
    sweep::{
        classes::QueryClass,
        pass::{Pass, failure_for},
        progress::Turn,
        resume,
        sampling::{FirstPass, SamplingState},
        workers::Workers,
    },
};

/// Answers are written once they have cost this much solving time, or once enough of them are waiting.
const LONGEST_WAIT: Duration = Duration::from_millis(100);
const MAX_WAITING: usize = 4096;
const MAX_WAITING_BYTES: u64 = 1 << 20;
/// A pass keeps the end of standard error for this many of its failures.
const MAX_KEPT_STDERRS: usize = 20;

impl Trial<'_> {
    /// Finds the answers that the trial lacks. Returns its samples so far, if it is to take more; else it has ended.
    pub fn find_answers(
        &mut self,
        turn: Turn,
        workers: &mut Workers,
    ) -> Result<Option<SamplingState>> {
        let mut state = None;
        if !resume::is_settled(&self.result, self.limits, self.runner.policy()) {
            state = self.run_unsettled(turn, workers)?;
        }
        // A timeout spares a solver the larger boards of a range, but a submission has marks to earn there.
        if self
            .result
            .failures()
            .any(|failure| failure.status == Status::Timeout)
            && !self.runner.is_submission(&self.result.info)
        {
            self.runner.range_timeouts.add(self.unit, &self.id);
        }
        Ok(state)
    }

    fn run_unsettled(
        &mut self,
        turn: Turn,
        workers: &mut Workers,
    ) -> Result<Option<SamplingState>> {
        let mut missing = Vec::new();
        for class in self.classes {
            if resume::is_missing(&self.result, class.leader, self.limits) {
                missing.push(class);
            }
        }
        self.begin()?;
        let failure = if let Err(Unsupported(reason)) = self.solver.fits(&self.unit.problem) {
            Some(Failure::new(Status::Skipped, reason))
        } else if missing.is_empty() {
            None
        } else if let Some(seconds) = self.hopeless_estimate {
            let (time, name) = (rough_time(seconds), &self.result.info.family);
            let note = format!(
                "it would need {time}: raise --timeout, or try it with --solver all,{name}"
            );
            Some(Failure::new(Status::Skipped, note))
        } else if let Some(size) = self
            .runner
            .range_timeouts
            .smaller_board(self.unit, &self.id)
        {
            Some(Failure::new(
                Status::Skipped,
                format!("it timed out on {size}"),
            ))
        } else {
            self.on_workers(workers, |trial| trial.first_pass(&missing, turn))?
        };

        // Only a pass that answers everything is worth timing.
        if failure.is_none()
            && let Some(time_s) = self.first_pass_time()
        {
            let samples = self.result.samples.iter();
            let earlier =
                Vec::from_iter(samples.map(|sample| self.split(sample.time_s, sample.prepare_s)));
            let first_pass = self.split(time_s, self.result.prepare_s);
            return Ok(Some(SamplingState::so_far(&earlier, first_pass)));
        }
        self.end(failure)?;
        Ok(None)
    }

    /// Returns the failure that stopped the pass before the last query, if any.
    fn first_pass(&mut self, missing: &[&QueryClass], turn: Turn) -> Result<Option<Failure>> {
        let problem = self.problem_of(missing.iter().copied());
        let solver = self.solver.clone();
        let budget = self.budget(self.show_progress(turn));
        let cpu_before = own_cpu_time();
        let mut pass = match Pass::prepare(&*solver, &problem, &budget) {
            Ok(pass) => pass,
            Err(stop) => return failure_for(stop, &budget, self.limits).map(Some),
        };
        if let Some(stop) = self.answer_each(missing, &mut pass, &budget)? {
            return failure_for(stop, &budget, self.limits).map(Some);
        }
        let cpu = own_cpu_time() - cpu_before - pass.cpu_while_paused();

        self.keep_as_sample(&pass, cpu, missing)?;
        if problem.rules.question == Question::Route && !problem.wants_routes {
            routes::walk_some(self, &mut pass, missing)?;
        }
        Ok(None)
    }

    /// Answers the queries in turn. Returns the reason for stopping early, if any.
    fn answer_each(
        &mut self,
        missing: &[&QueryClass],
        pass: &mut Pass,
        budget: &Budget,
    ) -> Result<Option<Stop>> {
        let problem = &self.unit.problem;
        let mut unwritten = Unwritten::default();
        let mut stopped = None;
        let mut failures = 0;
        let drawn = routes::drawn_query(self, missing);
        for class in missing {
            match pass.answer(problem.queries[class.leader]) {
                Ok(mut answer) => {
                    if let Some(extras) = answer.extras.take() {
                        let check = || self.check_extras(class.leader, *extras, &mut answer, drawn);
                        unwritten.findings.extend(pass.paused(check));
                    }
                    self.runner.count_kept(&answer);
                    unwritten.add_answer(class, answer);
                }
                // A program is started afresh after it fails, so one failure says nothing about the next query. Nor
                // does an exception that a custom solver has caught.
                Err(stop)
                    if (self.result.info.origin == Origin::Program
                        || matches!(stop, Stop::Crashed { .. }))
                        && budget.check().is_ok() =>
                {
                    let mut failure = failure_for(stop, budget, self.limits)?;
                    failures += 1;
                    if failures > MAX_KEPT_STDERRS {
                        failure.stderr = failure.stderr.and(Some(String::new()));
                    }
                    unwritten.add_failure(class, failure);
                }
                Err(stop) => {
                    stopped = Some(stop);
                    break;
                }
            }
            if unwritten.is_due() {
                self.write(&mut unwritten, pass)?;
            }
        }
        if !unwritten.outcomes.is_empty() {
            self.write(&mut unwritten, pass)?;
        }
        Ok(stopped)
    }

    /// Walks the route that came with an answer now, since a pass's routes are too many to keep.
    fn check_extras(
        &mut self,
        query: usize,
        extras: Extras,
        answer: &mut Answer,
        drawn: usize,
    ) -> Vec<Record> {
        let mut records = Vec::new();
        if let Some(trace) = extras.trace {
            records = routes::walk(self, query, trace, answer, query == drawn);
        }
        if let Some(fault) = extras.fault {
            records.push(self.fault(query, fault.to_string()));
        }
        records
    }

    fn write(&mut self, unwritten: &mut Unwritten, pass: &mut Pass) -> Result<()> {
        let answers = Record::Answers {
            trial: self.id.clone(),
            prepare_s: pass.measurement().prepare.as_secs_f64(),
            outcomes: unwritten.take(),
        };
        pass.paused(|| {
            // A fault goes first, so that no crash can leave its answer standing as right.
            for record in unwritten.findings.drain(..) {
                self.record(record)?;
            }
            self.record(answers)
        })
    }

    /// Records the first pass as a sample, unless it is only the warm-up.
    fn keep_as_sample(&mut self, pass: &Pass, cpu: Duration, asked: &[&QueryClass]) -> Result<()> {
        let Some(time_s) = self.first_pass_time() else {
            return Ok(());
        };
        // A class is marked and not raced, so its programs are not run twice for the sake of their times.
        let info = &self.result.info;
        let may_start_cold = info.origin != Origin::BuiltIn;
        let time = self.split(time_s, self.result.prepare_s);
        let policy = self.runner.policy();
        let is_submission = self.runner.is_submission(info);
        let first_pass = match policy.first_pass_use(time, may_start_cold && !is_submission) {
            FirstPass::Sample if is_submission => FirstPass::ColdSample,
            first_pass => first_pass,
        };
        if first_pass == FirstPass::WarmUp || !self.result.samples.is_empty() {
            return Ok(());
        }
        let mut sample = self.sample_of(pass.measurement(), cpu, 1);
        sample.time_s = time_s;
        sample.is_cold = first_pass == FirstPass::ColdSample;
        if asked.len() < self.classes.len() {
            // Earlier sessions found some of the answers, and kept no processor time for them.
            sample.resumed = true;
            sample.cpu_s = None;
        }
        self.record(Record::Sample {
            trial: self.id.clone(),
            sample,
        })
    }

    /// The time that the trial's answers took when they were first found, if it has them all.
    fn first_pass_time(&self) -> Option<f64> {
        if self.classes.is_empty() {
            return None;
        }
        let mut time_s = self.result.prepare_s;
        for class in self.classes {
            time_s += self.result.answer(class.leader)?.time_s;
        }
        Some(time_s)
    }
}

/// An estimate in the largest unit that it fills twice.
fn rough_time(seconds: f64) -> String {
    const YEAR_S: f64 = 365.0 * 86_400.0;
    if seconds > 1000.0 * YEAR_S {
        return "over a thousand years".into();
    }
    let units = [
        ("years", YEAR_S),
        ("days", 86_400.0),
        ("hours", 3600.0),
        ("minutes", 60.0),
        ("s", 1.0),
    ];
    let fitting = units.into_iter().find(|&(_, size)| seconds >= 2.0 * size);
    let (unit, size) = fitting.unwrap_or(("ms", 1e-3));
    format!("about {:.0} {unit}", seconds / size)
}

/// Outcomes that are not in the journal yet. Quick ones are gathered, since a write takes longer than they do.
#[derive(Default)]
struct Unwritten {
    outcomes: Vec<(usize, Outcome)>,
    /// The records that came from checking the outcomes' routes.
    findings: Vec<Record>,
    /// The time that it took to find the outcomes.
    time: Duration,
    /// The memory of the large answers, which writing them takes again.
    bytes: u64,
    /// Whether a query was slow or failed. The next may take for ever, so from then on outcomes are written at once.
    is_urgent: bool,
}

impl Unwritten {
    fn add_answer(&mut self, class: &QueryClass, answer: Answer) {
        let time = Duration::from_secs_f64(answer.time_s);
        self.bytes += answer.excess_bytes();
        self.outcomes.push((class.leader, Outcome::Solved(answer)));
        for &copy in &class.copies {
            self.outcomes.push((copy, Outcome::Copy(class.leader)));
        }
        self.time += time;
        self.is_urgent |= time > LONGEST_WAIT;
    }

    fn add_failure(&mut self, class: &QueryClass, failure: Failure) {
        self.outcomes.push((class.leader, Outcome::Failed(failure)));
        self.is_urgent = true;
    }

    fn is_due(&self) -> bool {
        self.is_urgent
            || self.time > LONGEST_WAIT
            || self.outcomes.len() >= MAX_WAITING
            || self.bytes > MAX_WAITING_BYTES
    }

    fn take(&mut self) -> Vec<(usize, Outcome)> {
        self.time = Duration::ZERO;
        self.bytes = 0;
        mem::take(&mut self.outcomes)
    }
}
