//! The reader's choices for a report.

use super::measure::Measure;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum GroupBy {
    /// A row for each folder of mazes
    Folder,
}

/// What a report shows. Each method is named after a flag of `gridsweep report`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReportOptions {
    pub(super) baseline: Option<String>,
    pub(super) group_by: Option<GroupBy>,
    pub(super) program: Option<String>,
    pub(super) measure: Option<Measure>,
    pub(super) draws_mazes: bool,
    pub(super) tables: Vec<String>,
    pub(super) solvers: Vec<String>,
    /// Each solver's name, with the name to show for it.
    pub(super) renames: Vec<(String, String)>,
}

impl ReportOptions {
    /// Every table, with ratios to the best solver.
    pub fn new() -> Self {
        Self::default()
    }

    pub(super) fn asks_for_race(&self) -> bool {
        self.measure.is_some() || self.baseline.is_some() || self.group_by.is_some()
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

    /// Ranks and tabulates by `pass`, `query`, `prepare`, `nodes`, `memory`, or a metric of a piped program.
    pub fn measure(mut self, name: &str) -> Self {
        self.measure = Some(Measure::named(name));
        self
    }

    /// Adds a table, such as `matrix`, to those that alone are shown. The table `list` names them all.
    pub fn table(mut self, name: &str) -> Self {
        self.tables.push(name.into());
        self
    }

    /// Adds each solver's route through each maze to the figures that are written as files.
    pub fn with_mazes(mut self) -> Self {
        self.draws_mazes = true;
        self
    }

    /// Adds a solver to those that alone are shown, in the order in which they are added.
    pub fn solver(mut self, name: &str) -> Self {
        self.solvers.push(name.into());
        self
    }

    /// Shows a solver under another name.
    pub fn rename(mut self, solver: &str, new_name: &str) -> Self {
        self.renames.push((solver.into(), new_name.into()));
        self
    }
}
