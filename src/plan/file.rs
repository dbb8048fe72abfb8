//! Plan files: TOML whose keys are named after the flags. docs/plans.md lists them.

use std::{
    num::{NonZeroU32, NonZeroUsize},
    path::{Path, PathBuf},
};

use anyhow::Result;
use serde::Deserialize;

use super::{
    boards::Boards,
    choices::{GoalChoice, SolverChoice, StartChoice},
    entries::{Entry, Plan, Source},
    error::usage_error,
    limits::{Memory, Timeout},
    options::Options,
    program::Program,
    program_tables::{ParameterTable, ProgramTable, ProgramsTable, parameters},
    settings::{Settings, symbols_in},
    shard::Shard,
    variants::Suboptimal,
};
use crate::{
    grid::{Moves, Wrap},
    input::{self, InputLimits, NamedMarks},
    solve::{LengthRange, Question},
    text_form::OneOrMore,
};

#[derive(Default)]
pub struct PlanFile {
    pub plan: Plan,
    /// The run folder that it names.
    pub out: Option<PathBuf>,
}

impl PlanFile {
    pub fn read(path: &Path, limits: &InputLimits) -> Result<Self> {
        let shown = path.display();
        let bytes = match input::read_file(path, limits) {
            Ok(bytes) => bytes,
            Err(refusal) => usage_error!("cannot read the plan {shown}: {refusal}"),
        };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if text.trim().is_empty() {
            usage_error!(
                "the plan {shown} is empty: give it boards = [\"4x5\"] or mazes = [\"FOLDER\"]"
            );
        }
        let top: TopTable = match toml::from_str(&text) {
            Ok(top) => top,
            Err(error) => usage_error!("{shown}: {}", describe(&error, &text)),
        };
        // The folder of a pipe, such as /dev/fd, holds no mazes.
        let base = match path.parent() {
            Some(folder) if path.is_file() && !path.starts_with("/dev") => folder,
            _ => Path::new(""),
        };
        Ok(Self {
            plan: top.plan(base)?,
            out: top.out.map(|out| base.join(out)),
        })
    }
}

/// In one line, and in TOML's words where serde has its own.
fn describe(error: &toml::de::Error, text: &str) -> String {
    let offset = error.span().map_or(0, |span| span.start);
    let line_ends_before = text.bytes().take(offset).filter(|&byte| byte == b'\n');
    let cause = error.message().replace("field", "key");
    format!("line {}: {cause}", line_ends_before.count() + 1)
}

