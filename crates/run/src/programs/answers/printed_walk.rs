//! A walk as an answer. It is followed move by move, and gridsweep adds up its length itself.

use gridsweep_solve::{
    Answer, ClaimedWalk, Problem, Query, Question, Spacing, Value, grid::Square,
};

/// Whether a few numbers around a route, such as its length, may be passed over.
#[derive(Clone, Copy, PartialEq)]
pub enum Strays {
    Allowed,
    Refused,
}

pub struct PrintedWalk {
    /// The answer, with the walk's fault if it has one.
    pub answer: Answer,
    /// The marks of a whole search have no length.
    pub length: Option<f64>,
    /// The text that is not part of the walk.
    pub beside: String,
}

impl PrintedWalk {
    /// Follows the walk. `listed` has at least one square.
    pub fn of(
        listed: Vec<Square>,
        spacing: Spacing,
        beside: String,
        problem: &Problem,
        query: Query,
    ) -> Self {
        let walk = ClaimedWalk {
            listed: &listed,
            spacing,
            problem,
        };
        let fault = walk.fault(query);
        let (length, mut answer) = match problem.rules.question {
            Question::Route => (
                walk.length(),
                Answer::route(Some(walk.length())).with_route(listed),
            ),
            _ => (walk.closed_moves() as f64, Answer::new(Value::Walk)),
        };
        answer.extras().fault = fault;
        Self {
            answer,
            length: Some(length),
            beside,
        }
    }

    /// The first of several readings that holds, or else the first of all.
    pub fn best(readings: impl Iterator<Item = Self>) -> Option<Self> {
        let mut first = None;
        for mut reading in readings {
            if reading.answer.extras().fault.is_none() {
                return Some(reading);
            }
            first.get_or_insert(reading);
        }
        first
    }
}

pub fn starts_on_goal(problem: &Problem, query: Query) -> bool {
    query
        .start()
        .square()
        .is_some_and(|start| problem.goal(query).contains(&start))
}
