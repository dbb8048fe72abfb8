//! Finds the answer in what a program printed.

use regex::{Match, Regex};

use crate::solve::{Answer, Question, Value};

/// A minus after a letter or digit is a hyphen, and commas may set off thousands.
const NUMBER: &str =
    r"(?:\B-)?(?:[0-9]{1,3}(?:,[0-9]{3})+\b|[0-9]+)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?";

/// The escape codes with which programs colour their output.
const COLOUR: &str = r"\x1b\[[0-9;]*[A-Za-z]";
/// So many bytes of a line are quoted in a note.
const QUOTED_BYTES: usize = 120;

/// Room for decimals and padding.
const SPARE_DIGITS: usize = 100;
/// Less than the supervisor keeps of an output, so that a number that it cut is never read.
const MOST_DIGITS: usize = 100_000;

pub struct AnswerReader {
    pattern: Option<Regex>,
    number: Regex,
    colour: Regex,
}

impl AnswerReader {
    pub fn new(pattern: Option<&str>) -> Result<Self, regex::Error> {
        // `^` and `$` match at each line, whether it ends in LF or CRLF.
        let pattern = pattern.map(|pattern| Regex::new(&format!("(?mR){pattern}")));
        Ok(Self {
            pattern: pattern.transpose()?,
            number: Regex::new(NUMBER)?,
            colour: Regex::new(COLOUR)?,
        })
    }

    /// `squares` is the number of open squares, which bounds how long a right answer can be.
    pub fn answer(
        &self,
        output: &str,
        question: Question,
        squares: usize,
    ) -> Result<Answer, String> {
        let output = self.colour.replace_all(output, "");
        let Some(found) = self.find(&output) else {
            return Err(self.nothing_found(&output));
        };
        let line = line_that_ends_with(&output, found.end());
        let text = found.as_str().trim().replace(',', "");
        if text.len() > most_digits(question, squares) {
            return Err(format!(
                "it printed a number of {} digits or more, which is too long to be the answer",
                text.len()
            ));
        }
        let Ok(value) = Value::parse(without_zero_decimals(&text), question) else {
            return Err(format!(
                "{} is no answer to {question}, in {line:?}: give a pattern if it is the wrong number",
                last_line(&text).unwrap_or_default()
            ));
        };
        Ok(Answer {
            count: value.count(),
            length: value.length(),
            line: Some(line.into()),
            ..Answer::default()
        })
    }

    /// The last number, or what the pattern captures at its last match.
    fn find<'o>(&self, output: &'o str) -> Option<Match<'o>> {
        let Some(pattern) = &self.pattern else {
            return self.last_number(output);
        };
        let groups = pattern.captures_iter(output).last()?;
        groups.get(1).or(groups.get(0))
    }

    /// In a list such as `1,1,304`, the commas set off no thousands.
    fn last_number<'o>(&self, output: &'o str) -> Option<Match<'o>> {
        let found = self.number.find_iter(output).last()?;
        let before = output[..found.start()].strip_suffix(',');
        let is_in_list = before.is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()));
        match found.as_str().rfind(',') {
            Some(comma) if is_in_list => self.number.find_at(output, found.start() + comma),
            _ => Some(found),
        }
    }

    fn nothing_found(&self, output: &str) -> String {
        let what = match self.pattern {
            Some(_) => "nothing that matches the pattern",
            None => "no number",
        };
        match last_line(output) {
            Some(line) => format!("it printed {what}: its last line is {line:?}"),
            None => format!("it printed {what}"),
        }
    }
}

/// A walk has at most 8 ways to go on from a square, so each square adds less than a digit to a count.
fn most_digits(question: Question, squares: usize) -> usize {
    match question {
        Question::Route => SPARE_DIGITS,
        _ => (squares + SPARE_DIGITS).min(MOST_DIGITS),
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

/// The end of the last line that is not blank.
pub fn last_line(output: &str) -> Option<&str> {
    let mut lines = output.lines().map(str::trim);
    let line = lines.rfind(|line| !line.is_empty())?;
    let start = line.ceil_char_boundary(line.len().saturating_sub(QUOTED_BYTES));
    Some(&line[start..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(
        pattern: Option<&str>,
        output: &str,
        question: Question,
    ) -> Result<(String, Option<f64>), String> {
        AnswerReader::new(pattern)
            .unwrap()
            .answer(output, question, 20)
            .map(|answer| (answer.count.to_string(), answer.length))
    }

    #[test]
    fn the_last_number_is_the_answer() {
        for output in [
            "1508",
            "from 1,1: 1508 ways.\r\nbye\n",
            "ways-1508",
            "\x1b[32m1508\x1b[0m",
            "1508.00",
            "1,508",
        ] {
            assert_eq!(
                read(None, output, Question::RoundTrips),
                Ok(("1508".into(), None)),
                "{output:?}"
            );
        }
    }

    #[test]
    fn the_commas_of_a_list_set_off_no_thousands() {
        assert_eq!(
            read(None, "1,1,304", Question::Tours),
            Ok(("304".into(), None))
        );
    }

    #[test]
    fn a_pattern_picks_another_number() {
        assert_eq!(
            read(
                Some(r"^total (\d+)$"),
                "total 7\r\ntook 3 ms",
                Question::Tours
            ),
            Ok(("7".into(), None))
        );
    }

    #[test]
    fn a_route_is_its_length_or_minus_one() {
        assert_eq!(
            read(None, "cost = 12.5", Question::Route),
            Ok(("1".into(), Some(12.5)))
        );
        assert_eq!(
            read(None, "cost = -1", Question::Route),
            Ok(("0".into(), None))
        );
    }

    #[test]
    fn a_number_too_long_for_the_grid_is_refused_in_few_words() {
        assert!(read(None, &"7".repeat(120), Question::Cycles).is_ok());
        for question in [Question::Cycles, Question::Route] {
            let cause = read(None, &"7".repeat(200_000), question).unwrap_err();
            assert!(cause.contains("too long") && cause.len() < 100, "{cause}");
        }
    }

    #[test]
    fn what_is_no_count_is_refused() {
        for output in ["", "done", "-5", "0.25 s", "1e9"] {
            assert!(read(None, output, Question::Cycles).is_err(), "{output:?}");
        }
    }
}
