//! A plan: all that was asked. Flags make one and a plan file makes one, and the first is laid over the second.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::{
    boards::Boards, error::usage_error, options::Options, program::Program, settings::Settings,
};
use crate::grid::Size;

/// The board of a sweep that names no instance.
const DEFAULT_BOARD: Size = Size { rows: 4, cols: 5 };

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub entries: Vec<Entry>,
    /// What holds for an entry that does not say otherwise.
    pub settings: Settings,
    pub programs: Vec<Program>,
    pub options: Options,
    /// Of settings that were seen to have no effect while it was made.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub source: Source,
    pub settings: Settings,
}

/// Where an entry's instances come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Boards(Boards),
    /// A file or a folder at `base/path`. Rows are named from `path` alone, so they read the same from any folder.
    Mazes {
        path: PathBuf,
        base: PathBuf,
    },
    /// The mazes that are embedded in the binary.
    Bundled,
}

impl Source {
    /// A file or a folder, from the working folder.
    pub fn mazes(path: &Path) -> Self {
        Source::Mazes {
            path: path.into(),
            base: PathBuf::new(),
        }
    }
}

impl Plan {
    /// Adds an entry that has no settings of its own.
    pub fn add(&mut self, source: Source) {
        let settings = Settings::default();
        self.entries.push(Entry { source, settings });
    }

    /// Renumbers the squares that were typed from 0. `setting` is how the user asked for that.
    pub fn count_from_zero(&mut self, setting: &str) {
        let mut has_squares = self.settings.has_squares();
        self.settings.count_from_zero();
        for entry in &mut self.entries {
            has_squares |= entry.settings.has_squares();
            entry.settings.count_from_zero();
        }
        if !has_squares {
            self.warnings.push(format!(
                "{setting} has no effect, as no square is typed beside it: results always count from 1, and programs have {{row0}} and {{col0}}"
            ));
        }
    }

    /// The plan to run: `base`, with this one's boards, mazes and programs added, and overridden by its settings.
    ///
    /// Each entry of the result has all the settings that hold for it.
    pub fn over(self, base: Plan) -> Result<Plan> {
        let mut plan = Plan {
            entries: [base.entries, self.entries].concat(),
            settings: self.settings.over(&base.settings),
            programs: base.programs,
            options: self.options.over(&base.options),
            warnings: [base.warnings, self.warnings].concat(),
        };
        if plan.entries.is_empty() {
            plan.add(Source::Boards(DEFAULT_BOARD.into()));
            plan.add(Source::Bundled);
        }
        for entry in &mut plan.entries {
            entry.settings = self.settings.over(&entry.settings.over(&base.settings));
        }

        // `--program-timeout` overrides even a program's own limit, and `--program` replaces one of its name.
        if self.options.program_timeout.is_some() {
            for program in &mut plan.programs {
                program.call.timeout = None;
            }
        }
        let is_replaced = |old: &Program| self.programs.iter().any(|new| new.name == old.name);
        plan.programs.retain(|old| !is_replaced(old));
        plan.programs.extend(self.programs);

        plan.check_programs()?;
        plan.options.check()?;
        Ok(plan)
    }

    fn check_programs(&self) -> Result<()> {
        let mut names = HashSet::new();
        for program in &self.programs {
            program.check(&self.options.parameters)?;
            if !names.insert(&program.name) {
                usage_error!("two programs are named {:?}: rename one", program.name);
            }
        }
        Ok(())
    }
}
