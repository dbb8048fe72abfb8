//! Starts, goals and solvers as a plan names them, before there is a grid to make them exact.

use std::{convert::Infallible, fmt, str::FromStr};

use super::{last::FarSquare, setting::Item};
use crate::{
    grid::Square,
    solve::{Goal, Question, Start},
    text_form::serde_as_text,
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StartChoice {
    /// Every open square.
    All,
    /// The first open square. This choice is only ever a default.
    First,
    One(Start),
    Far(FarSquare),
    /// A vertex of a graph, by its name.
    Vertex(String),
}

impl StartChoice {
    pub fn is_square(&self) -> bool {
        matches!(self, StartChoice::One(Start::At(_)) | StartChoice::Far(_))
    }

    /// Replaces each `last` in the start with the row or column of `far_corner`.
    pub fn without_last(self, far_corner: Square) -> Self {
        match self {
            StartChoice::Far(square) => {
                StartChoice::One(Start::At(square.without_last(far_corner)))
            }
            _ => self,
        }
    }

    pub fn counted_from_zero(self) -> Self {
        match self {
            StartChoice::One(Start::At(at)) => StartChoice::One(Start::At(at.shifted((1, 1)))),
            StartChoice::Far(square) => StartChoice::Far(square.counted_from_zero()),
            _ => self,
        }
    }
}

impl FromStr for StartChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "all" {
            return Ok(StartChoice::All);
        }
        if let Ok(square) = text.parse() {
            return Ok(StartChoice::Far(square));
        }
        Ok(text
            .parse()
            .map_or_else(|_| StartChoice::Vertex(text.into()), StartChoice::One))
    }
}

impl fmt::Display for StartChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            StartChoice::All => f.write_str("all"),
            StartChoice::First => f.write_str("the first open square"),
            StartChoice::One(start) => start.fmt(f),
            StartChoice::Far(square) => square.fmt(f),
            StartChoice::Vertex(name) => f.write_str(name),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Default)]
pub enum GoalChoice {
    /// The maze's own goal. This choice is only ever a default.
    #[default]
    Own,
    At(Square),
    Far(FarSquare),
    LastRow,
    Border,
    /// A vertex of a graph, by its name.
    Vertex(String),
}

impl GoalChoice {
    pub fn counted_from_zero(self) -> Self {
        match self {
            GoalChoice::At(square) => GoalChoice::At(square.shifted((1, 1))),
            GoalChoice::Far(square) => GoalChoice::Far(square.counted_from_zero()),
            _ => self,
        }
    }

    /// Replaces each `last` in the goal with the row or column of `far_corner`.
    pub fn without_last(self, far_corner: Square) -> Self {
        match self {
            GoalChoice::Far(square) => GoalChoice::At(square.without_last(far_corner)),
            _ => self,
        }
    }
}

impl FromStr for GoalChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            Goal::LAST_ROW => Ok(GoalChoice::LastRow),
            Goal::BORDER => Ok(GoalChoice::Border),
            _ => match (text.parse(), text.parse()) {
                (Ok(square), _) => Ok(GoalChoice::At(square)),
                (_, Ok(square)) => Ok(GoalChoice::Far(square)),
                _ => Ok(GoalChoice::Vertex(text.into())),
            },
        }
    }
}

impl fmt::Display for GoalChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            GoalChoice::Own => f.write_str("the maze's own"),
            GoalChoice::At(square) => square.fmt(f),
            GoalChoice::Far(square) => square.fmt(f),
            GoalChoice::LastRow => f.write_str(Goal::LAST_ROW),
            GoalChoice::Border => f.write_str(Goal::BORDER),
            GoalChoice::Vertex(name) => f.write_str(name),
        }
    }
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

impl Item for StartChoice {
    fn split(text: &str) -> Vec<&str> {
        vec![text]
    }
}

impl Item for SolverChoice {}

impl Item for Question {}

serde_as_text!(StartChoice, GoalChoice, SolverChoice);
