//! What a journal holds, in the order in which it happens.

use std::{collections::BTreeMap, fmt};

use super::{Machine, SavedGrid, SavedRoute};
use crate::{
    plan::{Memory, Plan, Timeout, UnitHeader, UnitKey},
    solve::{Answer, Count, Info, Stop},
};

#[derive(Debug)]
pub enum Record {
    Session(Box<Session>),
    Unit(Box<UnitHeader>),
    Unreadable(Unreadable),
    Grid(SavedGrid),
    Trial(TrialId, Event),
    /// Everything in the last session's plan is done.
    Finished,
}

/// What can happen in a trial.
#[derive(Debug)]
pub enum Event {
    /// It begins, or a later session goes on with it.
    Begin {
        info: Info,
        session: usize,
    },
    Answers {
        prepare_s: f64,
        /// Each with the index of its query.
        outcomes: Vec<(usize, Outcome)>,
    },
    /// An answer failed a check of its own: its route does not hold, or it changed between passes.
    Fault {
        query: usize,
        cause: String,
    },
    Route(SavedRoute),
    Sample(Sample),
    End(End),
}

/// One start of the program on this folder.
#[derive(Clone, Debug, PartialEq)]
pub struct Session {
    pub started: String,
    pub version: String,
    pub machine: Machine,
    pub plan: Plan,
    pub plan_id: String,
    /// A hash of each outside program's file.
    pub program_hashes: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unreadable {
    pub position: usize,
    pub instance: String,
    pub cause: String,
}

/// A trial is one solver at one thread count on one unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrialId {
    pub unit: UnitKey,
    pub solver: String,
    pub threads: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Solved(Solved),
    /// The answer of this other query, by symmetry.
    Copy(usize),
    Halted(Halt),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Solved {
    pub count: Count,
    pub length: Option<f64>,
    pub nodes: Option<u64>,
    /// What an outside program printed.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
#[derive(Clone, Debug, PartialEq)]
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
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    pub time_s: f64,
    pub prepare_s: f64,
    pub cpu_s: Option<f64>,
    pub peak_bytes: Option<u64>,
    pub batch: u32,
    /// Each query's own time, where queries are few.
    pub starts_s: Vec<f32>,
    /// It was interrupted, and its parts were added up.
    pub resumed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct End {
    /// What became of the queries that have no outcome.
    pub rest: Option<Halt>,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub timeout: Timeout,
    /// For each call of an outside program.
    pub call_timeout: Option<Timeout>,
    pub memory: Memory,
}
