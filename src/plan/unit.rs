//! A unit: an instance, its moves, a question and its starts.

use std::fmt::Write;

use xxhash_rust::xxh3::xxh3_64;

use crate::{
    grid::{Moves, Size, Square},
    solve::{Count, Problem, Question, Start},
};

/// Names a unit by its content, whatever its file is called. Run folders store it, so it must never change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct UnitKey(pub String);

impl UnitKey {
    /// The part that files with the same maze share.
    pub(super) fn content(&self) -> &str {
        self.0
            .split_once('-')
            .map_or(&self.0, |(content, _)| content)
    }

    pub(super) fn twin(&self, number: usize) -> Self {
        Self(format!("{}-{number}", self.content()))
    }
}

#[derive(Clone, Debug)]
pub struct Unit {
    pub header: UnitHeader,
    pub problem: Problem,
    /// As the plan names them.
    pub solvers: Vec<String>,
    /// Which range of boards it is part of.
    pub range: Option<usize>,
}

/// All that results need to know of a unit.
#[derive(Clone, Debug, PartialEq)]
pub struct UnitHeader {
    pub key: UnitKey,
    /// Its place in the whole plan.
    pub position: usize,
    pub instance: String,
    pub size: Size,
    /// The grid's fingerprint.
    pub grid: String,
    pub moves: Moves,
    pub question: Question,
    /// Which part of the instance's starts it has, from 1, if they were cut into blocks.
    pub block: Option<usize>,
    pub note: String,
    pub goals: Vec<String>,
    /// Each start, with an index into `goals`.
    pub queries: Vec<(Start, Option<u32>)>,
    /// For each query, or empty.
    pub known: Vec<Option<Known>>,
    pub invalid_queries: Vec<InvalidQuery>,
}

impl UnitHeader {
    pub fn is_board(&self) -> bool {
        self.instance == self.size.to_string()
    }

    pub fn goal(&self, query: usize) -> &str {
        self.queries[query]
            .1
            .and_then(|goal| self.goals.get(goal as usize))
            .map_or("", String::as_str)
    }

    pub fn known(&self, query: usize) -> Option<&Known> {
        self.known.get(query)?.as_ref()
    }
}

/// An answer that the input gives. Only the checks see it.
#[derive(Clone, Debug, PartialEq)]
pub struct Known {
    pub count: Count,
    pub length: Option<f64>,
}

impl Known {
    pub fn route(length: Option<f64>) -> Self {
        Self {
            count: u64::from(length.is_some()).into(),
            length,
        }
    }

    /// Reads a count, or for `route` a length, with -1 for none.
    pub fn parse(text: &str, question: Question) -> Result<Self, String> {
        match (question, text.parse::<f64>()) {
            (Question::Route, Ok(-1.0)) => Ok(Self::route(None)),
            (Question::Route, Ok(length)) if (0.0..f64::INFINITY).contains(&length) => {
                Ok(Self::route(Some(length)))
            }
            (Question::Route, _) => Err(format!(
                "{text:?} is no length: it must be 0 or more, or -1 for no route"
            )),
            _ => Ok(Self {
                count: text.parse()?,
                length: None,
            }),
        }
    }
}

/// A query that cannot be asked, as one of its ends is on a wall or off the grid.
#[derive(Clone, Debug, PartialEq)]
pub struct InvalidQuery {
    pub start: Square,
    pub goal: String,
    pub cause: String,
}

pub(super) fn content_hash(problem: &Problem, grid: &str) -> u64 {
    let mut text = format!("{grid} {} {}", problem.moves, problem.question);
    for query in &problem.queries {
        let _ = write!(text, " {}>{}", query.start, query.goal.unwrap_or(0));
    }
    for goal in problem.goals.iter() {
        text.push(';');
        goal.squares
            .iter()
            .for_each(|square| _ = write!(text, " {square}"));
    }
    xxh3_64(text.as_bytes())
}
