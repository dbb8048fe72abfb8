//! Finds the answer in what a program printed: a `number`, counts by `lengths`, a `route`, or a maze with `marks`.

mod lengths;
mod marks;
mod number;
mod route;
#[cfg(test)]
mod tests;

use std::{borrow::Cow, ops::Range};

use regex::Regex;

pub use self::route::squares_in;
use super::quote;
use crate::{
    plan::{AnswerKind, CallOptions},
    solve::{Answer, LengthCounts, Problem, Query, Question},
};

/// The escape codes with which programs colour their output.
const COLOUR: &str = r"\x1b\[[0-9;]*[A-Za-z]";

pub struct AnswerReader {
    kind: AnswerKind,
    pattern: Option<Regex>,
    no_route: Option<String>,
    colour: Regex,
}

impl AnswerReader {
    pub fn new(call: &CallOptions) -> Result<Self, regex::Error> {
        // `^` and `$` match at each line, whether it ends in LF or CRLF.
        let pattern = call
            .pattern
            .as_ref()
            .map(|pattern| Regex::new(&format!("(?mR){pattern}")));
        Ok(Self {
            kind: *call.answer,
            pattern: pattern.transpose()?,
            no_route: call.no_route.clone().filter(|text| !text.is_empty()),
            colour: Regex::new(COLOUR)?,
        })
    }

    pub fn answer(&self, output: &str, problem: &Problem, query: Query) -> Result<Answer, String> {
        let output = &*self.without_colours(output);
        if self.says_no_route(output) {
            return Ok(quoting(Answer::route(None), output));
        }
        if problem.lengths.by_length && self.pattern.is_none() {
            // With no walks there is nothing to print. A lone number is read as the total.
            let nothing = output.trim().is_empty().then(LengthCounts::default);
            if let Some(counts) = lengths::read(output).or(nothing) {
                return Ok(quoting(Answer::by_length(counts), output));
            }
        }
        let found = self.find(output)?;
        let text = &output[found.clone()];
        let answer = match self.kind {
            AnswerKind::Number => {
                return number::read(output, found, problem.question, problem.grid.open_count());
            }
            _ if text.trim() == "-1" => Some(Answer::route(None)),
            AnswerKind::Squares => route::from_squares(text, 0, problem, query),
            AnswerKind::Squares0 => route::from_squares(text, 1, problem, query),
            AnswerKind::Letters => route::from_letters(text, problem, query),
            AnswerKind::Marks => marks::read(text, problem, query),
        };
        match answer {
            Some(answer) => Ok(quoting(answer, text)),
            None => Err(self.nothing_found(output, problem.question)),
        }
    }

    /// Reads the answer in a piped program's line, where the number comes first.
    pub fn leading_answer(
        &self,
        text: &str,
        problem: &Problem,
        query: Query,
    ) -> Result<Answer, String> {
        let first_word = text.split_ascii_whitespace().next().unwrap_or("");
        let is_plain =
            self.kind == AnswerKind::Number && self.pattern.is_none() && !problem.lengths.by_length;
        if is_plain && first_word.parse::<f64>().is_ok() && !self.says_no_route(text) {
            return number::read(
                first_word,
                0..first_word.len(),
                problem.question,
                problem.grid.open_count(),
            );
        }
        self.answer(text, problem, query)
    }

    fn without_colours<'o>(&self, output: &'o str) -> Cow<'o, str> {
        if output.contains('\x1b') {
            self.colour.replace_all(output, "")
        } else {
            output.into()
        }
    }

    /// Whether the output has the program's text for "no route", and not just within a word or a number.
    fn says_no_route(&self, output: &str) -> bool {
        let Some(text) = &self.no_route else {
            return false;
        };
        // A route or a maze is full of numbers, so there the text must be a line of its own.
        if !text.contains(char::is_alphabetic) {
            return output.lines().any(|line| line.trim() == text);
        }
        output.match_indices(text).any(|(start, _)| {
            !output[..start].ends_with(char::is_alphanumeric)
                && !output[start + text.len()..].starts_with(char::is_alphanumeric)
        })
    }

    /// Finds the answer: the capture of the pattern's last match, or else the last number, or for a route all output.
    fn find(&self, output: &str) -> Result<Range<usize>, String> {
        if let Some(pattern) = &self.pattern {
            let groups = pattern.captures_iter(output).last();
            let found = groups.and_then(|groups| groups.get(1).or(groups.get(0)));
            return found
                .map(|group| group.range())
                .ok_or_else(|| quote::printed("nothing that matches the pattern", output));
        }
        match self.kind {
            AnswerKind::Number => match number::last_number(output) {
                Some(found) => Ok(found.range()),
                None => Err(self.with_advice(quote::printed("no number", output), output)),
            },
            _ => Ok(0..output.len()),
        }
    }

    fn nothing_found(&self, output: &str, question: Question) -> String {
        let what = match self.kind {
            AnswerKind::Marks => "no maze of the right size".into(),
            kind => format!("no {question} as {kind}"),
        };
        self.with_advice(quote::printed(&what, output), output)
    }

    fn with_advice(&self, cause: String, output: &str) -> String {
        let line = quote::last_line(output).unwrap_or("").to_lowercase();
        let is_denial = ["no", "impossible", "unreachable"]
            .iter()
            .any(|word| line.starts_with(word));
        if is_denial && self.no_route.is_none() {
            return cause + "; if that means no route, give it as --no-route";
        }
        cause
    }
}

fn quoting(answer: Answer, output: &str) -> Answer {
    Answer {
        line: Some(quote::beginning(output).into()),
        ..answer
    }
}
