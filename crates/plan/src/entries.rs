//! A plan holds everything that the user asked for. The plan from the flags overrides the plan from a file.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use gridsweep_base::{Error, Refusal, Remedy, RemedyExt, Result, usage_error};
use gridsweep_formats::{Graph, GraphText};
use gridsweep_solve::{
    self as solve, Question,
    grid::{Grid, Moves, Numbering, Size},
};
use serde::{Deserialize, Serialize};

use super::{
    boards::Boards,
    choices::SolverChoice,
    options::Options,
    origin::Origin,
    program::Program,
    program_folder::{LeftOut, ProgramFolder, holds_any},
    setting::{Field, Setting, Table},
    settings::Settings,
};

/// The board of a sweep that names no instance.
const DEFAULT_BOARD: Size = Size { rows: 4, cols: 5 };
const MAX_THREADS: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    pub entries: Vec<Entry>,
    /// The settings for entries that do not override them.
    #[serde(rename = "setup")]
    pub settings: Settings,
    pub programs: Vec<Program>,
    pub options: Options,
    /// The mazes of [`Source::Bundled`]. The caller has their bytes.
    #[serde(skip)]
    pub bundled: &'static [Bundled],
    /// What stands in for the file of the only [`Source::Graphs`], if the caller is reading that itself.
    #[serde(skip)]
    pub graph_text: Option<Arc<GraphText>>,
    /// The warnings about settings that were seen to have no effect while the plan was made.
    #[serde(skip)]
    pub warnings: Vec<String>,
    /// Whether nothing was named, so that the entries are the default board and mazes.
    #[serde(skip)]
    pub has_default_entries: bool,
    /// The files in folders of programs that are not run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub source: Source,
    #[serde(rename = "setup")]
    pub settings: Settings,
    #[serde(skip)]
    pub origin: Origin,
}

impl Entry {
    pub fn new(source: Source, settings: Settings) -> Self {
        Self {
            source,
            settings,
            origin: Origin::default(),
        }
    }

    /// Refuses settings that contradict each other.
    fn check(&self) -> Result<(), Refusal> {
        self.settings.check_costs()?;
        if !self.source.is_graphs() && *self.settings.moves == Moves::Edges {
            let cause = "only a graph, which --graph names, has edges to move along";
            return Err(
                Refusal::from(cause).or(Remedy::new("for a board or a maze").leave_out("moves"))
            );
        }
        Ok(())
    }
}

/// A maze that is embedded in the binary.
#[derive(Debug, PartialEq)]
pub struct Bundled {
    pub name: &'static str,
    pub bytes: &'static [u8],
    pub questions: &'static [Question],
    /// Whether it is read as with `--costs numbers`.
    pub has_costs: bool,
}

