//! One solver's work on one unit: its answers, why any are missing, and the statistics of its samples.

use std::collections::BTreeMap;

use super::{Check, End, Halt, Outcome, Sample, SavedRoute, Solved, TrialId, statistics::median};
use crate::solve::Info;

/// What one solver at one thread count did on one unit.
#[derive(Clone, Debug)]
pub struct TrialResult {
    pub info: Info,
    pub threads: usize,
    /// The session that last worked on it.
    pub session: usize,
    /// By query. It may be shorter than the queries.
    pub outcomes: Vec<Option<Outcome>>,
    /// The time to prepare when the answers were first found.
    pub prepare_s: f64,
    /// Each with the session that took it.
    pub samples: Vec<(usize, Sample)>,
    pub faults: BTreeMap<usize, String>,
    pub route: Option<SavedRoute>,
    pub end: Option<End>,
    /// By query, once the run is judged.
    pub checks: Vec<Check>,
    /// What is amiss with an answer, by query.
    pub remarks: BTreeMap<usize, String>,
}

impl TrialResult {
    pub(super) fn new(info: Info, threads: usize, session: usize) -> Self {
        Self {
            info,
            threads,
            session,
            outcomes: Vec::new(),
            prepare_s: 0.0,
            samples: Vec::new(),
            faults: BTreeMap::new(),
            route: None,
            end: None,
            checks: Vec::new(),
            remarks: BTreeMap::new(),
        }
    }

    pub(super) fn is(&self, id: &TrialId) -> bool {
        self.info.name == id.solver && self.threads == id.threads
    }

    pub fn outcome(&self, query: usize) -> Option<&Outcome> {
        self.outcomes.get(query)?.as_ref()
    }

    /// Its answer, whether found or copied.
    pub fn answer(&self, query: usize) -> Option<&Solved> {
        let source = if let Outcome::Copy(leader) = self.outcome(query)? {
            *leader
        } else {
            query
        };
        if let Outcome::Solved(solved) = self.outcome(source)? {
            Some(solved)
        } else {
            None
        }
    }

    /// Why a query has no answer. `None` if it has one, or if the sweep has not come to it.
    pub fn halt(&self, query: usize) -> Option<&Halt> {
        match self.outcome(query) {
            Some(Outcome::Halted(halt)) => Some(halt),
            Some(_) => None,
            None => self.end.as_ref()?.rest.as_ref(),
        }
    }

    pub fn halts(&self) -> impl Iterator<Item = &Halt> {
        let own = self.outcomes.iter().filter_map(|outcome| {
            if let Some(Outcome::Halted(halt)) = outcome {
                Some(halt)
            } else {
                None
            }
        });
        own.chain(self.end.iter().flat_map(|end| &end.rest))
    }

    pub fn solved(&self) -> usize {
        (0..self.outcomes.len())
            .filter(|&query| self.answer(query).is_some())
            .count()
    }

    /// The worst check of its answers.
    pub fn check(&self) -> Check {
        let answered = self
            .checks
            .iter()
            .enumerate()
            .filter(|&(query, _)| self.answer(query).is_some());
        answered
            .map(|(_, &check)| check)
            .max()
            .unwrap_or(Check::Unchecked)
    }

    pub fn pass_times(&self) -> Vec<f64> {
        self.samples
            .iter()
            .map(|(_, sample)| sample.time_s)
            .collect()
    }

    /// The median pass, if it answered every query and none wrongly. Only such times are ever ranked.
    pub fn ranked_time(&self) -> Option<f64> {
        median(self.pass_times())
            .filter(|_| !self.check().is_fault() && self.halts().next().is_none())
    }

    pub fn median_of(&self, measure: impl Fn(&Sample) -> Option<f64>) -> Option<f64> {
        median(
            self.samples
                .iter()
                .filter_map(|(_, sample)| measure(sample))
                .collect(),
        )
    }

    /// A query's own time: the median, where samples time each start.
    pub fn own_time(&self, query: usize) -> Option<f64> {
        let Outcome::Solved(solved) = self.outcome(query)? else {
            return None;
        };
        Some(
            self.median_of(|sample| sample.starts_s.get(query).map(|&time| time.into()))
                .unwrap_or(solved.time_s),
        )
    }

    /// Each solved query's share of the work done once for all.
    pub fn shared_time(&self) -> f64 {
        let solved = self
            .outcomes
            .iter()
            .filter(|outcome| matches!(outcome, Some(Outcome::Solved(_))))
            .count();
        self.median_of(|sample| Some(sample.prepare_s))
            .unwrap_or(self.prepare_s)
            / solved.max(1) as f64
    }

    pub fn peak_bytes(&self) -> Option<u64> {
        self.samples
            .iter()
            .filter_map(|(_, sample)| sample.peak_bytes)
            .max()
    }
}
