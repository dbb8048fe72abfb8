//! An answer that is a number: a count, or a route's length.

use std::{ops::Range, sync::LazyLock};

use regex::{Match, Regex};

use crate::{
    programs::quote::{beginning, last_line},
    solve::{Answer, Count, Precision, Printed, Question, Value, format_length},
};

/// A minus after a letter or digit is a hyphen, and commas may set off thousands.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:\B-)?(?:[0-9]{1,3}(?:,[0-9]{3})+\b|[0-9]+)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")
        .expect("it is a regular expression")
});

/// A number with a unit of time, or the number of a case.
static TIME_OR_CASE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)[0-9]+(?:\.[0-9]+)? ?(?:[mnuµ]?s|secs?|(?:milli|micro|nano)?seconds?)\b|(?:#|\bcase )[0-9]+").expect("it is a regular expression")
});

/// A size such as `3 x 4`, or a square such as `(1, 2)`.
static SIZE_OR_SQUARE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[0-9]+ ?(?:[xX×]|by) ?[0-9]+|\([0-9]+, ?[0-9]+\)")
        .expect("it is a regular expression")
});

/// The digits allowed for decimals and padding.
const SPARE_DIGITS: usize = 100;
/// This limit is less than the supervisor keeps of an output, so a number that was cut off is never read.
const MAX_DIGITS: usize = 100_000;

/// The last number of the output. In a list such as `1,1,304`, the commas are not thousands separators.
pub fn last_number(output: &str) -> Option<Match<'_>> {
    let found = NUMBER.find_iter(output).last()?;
    let before = output[..found.start()].strip_suffix(',');
    let is_in_list = before.is_some_and(|text| text.ends_with(|c: char| c.is_ascii_digit()));
    match found.as_str().rfind(',') {
        Some(comma) if is_in_list => NUMBER.find_at(output, found.start() + comma),
        _ => Some(found),
    }
}

/// `found` is the number within `output`. The open `squares` bound how long a right answer can be.
pub fn read(
    output: &str,
    found: Range<usize>,
    question: Question,
    squares: usize,
) -> Result<Answer, String> {
    let line = line_that_ends_with(output, found.end);
    let text = output[found].trim().replace(',', "");
    if text.len() > most_digits(question, squares) {
        return Err(format!(
            "it printed a number of {} digits or more, which is too long to be the answer",
            text.len()
        ));
    }
    let Ok(value) = Value::parse(without_zero_decimals(&text), question) else {
        return Err(format!(
            "{} is not an answer to {question}, in {line:?} (give --program-pattern if that is the wrong number)",
            last_line(&text).unwrap_or_default()
        ));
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

/// The text without a time at its end, such as `took 0.25 ms`.
pub fn before_last_time(text: &str) -> &str {
    match TIME_OR_CASE.find_iter(text).last() {
        Some(time) if !NUMBER.is_match(&text[time.end()..]) => &text[..time.start()],
        _ => text,
    }
}

/// The note on a route that has numbers `beside` it, none of which is its `length`.
pub fn other_length(beside: &str, length: f64) -> Option<String> {
    let numbers = || {
        TIME_OR_CASE
            .split(beside)
            .flat_map(|text| SIZE_OR_SQUARE.split(text))
            .flat_map(|text| NUMBER.find_iter(text))
            .map(|found| found.as_str())
    };
    let is_right = |text: &str| {
        text.replace(',', "")
            .parse()
            .is_ok_and(|printed: f64| Precision::Printed.are_equal(printed, length))
    };
    let first = numbers().next()?;
    (!numbers().any(is_right)).then(|| lengths_differ(&beginning(first), length))
}

pub fn lengths_differ(printed: &str, length: f64) -> String {
    format!(
        "it gives the length as {printed}, and its route has length {}",
        format_length(length)
    )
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
