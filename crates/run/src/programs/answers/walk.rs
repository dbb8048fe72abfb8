//! Reads a walk in the notation that the program is said to use.

use std::path::Path;

use gridsweep_plan::{AnswerKind, CallOptions};
use gridsweep_solve::{Problem, Query, QuestionExt};

use super::{
    letters,
    marks::{self, Marked},
    numbered,
    printed_walk::{PrintedWalk, Strays, starts_on_goal},
    squares,
};

/// Reads the walk in `text`. `None` if there is none of this kind.
pub fn read(
    text: &str,
    call: &CallOptions,
    maze_file: Option<&Path>,
    strays: Strays,
    problem: &Problem,
    query: Query,
) -> Option<PrintedWalk> {
    match call.answer_kind(problem.rules.moves) {
        AnswerKind::Number => None,
        AnswerKind::Squares => squares::read(text, 0, strays, problem, query),
        AnswerKind::Squares0 => squares::read(text, 1, strays, problem, query),
        AnswerKind::Letters => letters::read(text, problem, query),
        AnswerKind::Numbered => numbered::read(text, problem, query),
        AnswerKind::Marks if call.suboptimal.is_some() => {
            marks::read(text, Marked::Search, maze_file, problem, query)
        }
        AnswerKind::Marks => marks::read(text, Marked::Route, maze_file, problem, query),
    }
}

/// Whether `text` has what is meant as a route, legal or not. Naming the two ends is not enough.
pub fn is_in(
    text: &str,
    call: &CallOptions,
    maze_file: Option<&Path>,
    problem: &Problem,
    query: Query,
) -> bool {
    const NUMBERS_OF_THREE_SQUARES: usize = 6;
    match call.answer_kind(problem.rules.moves) {
        AnswerKind::Number => false,
        AnswerKind::Letters => letters::has_run_of_moves(text),
        AnswerKind::Squares | AnswerKind::Squares0 => {
            squares::count_beside_size(text, problem) >= NUMBERS_OF_THREE_SQUARES
        }
        AnswerKind::Marks => marks::marks_a_wall(text, maze_file, problem),
        AnswerKind::Numbered => {
            // A program that gives up on a tour may show how far it came.
            let least = if problem.rules.question.covers_grid() {
                problem
                    .rules
                    .question
                    .tour_length(problem.grid.open_count())
            } else {
                1
            };
            let walk = numbered::read(text, problem, query);
            walk.and_then(|walk| walk.length) >= Some(least.into())
        }
    }
}

/// What a program printed if [`read`] finds nothing.
pub fn nothing_of(kind: AnswerKind) -> &'static str {
    match kind {
        AnswerKind::Marks => "no maze of the right size",
        AnswerKind::Numbered => "no numbered board of the right size",
        AnswerKind::Letters => "no route in letters, such as RRDL",
        _ => "no route as rows and columns",
    }
}

/// Whether the output is blank because the start is on the goal, so that the route has no letters.
pub fn is_spelt_by_nothing(
    output: &str,
    kind: AnswerKind,
    problem: &Problem,
    query: Query,
) -> bool {
    kind == AnswerKind::Letters && output.trim().is_empty() && starts_on_goal(problem, query)
}
