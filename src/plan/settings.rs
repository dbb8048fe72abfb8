//! What is asked of a board or a maze. Whatever is left unsaid falls to that instance's defaults.

use std::{collections::BTreeMap, fmt, num::NonZeroUsize, str::FromStr};

use crate::{
    grid::{Moves, Square},
    solve::{Goal, Question, Start},
    text_form::serde_as_text,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub moves: Option<Moves>,
    pub questions: Vec<Question>,
    pub starts: Vec<StartChoice>,
    pub goal: Option<GoalChoice>,
    pub walls: Vec<String>,
    pub solvers: Vec<String>,
    /// The most starts in one unit.
    pub block: Option<NonZeroUsize>,
    /// Known answers as they were typed. That of `all` holds for each start without its own.
    pub known: BTreeMap<StartChoice, String>,
}

impl Settings {
    /// Fills what this one leaves unsaid from `other`.
    pub fn or(self, other: &Settings) -> Settings {
        fn either<T: Clone>(ours: Vec<T>, theirs: &[T]) -> Vec<T> {
            if ours.is_empty() {
                theirs.to_vec()
            } else {
                ours
            }
        }
        // Known answers hold only for the problem that they were written for.
        let changes_problem = self.moves.is_some_and(|moves| Some(moves) != other.moves)
            || self.goal.is_some_and(|goal| Some(goal) != other.goal)
            || !self.questions.is_empty() && self.questions != other.questions
            || !self.walls.is_empty() && self.walls != other.walls;
        Settings {
            moves: self.moves.or(other.moves),
            questions: either(self.questions, &other.questions),
            starts: either(self.starts, &other.starts),
            goal: self.goal.or(other.goal),
            walls: either(self.walls, &other.walls),
            solvers: either(self.solvers, &other.solvers),
            block: self.block.or(other.block),
            known: if self.known.is_empty() && !changes_problem {
                other.known.clone()
            } else {
                self.known
            },
        }
    }

    /// Renumbers squares that were typed from 0.
    pub fn counted_from_zero(self) -> Settings {
        let goal = self.goal.map(|goal| {
            if let GoalChoice::At(at) = goal {
                GoalChoice::At(at.shifted((1, 1)))
            } else {
                goal
            }
        });
        let starts = self
            .starts
            .iter()
            .map(|start| start.counted_from_zero())
            .collect();
        let known = self
            .known
            .into_iter()
            .map(|(start, answer)| (start.counted_from_zero(), answer))
            .collect();
        Settings {
            goal,
            starts,
            known,
            ..self
        }
    }
}

/// Splits `--wall 0,4`. A comma on its own is the symbol.
pub fn wall_symbols(lists: &[String]) -> Vec<String> {
    let split = |list: &String| match list.as_str() {
        "," => vec![",".into()],
        _ => list
            .split(',')
            .filter(|symbol| !symbol.is_empty())
            .map(String::from)
            .collect(),
    };
    lists.iter().flat_map(split).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StartChoice {
    All,
    One(Start),
}

impl StartChoice {
    fn counted_from_zero(self) -> Self {
        match self {
            StartChoice::One(Start::At(square)) => {
                StartChoice::One(Start::At(square.shifted((1, 1))))
            }
            _ => self,
        }
    }
}

impl FromStr for StartChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let one = || {
            text.parse().map_err(|_| {
                format!("{text:?} is no start: write all, any, or ROW,COL such as 2,3")
            })
        };
        if text == "all" {
            Ok(StartChoice::All)
        } else {
            one().map(StartChoice::One)
        }
    }
}

impl fmt::Display for StartChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            StartChoice::All => f.write_str("all"),
            StartChoice::One(start) => start.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalChoice {
    At(Square),
    LastRow,
    Border,
}

impl FromStr for GoalChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            Goal::LAST_ROW => Ok(GoalChoice::LastRow),
            Goal::BORDER => Ok(GoalChoice::Border),
            _ => text
                .parse()
                .map(GoalChoice::At)
                .map_err(|_| format!("{text:?} is no goal: write last-row, border, or ROW,COL")),
        }
    }
}

impl fmt::Display for GoalChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            GoalChoice::At(square) => square.fmt(f),
            GoalChoice::LastRow => f.write_str(Goal::LAST_ROW),
            GoalChoice::Border => f.write_str(Goal::BORDER),
        }
    }
}

serde_as_text!(StartChoice, GoalChoice);
