//! The result of one solver at one thread count on one unit: its answers, why any are missing, and its samples.

use std::collections::{BTreeMap, BTreeSet};

use gridsweep_plan::{Memory, Timeout};
use gridsweep_solve::{Answer, Info, Origin, Question};
use serde::{Deserialize, Serialize};

use super::{
    outcome::{Check, CheckExt, Failure, Outcome, Status},
    saved::{Diagnosis, SavedRoute},
    statistics::median,
};
use crate::units::{UnitHeader, UnitKey};

/// A smaller difference between two times is only the rounding of floats.
const ROUNDING_S: f64 = 1e-12;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrialId {
    pub unit: UnitKey,
    pub solver: String,
    pub threads: usize,
}

/// One timed pass, or the mean of a batch of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub time_s: f64,
    pub prepare_s: f64,
    pub cpu_s: Option<f64>,
    pub peak_bytes: Option<u64>,
    pub batch: u32,
    /// Each query's own time, where queries are few.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub starts_s: Vec<f32>,
    /// Whether the pass was interrupted, so that its time is the sum of its parts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub resumed: bool,
    /// Whether it had no warm-up, and needed one. Its time may be mostly that of a cold start.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_cold: bool,
}

/// Whether solvers are compared by their time per query on a unit, and not by the time of a whole pass.
pub fn has_many_routes(header: &UnitHeader, queries: usize) -> bool {
    header.rules.question == Question::Route && queries > 1
}