/// Declares a table with the keys of [`Settings`] and some of its own. Serde's `flatten` would let unknown keys pass.
macro_rules! table_with_settings {
    ($name:ident { $($(#[$attribute:meta])* $key:ident: $type:ty,)* }) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "kebab-case")]
        struct $name {
            $($(#[$attribute])* $key: $type,)*
            moves: Option<Moves>,
            wrap: Option<Wrap>,
            #[serde(default)]
            question: OneOrMore<Question>,
            #[serde(default)]
            start: OneOrMore<StartChoice>,
            goal: Option<GoalChoice>,
            length: Option<LengthRange>,
            #[serde(default)]
            by_length: bool,
            #[serde(default)]
            wall: OneOrMore<String>,
            #[serde(default)]
            start_mark: OneOrMore<String>,
            #[serde(default)]
            goal_mark: OneOrMore<String>,
            cell: Option<NonZeroU32>,
            #[serde(default)]
            solver: OneOrMore<String>,
            #[serde(default)]
            with_routes: bool,
            queries: Option<NonZeroUsize>,
            block: Option<NonZeroUsize>,
        }

        impl $name {
            fn settings(&self) -> Settings {
                Settings {
                    moves: self.moves,
                    wrap: self.wrap,
                    questions: self.question.0.clone(),
                    starts: self.start.0.clone(),
                    goal: self.goal,
                    length: self.length,
                    by_length: self.by_length,
                    walls: symbols_in(&self.wall.0),
                    marks: NamedMarks {
                        starts: symbols_in(&self.start_mark.0),
                        goals: symbols_in(&self.goal_mark.0),
                    },
                    cell: self.cell,
                    solvers: solver_choices(&self.solver.0),
                    with_routes: self.with_routes,
                    queries: self.queries,
                    block: self.block,
                    ..Settings::default()
                }
            }
        }
    };
}

table_with_settings!(TopTable {
    #[serde(default)] boards: OneOrMore<Boards>,
    #[serde(default)] mazes: OneOrMore<PathBuf>,
    #[serde(default)] board: Vec<BoardTable>,
    #[serde(default)] maze: Vec<MazeTable>,
    #[serde(default)] program: Vec<ProgramTable>,
    #[serde(default)] programs: Vec<ProgramsTable>,
    #[serde(default)] bundled: bool,
    #[serde(default)] zero_based: bool,
    #[serde(default)] symmetry: bool,
    #[serde(default)] threads: OneOrMore<NonZeroUsize>,
    jobs: Option<NonZeroUsize>,
    samples: Option<NonZeroUsize>,
    timeout: Option<Timeout>,
    program_timeout: Option<Timeout>,
    memory: Option<Memory>,
    shard: Option<Shard>,
    out: Option<PathBuf>,
    #[serde(default)] params: ParameterTable,
    #[serde(default)] suboptimal: OneOrMore<Suboptimal>,
    no_route: Option<String>,
});
table_with_settings!(BoardTable { size: Boards, known: Option<toml::Value>, });
table_with_settings!(MazeTable { path: PathBuf, known: Option<toml::Value>, });

impl TopTable {
    /// `base` is the file's folder.
    fn plan(&self, base: &Path) -> Result<Plan> {
        let mut plan = Plan {
            entries: self.entries(base)?,
            settings: self.settings(),
            programs: self.programs(base)?,
            options: self.options()?,
            warnings: Vec::new(),
        };
        if self.zero_based {
            plan.count_from_zero("`zero-based`");
        }
        Ok(plan)
    }

    fn entries(&self, base: &Path) -> Result<Vec<Entry>> {
        let mazes_at = |path: &Path| Source::Mazes {
            path: path.into(),
            base: base.into(),
        };
        let mut entries = Vec::new();
        let mut add = |source, settings| entries.push(Entry { source, settings });
        for boards in &self.boards.0 {
            add(Source::Boards(boards.clone()), Settings::default());
        }
        for table in &self.board {
            let settings = with_known(table.settings(), table.known.as_ref())?;
            add(Source::Boards(table.size.clone()), settings);
        }
        if self.bundled {
            add(Source::Bundled, Settings::default());
        }
        for path in &self.mazes.0 {
            add(mazes_at(path), Settings::default());
        }
        for table in &self.maze {
            let settings = with_known(table.settings(), table.known.as_ref())?;
            add(mazes_at(&table.path), settings);
        }
        Ok(entries)
    }

    fn programs(&self, base: &Path) -> Result<Vec<Program>> {
        let mut programs = Vec::new();
        for table in &self.program {
            programs.push(table.program(base)?);
        }
        for table in &self.programs {
            programs.extend(table.programs(base)?);
        }
        Ok(programs)
    }

    fn options(&self) -> Result<Options> {
        Ok(Options {
            symmetry: self.symmetry,
            threads: self.threads.0.clone(),
            jobs: self.jobs,
            samples: self.samples,
            timeout: self.timeout,
            program_timeout: self.program_timeout,
            memory: self.memory,
            shard: self.shard,
            parameters: parameters(&self.params)?,
            suboptimal: self.suboptimal.0.clone(),
            no_route: self.no_route.clone(),
        })
    }
}

/// Each text may list several, as `--solver` does.
fn solver_choices(lists: &[String]) -> Vec<SolverChoice> {
    let words = lists.iter().flat_map(|list| list.split(','));
    words.map(SolverChoice::from).collect()
}

/// Adds `known = 1508`, or a table of answers by start.
fn with_known(mut settings: Settings, known: Option<&toml::Value>) -> Result<Settings> {
    match known {
        Some(toml::Value::Table(by_start)) => {
            for (start, answer) in by_start {
                match start.parse() {
                    Ok(start) => settings.known.insert(start, as_text(answer)),
                    Err(cause) => usage_error!("in `known`, {cause}"),
                };
            }
        }
        Some(answer) => {
            settings.known.insert(StartChoice::All, as_text(answer));
        }
        None => {}
    }
    Ok(settings)
}

/// A count above 2^63 must be in quotes, and any other may be.
fn as_text(answer: &toml::Value) -> String {
    match answer.as_str() {
        Some(text) => text.into(),
        None => answer.to_string(),
    }
}
