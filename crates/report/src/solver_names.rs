//! The solvers that a report shows, in the reader's order and under the reader's names.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use gridsweep_base::{ColdSort, Result, usage_error};
use gridsweep_run::results::{Run, TrialResult, UnitResult};

use super::{
    grouping::is_named,
    options::ReportOptions,
    words::{self, printable},
};

pub struct SolverNames {
    /// The names of `--solvers`. With none, all solvers are shown.
    chosen: Vec<String>,
    renames: Vec<(String, String)>,
    /// Whether the run has several thread counts, which a new name must then keep apart.
    has_thread_counts: bool,
}

impl SolverNames {
    pub fn of(run: &Run, options: &ReportOptions) -> Self {
        let parallel = run.trials().filter(|(_, trial)| trial.info.parallel);
        let thread_counts: HashSet<usize> = parallel.map(|(_, trial)| trial.threads).collect();
        Self {
            chosen: options.solvers.clone(),
            renames: options.renames.clone(),
            has_thread_counts: thread_counts.len() > 1,
        }
    }

    pub fn are_chosen(&self) -> bool {
        !self.chosen.is_empty()
    }

    /// The trial's place in the reader's order, or `None` if it is left out. Without an order, all have one place.
    pub fn place(&self, trial: &TrialResult) -> Option<usize> {
        if self.chosen.is_empty() {
            return Some(0);
        }
        self.chosen
            .iter()
            .position(|name| self.is_called(trial, name) || trial.info.family == *name)
    }

    /// The unit's trials that are shown, in order.
    pub fn trials<'r>(&self, unit: &'r UnitResult) -> Vec<&'r TrialResult> {
        let mut shown = Vec::from_iter(
            unit.trials
                .iter()
                .filter(|trial| self.place(trial).is_some()),
        );
        shown.cold_sort_by_key(|trial| self.place(trial));
        shown
    }

    /// Whether `name` is the trial's, as the run has it or as it is shown.
    pub fn is_called(&self, trial: &TrialResult, name: &str) -> bool {
        is_named(trial, name) || !self.renames.is_empty() && self.name(trial) == name
    }

    /// The name of the trial's row or line: `frontier/2`, or `Ours`.
    pub fn name(&self, trial: &TrialResult) -> String {
        let with_threads = words::solver(trial);
        if let Some(new_name) = self.new_name(&with_threads) {
            return new_name.into();
        }
        let name = self.without_threads(trial);
        if name == trial.info.name {
            with_threads
        } else if trial.info.parallel && self.has_thread_counts {
            format!("{name}/{}", trial.threads)
        } else {
            name
        }
    }

    /// A new name for `mine` makes `mine[w=2]` into `Ours[w=2]`.
    pub fn without_threads(&self, trial: &TrialResult) -> String {
        let info = &trial.info;
        match (self.new_name(&info.name), self.new_name(&info.family)) {
            (Some(name), _) => name.into(),
            (None, Some(family)) => info.name.replacen(&info.family, family, 1),
            (None, None) => info.name.clone(),
        }
    }

    /// The name that all variants of the trial's solver share.
    pub fn family<'n>(&'n self, trial: &'n TrialResult) -> &'n str {
        self.new_name(&trial.info.family)
            .unwrap_or(&trial.info.family)
    }

    fn new_name(&self, name: &str) -> Option<&str> {
        let (_, new_name) = self.renames.iter().rfind(|(old, _)| old == name)?;
        Some(new_name)
    }

    /// Refuses a name that no solver has, and new names that make two solvers alike.
    pub fn check(&self, run: &Run, baseline: Option<&str>) -> Result<()> {
        for name in &self.chosen {
            check_any("--solvers", name, run, |trial| {
                self.is_called(trial, name) || trial.info.family == *name
            })?;
        }
        for (name, _) in &self.renames {
            check_any("--rename", name, run, |trial| {
                is_named(trial, name) || trial.info.family == *name
            })?;
        }
        let shown = || {
            run.trials()
                .map(|(_, trial)| trial)
                .filter(|trial| self.place(trial).is_some())
        };
        if let Some(name) = baseline {
            check_any("--baseline", name, run, |trial| self.is_called(trial, name))?;
            if !shown().any(|trial| self.is_called(trial, name)) {
                usage_error!("--baseline names {name:?}, which --solvers leaves out: add it there");
            }
        }
        let mut old_names = BTreeMap::new();
        for trial in shown().filter(|_| !self.renames.is_empty()) {
            let (name, old_name) = (self.name(trial), words::solver(trial));
            if old_names
                .insert(name.clone(), old_name.clone())
                .is_some_and(|other| other != old_name)
            {
                usage_error!("--rename gives two solvers the name {name:?}: choose another");
            }
        }
        Ok(())
    }
}

/// Refuses a name that none of the run's solvers has.
pub fn check_solver(flag: &str, name: &str, run: &Run) -> Result<()> {
    check_any(flag, name, run, |trial| is_named(trial, name))
}

fn check_any(
    flag: &str,
    name: &str,
    run: &Run,
    has_name: impl Fn(&TrialResult) -> bool,
) -> Result<()> {
    if run.trials().any(|(_, trial)| has_name(trial)) {
        return Ok(());
    }
    let names: BTreeSet<String> = run
        .trials()
        .map(|(_, trial)| words::solver(trial))
        .collect();
    usage_error!(
        "{flag} names {name:?}, which is not a solver of the run: use {}",
        printable(&Vec::from_iter(names).join(", "))
    )
}
