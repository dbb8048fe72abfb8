//! Pairs each trial of the old run with that of the same unit, solver and threads in the new, or two solvers of one run.

use gridsweep_run::results::{Run, Status, TrialResult, UnitResult};
use gridsweep_solve::Origin;

use crate::{grouping::is_named, measure::PairSource, names::Names, table::TableCell, words};

pub struct Pairing<'r> {
    pub pairs: Vec<TrialPair<'r>>,
    /// Trials of one unit and solver at different thread counts. Their answers compare, and their times do not.
    pub across_threads: Vec<TrialPair<'r>>,
    pub only_old: Vec<(&'r UnitResult, &'r TrialResult)>,
    /// How many trials only the new run has.
    pub only_new: usize,
    /// Whether the runs have solvers of the user's. The gate then judges only those.
    has_own_solvers: bool,
}

/// A trial that both runs have.
pub struct TrialPair<'r> {
    /// As the old run has it.
    pub unit: &'r UnitResult,
    pub old: &'r TrialResult,
    pub new: &'r TrialResult,
}

impl<'r> Pairing<'r> {
    pub fn of(old_run: &'r Run, new_run: &'r Run) -> Self {
        let mut pairs = Vec::new();
        let mut only_old = Vec::new();
        for (unit, old) in old_run.trials() {
            match new_run.trial(&old.id(&unit.header.key)) {
                Some(new) => pairs.push(TrialPair { unit, old, new }),
                None => only_old.push((unit, old)),
            }
        }
        let only_new = new_run.trials().count() - pairs.len();
        Self {
            pairs,
            across_threads: across_threads(old_run, new_run),
            only_old,
            only_new,
            has_own_solvers: old_run
                .trials()
                .chain(new_run.trials())
                .any(|(_, trial)| trial.info.origin != Origin::BuiltIn),
        }
    }

    /// Each trial of `old` is paired with that of `new` at its thread count, or else with its last.
    pub fn of_solvers(run: &'r Run, old: &str, new: &str) -> Self {
        let mut pairing = Self {
            pairs: Vec::new(),
            across_threads: Vec::new(),
            only_old: Vec::new(),
            only_new: 0,
            has_own_solvers: false,
        };
        for unit in &run.units {
            let named = |name: &str| {
                Vec::from_iter(unit.trials.iter().filter(|trial| is_named(trial, name)))
            };
            let (olds, news) = (named(old), named(new));
            for &old in &olds {
                match news
                    .iter()
                    .find(|trial| trial.threads == old.threads)
                    .or(news.last())
                {
                    Some(new) => pairing.pairs.push(TrialPair { unit, old, new }),
                    None => pairing.only_old.push((unit, old)),
                }
            }
            if olds.is_empty() {
                pairing.only_new += news.len();
            }
        }
        pairing
    }

    /// Whether a limit applies to the trial's figures. If not, they only show how far the machine itself moved.
    pub fn judges(&self, trial: &TrialResult) -> bool {
        !self.has_own_solvers || trial.info.origin != Origin::BuiltIn
    }

    /// The pairs that have no ratio, though their solver was tried in both runs or in one.
    pub fn unjudged(&self) -> Vec<&TrialPair<'r>> {
        let is_skipped = |trial: &TrialResult| {
            trial.solved() == 0
                && trial
                    .failures()
                    .any(|failure| failure.status == Status::Skipped)
        };
        let was_tried = |pair: &TrialPair| !is_skipped(pair.old) || !is_skipped(pair.new);
        let is_unjudged =
            |pair: &&TrialPair| self.judges(pair.old) && was_tried(pair) && !pair.is_timed();
        self.pairs.iter().filter(is_unjudged).collect()
    }

    /// The pairs whose answers are compared.
    pub fn answered(&self) -> impl Iterator<Item = &TrialPair<'r>> {
        self.pairs.iter().chain(&self.across_threads)
    }

    /// The pairs whose time is ranked in both runs.
    pub fn timed(&self) -> Vec<&TrialPair<'r>> {
        self.pairs.iter().filter(|pair| pair.is_timed()).collect()
    }
}

/// Gives a partner to each trial that has none at its own thread count: the other run's first of that solver.
fn across_threads<'r>(old_run: &'r Run, new_run: &'r Run) -> Vec<TrialPair<'r>> {
    let mut pairs = Vec::new();
    for unit in &old_run.units {
        let key = &unit.header.key;
        let Some(new_unit) = new_run.unit(key) else {
            continue;
        };
        for old in &unit.trials {
            for new in new_unit
                .trials
                .iter()
                .filter(|new| new.info.name == old.info.name)
            {
                let old_needs_it =
                    new_unit.trial(&old.id(key)).is_none() && is_first_of_solver(new, new_unit);
                let new_needs_it =
                    unit.trial(&new.id(key)).is_none() && is_first_of_solver(old, unit);
                if old_needs_it || new_needs_it {
                    pairs.push(TrialPair { unit, old, new });
                }
            }
        }
    }
    pairs
}

fn is_first_of_solver(trial: &TrialResult, unit: &UnitResult) -> bool {
    let first = unit
        .trials
        .iter()
        .find(|other| other.info.name == trial.info.name);
    first.is_some_and(|first| first.threads == trial.threads)
}

impl TrialPair<'_> {
    /// The first cells of its row: the instance, the question and the solver.
    pub fn names(&self, names: &Names) -> Vec<TableCell> {
        vec![
            names.instance(&self.unit.header).into(),
            self.unit.header.asked().into(),
            self.solver().into(),
        ]
    }

    pub fn solver(&self) -> String {
        match self.source() {
            PairSource::OneRun => {
                format!("{} to {}", words::solver(self.old), words::solver(self.new))
            }
            PairSource::TwoRuns => words::solver(self.old),
        }
    }

    fn is_timed(&self) -> bool {
        self.old.ranked_time().is_some() && self.new.ranked_time().is_some()
    }

    pub fn source(&self) -> PairSource {
        let is_new = |trial: &TrialResult| std::ptr::eq(trial, self.new);
        if self.unit.trials.iter().any(is_new) && !is_new(self.old) {
            PairSource::OneRun
        } else {
            PairSource::TwoRuns
        }
    }
}
