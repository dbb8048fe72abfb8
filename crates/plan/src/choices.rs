//! Starts, goals and solvers as a plan names them, and the starts and goals that those become on a grid.

use std::{convert::Infallible, fmt, str::FromStr};

use gridsweep_base::text_form::serde_as_text;
use gridsweep_solve::{
    Question, Start,
    grid::{Numbering, Square},
};

use super::{last::FarSquare, setting::Item};

/// What was typed for a start or a goal. Only its instance can tell whether that is a square, a keyword or a vertex.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TypedEnd {
    pub text: String,
    pub numbering: Numbering,
}

impl TypedEnd {
    /// On a graph, this prefix says that the rest is the name of a vertex.
    pub const VERTEX: &str = "vertex:";
    /// This prefix says that the rest is a keyword, though a vertex has that name.
    pub const KEYWORD: &str = "keyword:";

    /// The text as a square that is counted from 1, if it can be read as one.
    pub fn square(&self) -> Option<FarSquare> {
        let square: FarSquare = self.text.parse().ok()?;
        Some(square.counted_from_one(self.numbering))
    }

    /// The text that names the same end in another numbering.
    pub fn text_in(&self, numbering: Numbering) -> String {
        match self.square() {
            Some(square) if numbering != self.numbering => square.as_typed(numbering).to_string(),
            _ => self.text.clone(),
        }
    }
}

impl From<&str> for TypedEnd {
    fn from(text: &str) -> Self {
        Self {
            text: text.into(),
            numbering: Numbering::FromOne,
        }
    }
}

impl From<Start> for TypedEnd {
    fn from(start: Start) -> Self {
        start.to_string().as_str().into()
    }
}

impl FromStr for TypedEnd {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.into())
    }
}

/// A journal holds squares as counted from 1.
impl fmt::Display for TypedEnd {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text_in(Numbering::FromOne))
    }
}

/// A start on a known grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StartChoice {
    /// Every open square.
    All,
    /// The first open square. This choice is only ever a default.
    First,
    One(Start),
}

impl fmt::Display for StartChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            StartChoice::All => f.write_str("all"),
            StartChoice::First => f.write_str("the first open square"),
            StartChoice::One(start) => start.fmt(f),
        }
    }
}

/// A goal on a known grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalChoice {
    At(Square),
    LastRow,
    Border,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SolverChoice {
    /// Every solver that fits.
    All,
    /// The solver that is expected to be fastest.
    Auto,
    /// Only the outside programs.
    None,
    Named(String),
}

impl SolverChoice {
    /// The choices whose words no solver may take as its name.
    pub const RESERVED: [SolverChoice; 3] = [Self::All, Self::Auto, Self::None];

    pub fn as_str(&self) -> &str {
        match self {
            SolverChoice::All => "all",
            SolverChoice::Auto => "auto",
            SolverChoice::None => "none",
            SolverChoice::Named(name) => name,
        }
    }
}

impl From<&str> for SolverChoice {
    fn from(word: &str) -> Self {
        let reserved = Self::RESERVED
            .into_iter()
            .find(|choice| choice.as_str() == word);
        reserved.unwrap_or_else(|| SolverChoice::Named(word.into()))
    }
}

impl FromStr for SolverChoice {
    type Err = Infallible;

    fn from_str(word: &str) -> Result<Self, Infallible> {
        Ok(word.into())
    }
}

impl fmt::Display for SolverChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Item for TypedEnd {
    fn split(text: &str) -> Vec<&str> {
        vec![text]
    }
}

impl Item for SolverChoice {}

impl Item for Question {}

serde_as_text!(TypedEnd, SolverChoice);
