//! The figure by which solvers are ranked, tabulated, drawn and compared. Less is always better.

use std::collections::BTreeSet;

use gridsweep_base::{Result, usage_error};
use gridsweep_run::results::{
    Run, TrialResult, UnitResult,
    estimate::common_rounds,
    has_many_routes,
    statistics::{mean, median},
};

use super::{
    quantity::Quantity,
    ratio::{Noise, PairedSamples},
    words::{self, printable},
};

/// Caches, page faults and waking threads shift a pass by about this much between processes, however short it is.
const PASS_SHIFT_S: f64 = 300e-6;
/// The queries of a pass follow its preparation, which has paid for most of that.
const QUERIES_SHIFT_S: f64 = 30e-6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Measure {
    Pass,
    Query,
    Prepare,
    Nodes,
    Memory,
    /// A number that a piped program prints as `NAME=VALUE`.
    Metric(String),
}

impl Measure {
    pub fn named(name: &str) -> Self {
        match name {
            "pass" => Measure::Pass,
            "query" => Measure::Query,
            "prepare" => Measure::Prepare,
            "nodes" => Measure::Nodes,
            "memory" => Measure::Memory,
            metric => Measure::Metric(metric.into()),
        }
    }

    /// Refuses the name of a metric that no solver of the runs gave as a number.
    pub fn check(&self, runs: &[&Run]) -> Result<()> {
        let Measure::Metric(name) = self else {
            return Ok(());
        };
        let mut metrics = BTreeSet::new();
        for (_, trial) in runs.iter().flat_map(|run| run.trials()) {
            for (name, value) in trial.own_answers().flat_map(|answer| &answer.metrics) {
                if number(value).is_some() {
                    metrics.insert(name.as_str());
                }
            }
        }
        if !metrics.contains(name.as_str()) {
            let names = Vec::from_iter(
                ["pass", "query", "prepare", "nodes", "memory"]
                    .into_iter()
                    .chain(metrics),
            );
            usage_error!(
                "--measure {name:?} is not a measure of the run: use {}",
                printable(&names.join(", "))
            );
        }
        Ok(())
    }

    /// The measure of these units, unless the reader chooses one.
    pub fn usual_for(units: &[&UnitResult]) -> Self {
        let has_many = |unit: &&UnitResult| has_many_routes(&unit.header, unit.queries.len());
        if units.iter().any(has_many) {
            Measure::Query
        } else {
            Measure::Pass
        }
    }

    /// Its name where all figures are from these units, such as `time for all 20 starts`.
    pub fn noun_for(&self, units: &[&UnitResult]) -> String {
        let queries = units[0].queries.len();
        if *self != Measure::Pass || units.iter().any(|unit| unit.queries.len() != queries) {
            self.noun()
        } else if queries == 1 {
            "time to solve".into()
        } else if units[0].has_one_goal() {
            format!("time for all {queries} starts")
        } else {
            format!("time for all {queries} queries")
        }
    }

    /// Its name in titles and sentences.
    pub fn noun(&self) -> String {
        match self {
            Measure::Pass => "total time".into(),
            Measure::Query => "time per query".into(),
            Measure::Prepare => "time to prepare".into(),
            Measure::Nodes => "nodes per query".into(),
            Measure::Memory => "peak memory".into(),
            Measure::Metric(name) => format!("{name} per query"),
        }
    }

    pub fn quantity(&self) -> Quantity {
        match self {
            Measure::Pass | Measure::Query | Measure::Prepare => Quantity::Seconds,
            Measure::Memory => Quantity::Bytes,
            Measure::Nodes | Measure::Metric(_) => Quantity::Plain,
        }
    }

    pub fn is_time(&self) -> bool {
        self.quantity() == Quantity::Seconds
    }

    /// Whether the same work always gives the same figure.
    pub fn is_exact(&self) -> bool {
        self.quantity() == Quantity::Plain
    }

