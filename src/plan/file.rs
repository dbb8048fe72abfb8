//! Plan files: TOML whose keys are named after the flags. docs/plans.md lists them.

use std::{
    collections::BTreeMap,
    fmt, fs,
    marker::PhantomData,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    str::FromStr,
};

use anyhow::Result;
use serde::{Deserialize, Deserializer, de};

use super::{
    Boards, CallOptions, Entry, GoalChoice, Memory, Options, Plan, Program, Settings, Shard,
    Source, StartChoice, Template, Timeout, usage_error, wall_symbols,
};
use crate::{grid::Moves, solve::Question, text_form::Parser};

/// Declares a table with the keys of a [`Settings`] and some of its own. Serde's `flatten` would let unknown keys pass.
macro_rules! table_with_settings {
    ($name:ident { $($(#[$attribute:meta])* $key:ident: $type:ty,)* }) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "kebab-case")]
        struct $name {
            $($(#[$attribute])* $key: $type,)*
            moves: Option<Moves>,
            #[serde(default)]
            question: List<Question>,
            #[serde(default)]
            start: List<StartChoice>,
            goal: Option<GoalChoice>,
            #[serde(default)]
            wall: List<String>,
            #[serde(default)]
            solver: List<String>,
            block: Option<NonZeroUsize>,
        }

        impl $name {
            fn settings(&self) -> Settings {
                Settings {
                    moves: self.moves,
                    questions: self.question.0.clone(),
                    starts: self.start.0.clone(),
                    goal: self.goal,
                    walls: wall_symbols(&self.wall.0),
                    solvers: self.solver.0.iter().flat_map(|names| names.split(',')).map(String::from).collect(),
                    block: self.block,
                    known: BTreeMap::new(),
                }
            }
        }
    };
}

table_with_settings!(PlanFile {
    #[serde(default)] boards: List<Boards>,
    #[serde(default)] mazes: List<PathBuf>,
    #[serde(default)] board: Vec<BoardTable>,
    #[serde(default)] maze: Vec<MazeTable>,
    #[serde(default)] program: Vec<ProgramTable>,
    #[serde(default)] programs: Vec<ProgramsTable>,
    #[serde(default)] bundled: bool,
    #[serde(default)] zero_based: bool,
    #[serde(default)] symmetry: bool,
    #[serde(default)] threads: List<NonZeroUsize>,
    jobs: Option<NonZeroUsize>,
    samples: Option<NonZeroUsize>,
    timeout: Option<Timeout>,
    program_timeout: Option<Timeout>,
    memory: Option<Memory>,
    shard: Option<Shard>,
    out: Option<PathBuf>,
});
table_with_settings!(BoardTable { size: Boards, known: Option<toml::Value>, });
table_with_settings!(MazeTable { path: PathBuf, known: Option<toml::Value>, });

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProgramTable {
    name: String,
    command: String,
    stdin: Option<String>,
    pattern: Option<String>,
    timeout: Option<Timeout>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProgramsTable {
    path: PathBuf,
    args: Option<String>,
    stdin: Option<String>,
    pattern: Option<String>,
    timeout: Option<Timeout>,
}

impl Plan {
    /// The plan in a file, and the run folder that it names, if any.
    pub fn read(path: &Path) -> Result<(Plan, Option<PathBuf>)> {
        let bytes = match fs::read(path) {
            Ok(bytes) => bytes,
            Err(error) => usage_error!("cannot read the plan {}: {error}", path.display()),
        };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let file: PlanFile = match toml::from_str(&text) {
            Ok(file) => file,
            Err(error) => {
                let line = text
                    .bytes()
                    .take(error.span().map_or(0, |span| span.start))
                    .filter(|&byte| byte == b'\n')
                    .count();
                usage_error!(
                    "{}: line {}: {}",
                    path.display(),
                    line + 1,
                    error.message().replace("field", "key")
                )
            }
        };
        let base = path.parent().unwrap_or(Path::new(""));
        let out = file.out.as_ref().map(|out| base.join(out));
        let plan = file.into_plan(base)?;
        if plan.entries.is_empty() && text.lines().all(|line| line.trim().is_empty()) {
            usage_error!(
                "the plan {} is empty: give it boards = [\"4x5\"] or mazes = [\"FOLDER\"]",
                path.display()
            );
        }
        Ok((plan, out))
    }
}

impl PlanFile {
    fn into_plan(self, base: &Path) -> Result<Plan> {
        let mazes = |path: &PathBuf| Source::Mazes {
            path: path.clone(),
            base: base.into(),
        };
        let mut entries: Vec<Entry> = self
            .boards
            .0
            .iter()
            .cloned()
            .map(Source::Boards)
            .map(Entry::from)
            .collect();
        for table in &self.board {
            let settings = Settings {
                known: known(table.known.as_ref())?,
                ..table.settings()
            };
            entries.push(Entry {
                source: Source::Boards(table.size.clone()),
                settings,
            });
        }
        entries.extend(self.bundled.then(|| Source::Bundled.into()));
        entries.extend(self.mazes.0.iter().map(mazes).map(Entry::from));
        for table in &self.maze {
            entries.push(Entry {
                source: mazes(&table.path),
                settings: Settings {
                    known: known(table.known.as_ref())?,
                    ..table.settings()
                },
            });
        }
        let mut settings = self.settings();
        if self.zero_based {
            for settings in entries
                .iter_mut()
                .map(|entry| &mut entry.settings)
                .chain([&mut settings])
            {
                *settings = settings.clone().counted_from_zero();
            }
        }

        let mut programs = Vec::new();
        for ProgramTable {
            name,
            command,
            stdin,
            pattern,
            timeout,
        } in self.program
        {
            programs.push(Program::new(
                &name,
                &command,
                base,
                CallOptions {
                    stdin: stdin.map(Template),
                    pattern,
                    timeout,
                },
            )?);
        }
        for ProgramsTable {
            path,
            args,
            stdin,
            pattern,
            timeout,
        } in self.programs
        {
            programs.extend(Program::all_in(
                &path,
                base,
                args.as_deref(),
                &CallOptions {
                    stdin: stdin.map(Template),
                    pattern,
                    timeout,
                },
            )?);
        }
        let PlanFile {
            symmetry,
            threads: List(threads),
            jobs,
            samples,
            timeout,
            program_timeout,
            memory,
            shard,
            ..
        } = self;
        let options = Options {
            symmetry,
            threads,
            jobs,
            samples,
            timeout,
            program_timeout,
            memory,
            shard,
        };
        Ok(Plan {
            entries,
            settings,
            programs,
            options,
        })
    }
}

/// `known = 1508`, or a table of answers by start.
fn known(value: Option<&toml::Value>) -> Result<BTreeMap<StartChoice, String>> {
    let text = |value: &toml::Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), String::from)
    };
    let by_start = |(start, answer): (&String, &toml::Value)| match start.parse() {
        Ok(start) => Ok((start, text(answer))),
        Err(cause) => usage_error!("in `known`, {cause}"),
    };
    match value {
        Some(toml::Value::Table(table)) => table.iter().map(by_start).collect(),
        _ => Ok(value
            .map(|answer| (StartChoice::All, text(answer)))
            .into_iter()
            .collect()),
    }
}

/// One value or an array of them.
struct List<T>(Vec<T>);

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: FromStr<Err: fmt::Display>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let values = match toml::Value::deserialize(deserializer)? {
            toml::Value::Array(values) => values,
            value => vec![value],
        };
        let parse = |value: toml::Value| value.deserialize_any(Parser(PhantomData));
        let parsed = values.into_iter().map(parse).collect::<Result<_, _>>();
        parsed
            .map(Self)
            .map_err(|error| de::Error::custom(error.message()))
    }
}
