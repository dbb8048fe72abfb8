//! What a journal holds. These types are the file format: a field may be added with a default, and never changed.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use super::{GridSketch, Machine, RouteSketch};
use crate::{
    plan::{Head, Memory, Plan, Timeout, UnitKey},
    solve::{Answer, Count, Info, Stop},
};

pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Record {
    /// Always the first, so that a newer journal is recognised before anything in it is misread.
    Format(u32),
    Session(Box<Session>),
    Unit(Box<Head>),
    Unreadable(Unreadable),
    Grid(GridSketch),
    /// A solver takes up a unit, or takes it up again.
    Begin {
        lane: LaneId,
        info: Info,
        session: usize,
    },
    Answers {
        lane: LaneId,
        prepare_s: f64,
        outcomes: Vec<(usize, Outcome)>,
    },
    /// An answer that failed a check of its own: its route does not hold, or it changed between passes.
    Fault {
        lane: LaneId,
        query: usize,
        cause: String,
    },
    Route {
        lane: LaneId,
        route: RouteSketch,
    },
    Sample {
        lane: LaneId,
        sample: Sample,
    },
    End {
        lane: LaneId,
        end: End,
    },
    /// Everything in the last session's plan is done.
    Finished,
}

/// One start of the program on this folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub started: String,
    pub version: String,
    pub machine: Machine,
    pub plan: Plan,
    pub plan_id: String,
    /// A hash of each outside program's file.
    pub program_hashes: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unreadable {
    pub position: usize,
    pub instance: String,
    pub cause: String,
}

/// A lane is one solver at one thread count on one unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LaneId {
    pub unit: UnitKey,
    pub solver: String,
    pub threads: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Solved(Solved),
    /// The answer of this other query, by symmetry.
    Copy(usize),
    Halted(Halt),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solved {
    pub count: Count,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub length: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
    /// What an outside program printed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<Box<str>>,
    /// Its own time when it was first answered.
    pub time_s: f64,
}

impl Solved {
    pub fn new(
        Answer {
            count,
            length,
            nodes,
            line,
        }: Answer,
        time_s: f64,
    ) -> Self {
        Self {
            count,
            length,
            nodes,
            line,
            time_s,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Ok,
    Timeout,
    Memory,
    Skipped,
    Error,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["ok", "timeout", "memory", "skipped", "error"][*self as usize])
    }
}

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Halt {
    pub status: Status,
    pub note: String,
}

impl Halt {
    pub fn skipped(note: String) -> Self {
        Self {
            status: Status::Skipped,
            note,
        }
    }

    /// `timeout` is the limit that applied, with the flag that sets it.
    pub fn of(stop: &Stop, (flag, timeout): (&str, Timeout)) -> Self {
        let (status, note) = match stop {
            Stop::Timeout => (
                Status::Timeout,
                format!("no answer within {flag} {timeout}"),
            ),
            Stop::Memory { .. } => (Status::Memory, format!("{stop}, which is over --memory")),
            Stop::Interrupted | Stop::Failed(_) => (Status::Error, stop.to_string()),
        };
        Self { status, note }
    }
}

/// One timed pass, or the mean of a batch of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub time_s: f64,
    pub prepare_s: f64,
    pub cpu_s: Option<f64>,
    pub peak_bytes: Option<u64>,
    pub batch: u32,
    /// Each query's own time, where queries are few.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub starts_s: Vec<f32>,
    /// It was interrupted, and its parts were added up.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub resumed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct End {
    /// What became of the queries that have no outcome.
    pub rest: Option<Halt>,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub timeout: Timeout,
    /// For each call of an outside program.
    pub call_timeout: Option<Timeout>,
    pub memory: Memory,
}
