//! The plan that a session ran. Plan files have keys of their own, in `plan/file.rs`.

use std::{
    collections::BTreeMap,
    num::{NonZeroU32, NonZeroUsize},
    path::PathBuf,
};

use serde::{Deserialize, Serialize};

use super::program::ProgramV1;
use crate::{
    grid::{Moves, Wrap},
    input::NamedMarks,
    plan::{
        Boards, Entry, GoalChoice, Memory, Options, Parameter, Plan, Settings, Shard, SolverChoice,
        Source, StartChoice, Suboptimal, Timeout,
    },
    solve::{LengthRange, Question},
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PlanV1 {
    entries: Vec<EntryV1>,
    setup: SettingsV1,
    programs: Vec<ProgramV1>,
    options: OptionsV1,
}

impl From<Plan> for PlanV1 {
    fn from(plan: Plan) -> Self {
        Self {
            entries: plan.entries.into_iter().map(Into::into).collect(),
            setup: plan.settings.into(),
            programs: plan.programs.into_iter().map(Into::into).collect(),
            options: plan.options.into(),
        }
    }
}

impl From<PlanV1> for Plan {
    fn from(stored: PlanV1) -> Self {
        Self {
            entries: stored.entries.into_iter().map(Into::into).collect(),
            settings: stored.setup.into(),
            programs: stored.programs.into_iter().map(Into::into).collect(),
            options: stored.options.into(),
            warnings: Vec::new(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct EntryV1 {
    source: SourceV1,
    setup: SettingsV1,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SourceV1 {
    Boards(Boards),
    Mazes { path: PathBuf, base: PathBuf },
    Bundled,
}

impl From<Entry> for EntryV1 {
    fn from(entry: Entry) -> Self {
        let source = match entry.source {
            Source::Boards(boards) => SourceV1::Boards(boards),
            Source::Mazes { path, base } => SourceV1::Mazes { path, base },
            Source::Bundled => SourceV1::Bundled,
        };
        Self {
            source,
            setup: entry.settings.into(),
        }
    }
}

impl From<EntryV1> for Entry {
    fn from(stored: EntryV1) -> Self {
        let source = match stored.source {
            SourceV1::Boards(boards) => Source::Boards(boards),
            SourceV1::Mazes { path, base } => Source::Mazes { path, base },
            SourceV1::Bundled => Source::Bundled,
        };
        Self {
            source,
            settings: stored.setup.into(),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SettingsV1 {
    moves: Option<Moves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrap: Option<Wrap>,
    questions: Vec<Question>,
    starts: Vec<StartChoice>,
    goal: Option<GoalChoice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<LengthRange>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    by_length: bool,
    walls: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    start_marks: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    goal_marks: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<NonZeroU32>,
    solvers: Vec<SolverChoice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    queries: Option<NonZeroUsize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    with_routes: bool,
    block: Option<NonZeroUsize>,
    known: BTreeMap<StartChoice, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    known_for: Option<Box<SettingsV1>>,
}

impl From<Settings> for SettingsV1 {
    fn from(settings: Settings) -> Self {
        Self {
            moves: settings.moves,
            wrap: settings.wrap,
            questions: settings.questions,
            starts: settings.starts,
            goal: settings.goal,
            length: settings.length,
            by_length: settings.by_length,
            walls: settings.walls,
            start_marks: settings.marks.starts,
            goal_marks: settings.marks.goals,
            cell: settings.cell,
            solvers: settings.solvers,
            queries: settings.queries,
            with_routes: settings.with_routes,
            block: settings.block,
            known: settings.known,
            known_for: settings.known_for.map(|it| Box::new((*it).into())),
        }
    }
}

impl From<SettingsV1> for Settings {
    fn from(stored: SettingsV1) -> Self {
        Self {
            moves: stored.moves,
            wrap: stored.wrap,
            questions: stored.questions,
            starts: stored.starts,
            goal: stored.goal,
            length: stored.length,
            by_length: stored.by_length,
            walls: stored.walls,
            marks: NamedMarks {
                starts: stored.start_marks,
                goals: stored.goal_marks,
            },
            cell: stored.cell,
            solvers: stored.solvers,
            queries: stored.queries,
            with_routes: stored.with_routes,
            block: stored.block,
            known: stored.known,
            known_for: stored.known_for.map(|it| Box::new((*it).into())),
            ..Self::default()
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct OptionsV1 {
    symmetry: bool,
    threads: Vec<NonZeroUsize>,
    jobs: Option<NonZeroUsize>,
    samples: Option<NonZeroUsize>,
    timeout: Option<Timeout>,
    program_timeout: Option<Timeout>,
    memory: Option<Memory>,
    shard: Option<Shard>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    params: Vec<Parameter>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    suboptimal: Vec<Suboptimal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_route: Option<String>,
}

impl From<Options> for OptionsV1 {
    fn from(options: Options) -> Self {
        Self {
            symmetry: options.symmetry,
            threads: options.threads,
            jobs: options.jobs,
            samples: options.samples,
            timeout: options.timeout,
            program_timeout: options.program_timeout,
            memory: options.memory,
            shard: options.shard,
            params: options.parameters,
            suboptimal: options.suboptimal,
            no_route: options.no_route,
        }
    }
}

impl From<OptionsV1> for Options {
    fn from(stored: OptionsV1) -> Self {
        Self {
            symmetry: stored.symmetry,
            threads: stored.threads,
            jobs: stored.jobs,
            samples: stored.samples,
            timeout: stored.timeout,
            program_timeout: stored.program_timeout,
            memory: stored.memory,
            shard: stored.shard,
            parameters: stored.params,
            suboptimal: stored.suboptimal,
            no_route: stored.no_route,
        }
    }
}

pub fn serialize<S: serde::Serializer>(plan: &Plan, serializer: S) -> Result<S::Ok, S::Error> {
    PlanV1::from(plan.clone()).serialize(serializer)
}

pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Plan, D::Error> {
    PlanV1::deserialize(deserializer).map(Plan::from)
}