/// The time of a pass without its preparation. A batch program cannot tell the two apart, and gets its whole time.
pub fn answering_time(time_s: f64, prepare_s: f64) -> f64 {
    let answering_s = time_s - prepare_s;
    if answering_s > ROUNDING_S {
        answering_s
    } else {
        time_s
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct End {
    /// The failure that applies to all queries that have no outcome.
    pub rest: Option<Failure>,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub timeout: Timeout,
    /// The time limit on each call of an outside program.
    pub call_timeout: Option<Timeout>,
    pub memory: Memory,
    /// Whether the solver could keep on disk what did not fit in memory.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub spills: bool,
    /// A hash of what an outside program was allowed, if that was more than usual.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub access: Option<u64>,
}

/// The records of a trial, gathered.
#[derive(Clone, Debug, PartialEq)]
pub struct TrialResult {
    pub info: Info,
    pub threads: usize,
    /// The session that last worked on the trial.
    pub session: usize,
    /// The outcome of each query. The list may be shorter than the list of queries.
    pub outcomes: Vec<Option<Outcome>>,
    /// The time to prepare when the answers were first found.
    pub prepare_s: f64,
    pub samples: Vec<Sample>,
    /// The session that took each sample.
    pub sample_sessions: Vec<usize>,
    /// The cause of each check that an answer failed by itself, by query.
    pub faults: BTreeMap<usize, String>,
    pub route: Option<SavedRoute>,
    pub diagnosis: Option<Diagnosis>,
    /// The queries that an outside program was asked, in that order.
    pub asked: Vec<usize>,
    pub end: Option<End>,
    /// Whether the solver is a program from a folder, once the run is judged.
    pub is_submission: bool,
    /// Whether it has any [`failures`](Self::failures), once the run is judged. Reports ask this many times.
    pub has_failures: bool,
    /// The check of each query's answer, once the run is judged.
    pub checks: Vec<Check>,
    /// The reason why an answer is suspect, by query, once the run is judged.
    pub remarks: BTreeMap<usize, String>,
    /// The queries on which independent solvers back this trial against a known answer, once the run is judged.
    pub disputed: BTreeSet<usize>,
    /// Whether it is wrong, and only for routes that are too long, once the run is judged.
    pub has_only_long_routes: bool,
}

impl TrialResult {
    pub fn new(info: Info, threads: usize) -> Self {
        Self {
            info,
            threads,
            session: 0,
            outcomes: Vec::new(),
            prepare_s: 0.0,
            samples: Vec::new(),
            sample_sessions: Vec::new(),
            faults: BTreeMap::new(),
            route: None,
            diagnosis: None,
            asked: Vec::new(),
            end: None,
            is_submission: false,
            has_failures: false,
            checks: Vec::new(),
            remarks: BTreeMap::new(),
            disputed: BTreeSet::new(),
            has_only_long_routes: false,
        }
    }

    pub fn id(&self, unit: &UnitKey) -> TrialId {
        TrialId {
            unit: unit.clone(),
            solver: self.info.name.clone(),
            threads: self.threads,
        }
    }

    pub(super) fn is(&self, id: &TrialId) -> bool {
        self.info.name == id.solver && self.threads == id.threads
    }

    pub fn outcome(&self, query: usize) -> Option<&Outcome> {
        self.outcomes.get(query)?.as_ref()
    }

    /// The answer to a query, whether found or copied.
    pub fn answer(&self, query: usize) -> Option<&Answer> {
        match self.outcome(query)? {
            Outcome::Copy(leader) => self.own_answer(*leader),
            _ => self.own_answer(query),
        }
    }

    /// The answer that the solver itself gave, which a copied one is not.
    pub fn own_answer(&self, query: usize) -> Option<&Answer> {
        match self.outcome(query)? {
            Outcome::Solved(solved) => Some(solved),
            _ => None,
        }
    }

    pub fn own_answers(&self) -> impl Iterator<Item = &Answer> {
        (0..self.outcomes.len()).filter_map(|query| self.own_answer(query))
    }

    /// The reason why a query has no answer. `None` if it has one, or if the sweep has not come to it.
    pub fn failure(&self, query: usize) -> Option<&Failure> {
        match self.outcome(query) {
            Some(Outcome::Failed(failure)) => Some(failure),
            Some(_) => None,
            None => self.end.as_ref()?.rest.as_ref(),
        }
    }

    /// The failures of single queries, and then the failure that ended the trial.
    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        let of_queries = self.outcomes.iter().filter_map(|outcome| match outcome {
            Some(Outcome::Failed(failure)) => Some(failure),
            _ => None,
        });
        of_queries.chain(self.end.iter().flat_map(|end| &end.rest))
    }

    fn answered_queries(&self) -> impl Iterator<Item = usize> {
        (0..self.outcomes.len()).filter(|&query| self.answer(query).is_some())
    }

    pub fn has_copies(&self) -> bool {
        let mut outcomes = self.outcomes.iter();
        outcomes.any(|outcome| matches!(outcome, Some(Outcome::Copy(_))))
    }

    pub fn solved(&self) -> usize {
        self.answered_queries().count()
    }

    /// The number of answers that are known to be right.
    pub fn agreed(&self) -> usize {
        let checks = self.checks.iter();
        checks.filter(|&&check| check == Check::Agreed).count()
    }

    /// The worst check among the trial's answers.
    pub fn check(&self) -> Check {
        let checks = self.answered_queries().map(|query| self.checks[query]);
        checks.max().unwrap_or(Check::Unchecked)
    }

    /// Whether the answer to `query` is at fault, rather than the known answer.
    pub fn has_own_fault(&self, query: usize) -> bool {
        self.checks[query].is_fault() && !self.disputed.contains(&query)
    }

    /// Whether the solver was asked `query`, and gave a wrong answer or none.
    pub fn has_failed(&self, query: usize) -> bool {
        let is_unanswered = self
            .failure(query)
            .is_some_and(|failure| failure.status != Status::Skipped);
        is_unanswered || self.has_own_fault(query)
    }

    /// The first query with a wrong answer, or else the first that failed in another way.
    pub fn first_failed(&self) -> Option<usize> {
        let queries = || 0..self.checks.len();
        let wrong = queries().find(|&query| self.has_own_fault(query));
        wrong.or_else(|| queries().find(|&query| self.has_failed(query)))
    }

    /// Whether the answer to `query` may be shown as the right one. Built-in solvers are the reference, and any other
    /// needs a check.
    pub fn is_trusted(&self, query: usize) -> bool {
        let is_checked = self.info.origin == Origin::BuiltIn || self.checks[query] == Check::Agreed;
        is_checked && !self.remarks.contains_key(&query)
    }

    /// Whether the trial is ranked, and has no external solver's answer that nothing checked.
    pub fn can_win(&self) -> bool {
        let is_checked =
            self.info.origin == Origin::BuiltIn || !self.checks.contains(&Check::Unchecked);
        is_checked && self.ranked_time().is_some()
    }

    pub fn pass_times(&self) -> Vec<f64> {
        self.samples.iter().map(|sample| sample.time_s).collect()
    }

    /// Whether some answer is at fault, and not merely disputed.
    pub fn is_faulty(&self) -> bool {
        self.remarks.keys().any(|&query| self.has_own_fault(query))
    }

    /// The median time of a pass, if the trial answered every query and none wrongly. Only such times are ranked.
    pub fn ranked_time(&self) -> Option<f64> {
        if self.is_faulty() || self.has_failures {
            return None;
        }
        median(self.pass_times())
    }

    /// The ranked time, or that of a trial whose routes are too long. That wins nothing, and is still worth knowing.
    pub fn shown_time(&self) -> Option<f64> {
        if self.has_only_long_routes && !self.has_failures {
            return median(self.pass_times());
        }
        self.ranked_time()
    }

    /// Each sample's time per query, without preparation. A trial has samples only if it answered every query.
    pub fn query_times(&self) -> Vec<f64> {
        let queries = self.outcomes.len().max(1) as f64;
        self.samples
            .iter()
            .map(|sample| answering_time(sample.time_s, sample.prepare_s) / queries)
            .collect()
    }

    pub fn median_of(&self, measure: impl Fn(&Sample) -> Option<f64>) -> Option<f64> {
        median(self.samples.iter().filter_map(measure).collect())
    }

    /// A query's own time: the median, where samples time each start. A copied answer has none.
    pub fn own_time(&self, query: usize) -> Option<f64> {
        let first = self.own_answer(query)?.time_s;
        let sampled = self.median_of(|sample| Some(f64::from(*sample.starts_s.get(query)?)));
        Some(sampled.unwrap_or(first))
    }

    /// Each solved query's share of the work done once for all.
    pub fn shared_time(&self) -> f64 {
        self.preparation() / self.own_answers().count().max(1) as f64
    }

    /// The time of the work done once for all.
    pub fn preparation(&self) -> f64 {
        let sampled = self.median_of(|sample| Some(sample.prepare_s));
        sampled.unwrap_or(self.prepare_s)
    }

    pub fn peak_bytes(&self) -> Option<u64> {
        let peaks = self.samples.iter().filter_map(|sample| sample.peak_bytes);
        peaks.max()
    }
}
