//! An answer that is a number: a count, a count for each length, or a route's length.

use std::{ops::Range, sync::LazyLock};

use gridsweep_base::{Count, LengthCounts};
use gridsweep_solve::{Answer, Precision, Printed, Problem, Query, Question, Value, ValueExt};
use regex::{Captures, Regex};

use super::{
    fault::OutputFault,
    remarks::{self, Echoes},
};
use crate::programs::quote::{beginning, last_line};

/// The digits allowed for decimals and padding.
const SPARE_DIGITS: usize = 100;
/// This limit is less than the supervisor keeps of an output, so a number that was cut off is never read.
const MAX_DIGITS: usize = 100_000;

/// A line `LENGTH COUNT`, or a word `LENGTH:COUNT`.
static PAIR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?mR)\b([0-9]+): ?([0-9]+)\b|^[ \t]*([0-9]+)[ \t,]+([0-9]+)[ \t]*$")
        .expect("it is a regular expression")
});

/// The place of the one number that can be the answer, or `None` if there is no number. The error names two that differ.
pub fn only_number(
    output: &str,
    problem: &Problem,
    query: Query,
) -> Result<Option<Range<usize>>, OutputFault> {
    let mut numbers = Vec::from_iter(remarks::numbers(output, problem.grid.size()));
    let Some(last) = numbers.pop() else {
        return Ok(None);
    };
    let answer = &output[last.clone()];
    let echoes = Echoes::of(problem, query);
    let earlier = echoes.without_pairs(numbers.into_iter().map(|number| &output[number]));
    let differs = |number: &&str| !are_same(number, answer) && !echoes.has_single(number);
    match earlier.into_iter().find(differs) {
        Some(other) => Err(ambiguity(other, answer)),
        None => Ok(Some(last)),
    }
}

/// A number of the text that could be the length of a route, or the count of some walks.
pub fn positive_number(text: &str, problem: &Problem, query: Query) -> Option<String> {
    let echoes = Echoes::of(problem, query);
    let mut numbers = remarks::lengths_beside(text, problem, query).into_iter();
    numbers.find(|number| remarks::value_of(number) > Some(0.0) && !echoes.has_single(number))
}

pub fn ambiguity(one: &str, other: &str) -> OutputFault {
    OutputFault::Ambiguous(beginning(one), beginning(other))
}

/// Counts are compared by their digits, as they can be too large for a float.
fn are_same(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|number| number.replace(',', ""));
    without_zero_decimals(&one) == without_zero_decimals(&other)
}

/// `found` is the number within `output`. The open `squares` bound how long a right answer can be.
pub fn read(
    output: &str,
    found: Range<usize>,
    question: Question,
    squares: usize,
) -> Result<Answer, OutputFault> {
    let line = line_that_ends_with(output, found.end);
    let text = output[found].trim().replace(',', "");
    if text.len() > most_digits(question, squares) {
        return Err(OutputFault::TooManyDigits(text.len()));
    }
    let Ok(value) = Value::parse(without_zero_decimals(&text), question) else {
        return Err(OutputFault::BadNumber {
            number: last_line(&text).unwrap_or_default().into(),
            question,
            line: line.into(),
        });
    };
    Ok(Answer {
        printed: Some(Box::new(Printed {
            line: line.into(),
            ..Printed::default()
        })),
        ..Answer::new(value)
    })
}

/// Reads a count that is all digits. Parsing takes quadratic time, so a number of absurd length is no count.
pub fn count(digits: &str) -> Option<Count> {
    let is_count = digits.len() <= MAX_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_count.then(|| digits.parse().ok())?
}

/// The fault of a route that has numbers `beside` it, none of which is its `length`.
pub fn other_length(
    beside: &str,
    length: f64,
    problem: &Problem,
    query: Query,
) -> Option<OutputFault> {
    let numbers = remarks::lengths_beside(beside, problem, query);
    let is_right = |text: &String| {
        remarks::value_of(text).is_some_and(|stated| Precision::Stated.are_equal(stated, length))
    };
    let first = numbers.first()?;
    (!numbers.iter().any(is_right)).then(|| OutputFault::LengthsDiffer {
        printed: beginning(first),
        walked: length,
    })
}

/// A walk has at most 8 ways to go on from a square, so each square adds less than a digit to a count.
fn most_digits(question: Question, squares: usize) -> usize {
    match question {
        Question::Route => SPARE_DIGITS,
        _ => (squares + SPARE_DIGITS).min(MAX_DIGITS),
    }
}

/// A count may be printed as a float: `1508.00`.
fn without_zero_decimals(number: &str) -> &str {
    match number.split_once('.') {
        Some((whole, decimals)) if decimals.bytes().all(|digit| digit == b'0') => whole,
        _ => number,
    }
}

/// The line in which a match ends at the byte `end`.
fn line_that_ends_with(output: &str, end: usize) -> &str {
    let rest_of_line = output[end..].find('\n').unwrap_or(output.len() - end);
    last_line(&output[..end + rest_of_line]).unwrap_or_default()
}

/// Reads the pairs of length and count. `None` if the output has no such pair.
pub fn counts_by_length(output: &str) -> Option<LengthCounts> {
    let mut pairs = PAIR.captures_iter(output).peekable();
    pairs.peek()?;
    let pair = |found: Captures| {
        let (_, [length, digits]) = found.extract();
        Some((length.parse().ok()?, count(digits)?))
    };
    pairs.map(pair).collect()
}
