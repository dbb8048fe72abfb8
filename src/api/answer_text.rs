//! A right answer as a program would print it, for the `.out` files of `export`.

use gridsweep_base::{Count, CountExt, InvalidValue, invalid_value};
use gridsweep_plan::{AnswerKind, CallOptions, OutputField};
use gridsweep_report::Scene;
use gridsweep_solve::{
    Problem, Query, Question, Value, ValueExt, format_length,
    grid::{Moves, MovesExt, Square, SquareExt},
};

/// What is known of the answer to one query. A count or a walk is found only if it is to be printed.
pub struct Solution {
    pub value: Option<Value>,
    /// Every square of one walk. It is empty if there is none.
    pub walk: Option<Vec<Square>>,
}

/// Refuses a problem whose answers cannot be printed in this way.
pub fn check(call: &CallOptions, problem: &Problem) -> Result<(), InvalidValue> {
    if let Some(form) = &call.output {
        form.check_fit(problem.rules.question)?;
    }
    match call.answer_kind(problem.rules.moves) {
        AnswerKind::Letters if problem.rules.moves != Moves::Four => Err(invalid_value!(
            "letters are written only for 4 moves: use --answer squares"
        )),
        AnswerKind::Marks if problem.rules.question != Question::Route => Err(invalid_value!(
            "marks answer only route: use --answer numbered"
        )),
        _ => Ok(()),
    }
}

/// The answer, without its last line end.
pub fn text(call: &CallOptions, solution: &Solution, problem: &Problem, query: Query) -> String {
    let Solution { value, walk } = solution;
    let is_none = value.as_ref().is_some_and(|value| value.count().is(0))
        || walk.as_ref().is_some_and(Vec::is_empty);
    if is_none && let Some(text) = call.text_for_none(problem.rules.question) {
        return text;
    }
    let walk = walk.as_deref().unwrap_or_default();
    let route = || walk_text(walk, call.answer_kind(problem.rules.moves), problem);
    let Some(form) = &call.output else {
        return match value {
            Some(value) if *call.answer == AnswerKind::Number => number_text(value),
            _ => route(),
        };
    };
    let length = value
        .as_ref()
        .and_then(Value::length)
        .unwrap_or(walk.len().saturating_sub(1) as f64);
    let goal = problem.goal(query).first().copied();
    form.write(
        &|placeholder| placeholder.number(problem.grid.size(), query.start().square(), goal),
        &|field| match field {
            OutputField::Count => value
                .as_ref()
                .map_or(Count::default(), Value::count)
                .to_string(),
            OutputField::Length => format_length(length),
            OutputField::Route => route(),
        },
    )
}

fn number_text(value: &Value) -> String {
    match value {
        Value::ByLength(counts) => {
            let lines = counts
                .iter()
                .map(|(length, count)| format!("{length} {count}"));
            Vec::from_iter(lines).join("\n")
        }
        _ => value.to_number(),
    }
}

fn walk_text(walk: &[Square], kind: AnswerKind, problem: &Problem) -> String {
    let grid = &problem.grid;
    let squares = |first: i32| {
        let shifted = walk
            .iter()
            .map(|square| square.shifted((first - 1, first - 1)).to_string());
        Vec::from_iter(shifted).join(" ")
    };
    let letter = |&[from, to]: &[Square; 2]| {
        let letters = [('U', (-1, 0)), ('D', (1, 0)), ('L', (0, -1)), ('R', (0, 1))];
        letters
            .into_iter()
            .find(|&(_, shift)| {
                grid.shifted(from, shift) == to && problem.rules.moves.allows(grid, from, shift)
            })
            .map(|(letter, _)| letter)
    };
    match kind {
        AnswerKind::Number | AnswerKind::Squares => squares(1),
        AnswerKind::Squares0 => squares(0),
        AnswerKind::Letters => walk.array_windows().filter_map(letter).collect(),
        AnswerKind::Marks => Scene::of_walk(grid, walk).matrix().trim_end().into(),
        AnswerKind::Numbered => Scene::of_walk(grid, walk).numbered().trim_end().into(),
    }
}
