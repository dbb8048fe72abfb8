//! A walk that is printed as rows and columns, in any punctuation.

use gridsweep_solve::{
    Problem, Query, Question, QuestionExt, Spacing,
    grid::{MovesExt, Square},
};

use super::{
    printed_walk::{PrintedWalk, Strays},
    remarks,
};

/// Up to this many numbers before or after a route can be its length or a time.
const MAX_STRAY_NUMBERS: usize = 3;

/// The whole numbers of a text, in any punctuation. One that is too large is off every grid.
fn numbers_in(text: &str) -> Vec<u32> {
    let mut numbers = Vec::new();
    for digits in text.as_bytes().split(|byte| !byte.is_ascii_digit()) {
        let add_digit = |number: u32, digit: &u8| {
            number
                .saturating_mul(10)
                .saturating_add((digit - b'0').into())
        };
        if !digits.is_empty() {
            numbers.push(digits.iter().fold(0, add_digit));
        }
    }
    numbers
}

/// The squares of a text, as pairs of row and column. `None` if a row lacks its column.
pub fn squares_in(text: &str) -> Option<Vec<Square>> {
    let numbers = numbers_in(text);
    numbers.len().is_multiple_of(2).then(|| pairs(&numbers, 0))
}

/// How many numbers the text has, besides times and the maze's size.
pub fn count_beside_size(text: &str, problem: &Problem) -> usize {
    let size = problem.grid.size();
    let numbers = remarks::numbers(text, size).flat_map(|number| numbers_in(&text[number]));
    let numbers = Vec::from_iter(numbers);
    let rest = numbers.strip_prefix(&[size.rows, size.cols]);
    rest.unwrap_or(&numbers).len()
}

fn pairs(numbers: &[u32], offset: u32) -> Vec<Square> {
    let square = |&[row, col]: &[u32; 2]| {
        Square::new(row.saturating_add(offset), col.saturating_add(offset))
    };
    numbers.as_chunks().0.iter().map(square).collect()
}

/// Reads a walk, adding `offset` to each number. `None` if there is no square.
pub fn read(
    text: &str,
    offset: u32,
    strays: Strays,
    problem: &Problem,
    query: Query,
) -> Option<PrintedWalk> {
    let has_goal = problem.rules.question.needs_goal();
    let (text, most_before, most_after) = match strays {
        Strays::Refused => (text, 0, 0),
        Strays::Allowed if has_goal => (text, MAX_STRAY_NUMBERS, MAX_STRAY_NUMBERS),
        // Without a goal to show where the walk ends, two numbers more are a square more.
        Strays::Allowed => (remarks::before_last_time(text), MAX_STRAY_NUMBERS, 1),
    };
    // Two leaps in a line would look like one illegal leap, so a piece's walk lists every square.
    let is_of_piece = problem.rules.moves.leaps() && problem.rules.question != Question::Route;
    let spacing = if is_of_piece {
        Spacing::EverySquare
    } else {
        Spacing::Corners
    };
    let numbers = numbers_in(text);
    let used = |before: usize, after: usize| {
        let used = numbers.get(before..numbers.len().checked_sub(after)?)?;
        (!used.is_empty() && used.len().is_multiple_of(2)).then_some(used)
    };
    let reading = |(before, after)| {
        let route = pairs(used(before, after)?, offset);
        Some(PrintedWalk::of(
            route,
            spacing,
            beside(text, before, after),
            problem,
            query,
        ))
    };
    let has_right_ends = |&(before, after): &(usize, usize)| {
        used(before, after).is_some_and(|used| {
            let [first, last] =
                [0, used.len() - 2].map(|index| pairs(&used[index..index + 2], offset)[0]);
            query.start().square().is_none_or(|start| start == first)
                && (!has_goal || problem.goal(query).contains(&last))
        })
    };

    // A stray number can happen to pair up like the ends, so several readings may have to be walked.
    let all =
        (0..=most_before).flat_map(|before| (0..=most_after).map(move |after| (before, after)));
    PrintedWalk::best(all.filter(has_right_ends).filter_map(reading))
        .or_else(|| reading((numbers.len() % 2, 0)))
}

/// The words around a walk that leaves out the first `before` numbers of `text` and the last `after`.
fn beside(text: &str, before: usize, after: usize) -> String {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let mut rest = text;
    for _ in 0..before {
        rest = rest
            .trim_start_matches(|symbol| !is_digit(symbol))
            .trim_start_matches(is_digit);
    }
    let start = text.len() - rest.trim_start_matches(|symbol| !is_digit(symbol)).len();
    rest = text;
    for _ in 0..after {
        rest = rest
            .trim_end_matches(|symbol| !is_digit(symbol))
            .trim_end_matches(is_digit);
    }
    let end = rest.trim_end_matches(|symbol| !is_digit(symbol)).len();
    // A letter that touches the first number belongs to it, as in `r1c2`.
    format!(
        "{}\n{}",
        text[..start].trim_end_matches(char::is_alphabetic),
        &text[end..]
    )
}
