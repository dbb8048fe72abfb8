//! A run, with all that its tables and charts must agree on: names, order, rankings and the reader's choices.

use anyhow::Result;

use super::{
    grouping::{by_problem, is_named},
    names::Names,
    standings::Standings,
    words::{self, printable},
};
use crate::{
    plan::usage_error,
    results::{Run, UnitResult},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum GroupBy {
    /// A row for each folder of mazes
    Folder,
}

/// What a report shows. Each method is named after a flag of `gridsweep report`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReportOptions {
    baseline: Option<String>,
    group_by: Option<GroupBy>,
    pub(super) program: Option<String>,
}

pub struct View<'r> {
    pub run: &'r Run,
    pub names: Names<'r>,
    pub problems: Vec<ProblemView<'r>>,
    pub group_by: Option<GroupBy>,
}

/// The units that share moves and a question.
pub struct ProblemView<'r> {
    pub units: Vec<&'r UnitResult>,
    pub standings: Standings<'r>,
}

impl<'r> View<'r> {
    pub fn of(run: &'r Run, options: &ReportOptions) -> Self {
        let mut problems = Vec::new();
        for units in by_problem(run) {
            let standings = Standings::of(&units, options.baseline.as_deref());
            problems.push(ProblemView { units, standings });
        }
        Self {
            run,
            names: Names::of(run),
            problems,
            group_by: options.group_by,
        }
    }
}

impl ProblemView<'_> {
    pub fn title(&self) -> String {
        words::problem(&self.units[0].header)
    }
}

impl ReportOptions {
    /// Every table, with ratios to the best solver.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives ratios to this solver.
    pub fn baseline(mut self, solver: &str) -> Self {
        self.baseline = Some(solver.into());
        self
    }

    /// Gives a row to each folder of mazes, and not to each maze.
    pub fn group_by_folder(mut self) -> Self {
        self.group_by = Some(GroupBy::Folder);
        self
    }

    /// Shows only what this program got wrong, with each input and the right answer.
    pub fn program(mut self, name: &str) -> Self {
        self.program = Some(name.into());
        self
    }

    pub(super) fn check(&self, run: &Run) -> Result<()> {
        if let Some(baseline) = &self.baseline {
            check_solver("--baseline", baseline, run)?;
        }
        Ok(())
    }
}

/// Refuses a name that none of the run's solvers has.
pub fn check_solver(flag: &str, name: &str, run: &Run) -> Result<()> {
    if run.trials().any(|(_, trial)| is_named(trial, name)) {
        return Ok(());
    }
    let mut names: Vec<String> = run
        .trials()
        .map(|(_, trial)| words::solver(trial))
        .collect();
    names.sort_unstable();
    names.dedup();
    usage_error!(
        "{flag} names {name:?}, which is not a solver of the run: use {}",
        printable(&names.join(", "))
    )
}
