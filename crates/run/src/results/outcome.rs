//! The outcome of one query in one trial.

use easy_ext::ext;
use gridsweep_solve::Answer;
use serde::{Deserialize, Serialize};
use strum::Display;

use super::wire;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Solved(#[serde(with = "wire::answer")] Answer),
    /// The answer of this other query, by symmetry.
    Copy(usize),
    #[serde(rename = "halted")]
    Failed(Failure),
}

/// The reason why a query has no answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub status: Status,
    pub note: String,
    /// The last lines of a program's standard error, if it crashed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stderr: Option<String>,
}

impl Failure {
    pub fn new(status: Status, note: impl Into<String>) -> Self {
        let note = note.into();
        Self {
            status,
            note,
            stderr: None,
        }
    }
}

/// Whether there is an answer, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[derive(Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    /// The query has an answer. "No route" is an answer too.
    Ok,
    /// The time ran out.
    Timeout,
    /// The memory ran out.
    Memory,
    /// The solver does not fit the problem, or timed out on a smaller board.
    Skipped,
    /// The solver failed, or the input was bad.
    Error,
}

/// How far an answer can be trusted, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[derive(Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Check {
    /// The answer matches a known answer or another solver's.
    Agreed,
    /// There is nothing to check the answer against.
    Unchecked,
    /// Built-in solvers differ.
    Conflict,
    /// The answer differs from a known answer or from the built-in solvers', or fails a check of its own.
    Wrong,
}

#[ext(CheckExt)]
impl Check {
    pub fn is_fault(&self) -> bool {
        *self >= Check::Conflict
    }
}