    /// The figure of each sample. Nodes and metrics are kept from the first pass alone, so they have one.
    pub fn samples(&self, trial: &TrialResult) -> Vec<f64> {
        let samples = trial.samples.iter();
        match self {
            Measure::Pass => trial.pass_times(),
            Measure::Query => trial.query_times(),
            // A solver that has nothing to prepare records 0.
            Measure::Prepare => samples
                .map(|sample| sample.prepare_s)
                .filter(|&time| time > 0.0)
                .collect(),
            Measure::Memory => samples
                .filter_map(|sample| Some(sample.peak_bytes? as f64))
                .collect(),
            Measure::Nodes => {
                // An answer that was found together with another has no nodes of its own.
                let own = trial.own_answers().filter_map(|answer| answer.nodes);
                let total = own
                    .map(|nodes| nodes as f64)
                    .reduce(|sum, nodes| sum + nodes);
                Vec::from_iter(total.map(|total| total / trial.outcomes.len() as f64))
            }
            Measure::Metric(name) => {
                let named = trial
                    .own_answers()
                    .flat_map(|answer| &answer.metrics)
                    .filter(|(key, _)| key == name);
                Vec::from_iter(mean(&Vec::from_iter(
                    named.filter_map(|(_, value)| number(value)),
                )))
            }
        }
    }

    /// The trial's figure, if it was measured, and the trial answered every query, rightly or by a longer route.
    pub fn of(&self, trial: &TrialResult) -> Option<f64> {
        trial.shown_time()?;
        match self {
            Measure::Memory => trial.peak_bytes().map(|bytes| bytes as f64),
            _ => median(self.samples(trial)),
        }
    }

    /// One figure for several trials: the total of their passes, the mean over all their queries, or the highest peak.
    pub fn of_all(&self, trials: &[&TrialResult]) -> Option<f64> {
        let figures: Vec<f64> = trials
            .iter()
            .map(|trial| self.of(trial))
            .collect::<Option<_>>()?;
        match self {
            Measure::Pass | Measure::Prepare => Some(figures.iter().sum()),
            Measure::Memory => figures.into_iter().reduce(f64::max),
            Measure::Query | Measure::Nodes | Measure::Metric(_) => {
                let queries = trials.iter().map(|trial| trial.outcomes.len() as f64);
                let total: f64 = figures
                    .iter()
                    .zip(queries.clone())
                    .map(|(figure, queries)| figure * queries)
                    .sum();
                Some(total / queries.sum::<f64>())
            }
        }
    }

    /// The word for what [`Measure::of_all`] gives.
    pub fn combination(&self) -> &'static str {
        match self {
            Measure::Pass | Measure::Prepare => "sum",
            Measure::Memory => "highest",
            Measure::Query | Measure::Nodes | Measure::Metric(_) => "mean",
        }
    }

    /// Whether the trial's figure is a time that was taken only once.
    pub fn rests_on_one_sample(&self, trial: &TrialResult) -> bool {
        self.is_time() && trial.samples.len() == 1 && self.of(trial).is_some()
    }

    /// The samples of two trials, or `None` unless both have a figure above 0, which a ratio needs.
    pub fn pair(
        &self,
        old: &TrialResult,
        new: &TrialResult,
        source: PairSource,
    ) -> Option<PairedSamples> {
        let positive_samples = |trial| {
            self.of(trial)?;
            Some(self.samples(trial)).filter(|samples| samples.iter().all(|&sample| sample > 0.0))
        };
        let noise = match self {
            Measure::Pass | Measure::Prepare => Noise::Time {
                shift_s: PASS_SHIFT_S,
            },
            Measure::Query => Noise::Time {
                shift_s: QUERIES_SHIFT_S / old.outcomes.len() as f64,
            },
            Measure::Memory => Noise::Scatter,
            Measure::Nodes | Measure::Metric(_) => Noise::None,
        };
        let samples = [positive_samples(old)?, positive_samples(new)?];
        let rounds = match source {
            PairSource::OneRun => common_rounds([old, new], [&samples[0], &samples[1]]),
            PairSource::TwoRuns => None,
        };
        let is_in_turn = rounds.is_some();
        let [old_samples, new_samples] = rounds.unwrap_or(samples);
        Some(PairedSamples {
            solver: words::solver(new),
            threads: old.threads,
            old: old_samples,
            new: new_samples,
            noise,
            is_in_turn,
        })
    }
}

/// Where the two trials of a pair come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PairSource {
    OneRun,
    TwoRuns,
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