/// Where an entry's instances come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    Boards(Boards),
    /// A file or a folder at `base/path`. Rows are named from `path` alone, so they read the same from any folder.
    Mazes {
        path: PathBuf,
        base: PathBuf,
    },
    /// Files of graphs, named in the same way. The path `-` is standard input.
    Graphs {
        path: PathBuf,
        base: PathBuf,
    },
    /// The mazes that are embedded in the binary.
    Bundled,
    /// A grid that a library user made. A sweep records it as a [`Source::SavedGrid`].
    #[serde(skip)]
    Grid(NamedGrid),
    /// Such a grid, as a file of the run folder.
    SavedGrid {
        name: String,
        file: String,
    },
    /// A graph that a library user made. A run folder cannot hold one.
    #[serde(skip)]
    Graph(Arc<Graph>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct NamedGrid {
    pub name: String,
    pub grid: Arc<Grid>,
}

impl Source {
    pub fn is_boards(&self) -> bool {
        matches!(self, Source::Boards(_))
    }

    pub fn is_graphs(&self) -> bool {
        matches!(self, Source::Graphs { .. } | Source::Graph(_))
    }

    pub fn graphs(path: &Path) -> Self {
        Source::Graphs {
            path: path.into(),
            base: PathBuf::new(),
        }
    }

    /// A file or a folder, from the working folder.
    pub fn mazes(path: &Path) -> Self {
        Source::Mazes {
            path: path.into(),
            base: PathBuf::new(),
        }
    }
}

impl Plan {
    /// The setting or option with this key.
    pub fn field_mut(&mut self, key: &str) -> Option<&mut dyn Field> {
        self.settings.field_mut(key).or(self.options.field_mut(key))
    }

    /// Adds the programs of a folder. One whose name is not free keeps its extension.
    pub fn add_folder(&mut self, folder: &ProgramFolder) -> Result<()> {
        let programs = folder.programs()?;
        self.left_out.extend(folder.left_out(&programs));
        for mut program in programs {
            if let Some(namesake) = self
                .programs
                .iter_mut()
                .find(|other| other.name == program.name)
            {
                namesake.add_extension_to_name();
                program.add_extension_to_name();
            } else if is_taken(&program.name) {
                program.add_extension_to_name();
            }
            self.programs.push(program);
        }
        Ok(())
    }

    /// Adds an entry that has no settings of its own.
    pub fn add(&mut self, source: Source) {
        self.entries.push(Entry::new(source, Settings::default()));
    }

    /// Says that the squares were typed from 0. `setting` names the setting that asked for this.
    pub fn count_from_zero(&mut self, setting: &str) {
        self.set_numbering(Numbering::FromZero);
        let has_squares = |entry: &Entry| entry.settings.has_squares();
        if !self.settings.has_squares() && !self.entries.iter().any(has_squares) {
            self.warnings.push(format!(
                "{setting} has no effect, as no square is typed beside it: results always count from 1, and programs have {{row0}} and {{col0}}"
            ));
        }
    }

    pub fn set_numbering(&mut self, numbering: Numbering) {
        self.settings.set_numbering(numbering);
        for entry in &mut self.entries {
            entry.settings.set_numbering(numbering);
        }
    }

    /// Returns `base` with this plan's boards, mazes and programs added, and with this plan's settings overriding it.
    ///
    /// Each entry of the result has all the settings that hold for it.
    pub fn over(self, base: Plan) -> Result<Plan> {
        let mut plan = Plan {
            entries: [base.entries, self.entries].concat(),
            settings: self.settings.over(&base.settings),
            programs: base.programs,
            options: self.options.over(&base.options),
            bundled: self.bundled,
            graph_text: self.graph_text,
            has_default_entries: false,
            warnings: [base.warnings, self.warnings].concat(),
            left_out: [base.left_out, self.left_out].concat(),
        };
        if plan.entries.is_empty() {
            plan.has_default_entries = true;
            plan.add(Source::Boards(DEFAULT_BOARD.into()));
            plan.add(Source::Bundled);
        }
        for entry in &mut plan.entries {
            entry.settings = self.settings.over(&entry.settings.over(&base.settings));
            entry.origin.flag_keys = self.settings.given_keys();
            if entry.source.is_graphs() {
                // A vertex is named as its file names it.
                entry.settings.set_numbering(Numbering::FromOne);
            }
            if let Err(refusal) = entry.check() {
                return Err(Error::usage(entry.origin.phrase(refusal, false)));
            }
        }

        // `--program-timeout` overrides even a program's own limit, and `--program` replaces one with the same name.
        if self.options.program_timeout.is_given() {
            for program in &mut plan.programs {
                program.call.timeout = Setting::default();
            }
        }
        let is_replaced = |old: &Program| self.programs.iter().any(|new| new.name == old.name);
        plan.programs.retain(|old| !is_replaced(old));
        plan.programs.extend(self.programs);

        plan.check_programs()?;
        plan.settle_left_out();
        let jobs = *plan.options.jobs;
        if plan
            .options
            .threads
            .iter()
            .chain([&jobs])
            .any(|count| count.get() > MAX_THREADS)
        {
            usage_error!("--threads and --jobs can be at most {MAX_THREADS}");
        }
        Ok(plan)
    }

    /// Several patterns may share a folder, one for each language. Only what none of them takes is left out, once.
    fn settle_left_out(&mut self) {
        let files = Vec::from_iter(self.programs.iter().map(Program::file));
        let mut distinct: Vec<LeftOut> = Vec::new();
        for file in std::mem::take(&mut self.left_out) {
            match distinct.iter_mut().find(|other| other.path == file.path) {
                Some(other) if other.reason != file.reason => {
                    other.reason = "matches no pattern of `files`".into()
                }
                None if !holds_any(Path::new(&file.path), &files) => distinct.push(file),
                _ => {}
            }
        }
        self.left_out = distinct;
    }

    fn check_programs(&self) -> Result<()> {
        let mut names = HashSet::new();
        for program in &self.programs {
            program.check(&self.options.parameters)?;
            if !names.insert(&program.name) {
                usage_error!(
                    "two programs are named {:?}: rename one, such as {}",
                    program.name,
                    program
                        .source
                        .as_ref()
                        .map_or(Path::new(&program.executable), |source| &source.path)
                        .display()
                );
            }
        }
        Ok(())
    }
}

/// Whether `--solver` already has a meaning for the name.
fn is_taken(name: &str) -> bool {
    let is_reserved = !matches!(name.into(), SolverChoice::Named(_));
    is_reserved || solve::built_in_solver(name).is_some()
}
