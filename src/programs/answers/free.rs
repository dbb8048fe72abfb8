//! Finds the answer in output of no fixed form, and passes over prompts and remarks around it.

use std::ops::Range;

use regex::Regex;

use super::{
    lengths, number, quoted,
    walk::{self, PrintedWalk, Strays},
};
use crate::{
    plan::{AnswerKind, CallOptions},
    programs::quote,
    solve::{Answer, LengthCounts, Problem, Query},
};

pub struct FreeReader {
    pattern: Option<Regex>,
    no_route: Option<String>,
}

impl FreeReader {
    pub fn new(call: &CallOptions) -> Result<Self, regex::Error> {
        // `^` and `$` match at each line, whether it ends in LF or CRLF.
        let pattern = call
            .pattern
            .as_ref()
            .map(|pattern| Regex::new(&format!("(?mR){pattern}")));
        Ok(Self {
            pattern: pattern.transpose()?,
            no_route: call.no_route_text(),
        })
    }

    pub fn answer(
        &self,
        output: &str,
        kind: AnswerKind,
        problem: &Problem,
        query: Query,
    ) -> Result<Answer, String> {
        if self.says_no_route(output) && !walk::is_spelt_by_nothing(output, kind, problem, query) {
            return Ok(Answer::route(None));
        }
        if kind == AnswerKind::Number && problem.lengths.by_length && self.pattern.is_none() {
            // With no walks there is nothing to print. A lone number is read as the total.
            let nothing = output.trim().is_empty().then(LengthCounts::default);
            if let Some(counts) = lengths::read(output).or(nothing) {
                return Ok(Answer::by_length(counts));
            }
        }
        let found = self.find(output, kind)?;
        if kind == AnswerKind::Number {
            return number::read(output, found, problem.question, problem.grid.open_count());
        }
        let text = &output[found];
        if text.trim() == "-1" {
            return Ok(Answer::route(None));
        }
        let read = |text| walk::read(text, kind, Strays::Allowed, problem, query);
        let readings = [Some(text), after_introduction(text)].into_iter().flatten();
        let Some(walk) = PrintedWalk::best(readings.filter_map(read)) else {
            return Err(self.with_advice(quote::printed(&walk::nothing_of(kind), output), output));
        };
        let mut printed = quoted(text);
        printed.note = walk
            .length
            .and_then(|length| number::other_length(&walk.beside, length))
            .map(Into::into);
        Ok(Answer {
            printed: Some(printed),
            ..walk.answer
        })
    }

    /// Whether the output has the program's text for "no route", and not just within a word or a number.
    pub fn says_no_route(&self, output: &str) -> bool {
        let Some(text) = &self.no_route else {
            return false;
        };
        if text.is_empty() {
            return output.trim().is_empty();
        }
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
    fn find(&self, output: &str, kind: AnswerKind) -> Result<Range<usize>, String> {
        if let Some(pattern) = &self.pattern {
            let groups = pattern.captures_iter(output).last();
            let found = groups.and_then(|groups| groups.get(1).or(groups.get(0)));
            return found
                .map(|group| group.range())
                .ok_or_else(|| quote::printed("nothing that matches the pattern", output));
        }
        match kind {
            AnswerKind::Number => match number::last_number(output) {
                Some(found) => Ok(found.range()),
                None => Err(self.with_advice(quote::printed("no number", output), output)),
            },
            _ => Ok(0..output.len()),
        }
    }

    fn with_advice(&self, cause: String, output: &str) -> String {
        if is_denial(output) && self.no_route.is_none() {
            return cause + " (if that means no route, give it as --no-route)";
        }
        cause
    }
}

/// The text after a copy of the maze and a label such as `Route from S to E:`, whose words can look like moves.
fn after_introduction(text: &str) -> Option<&str> {
    let end_of_line = |place: usize| {
        text[place..]
            .find('\n')
            .map_or(text.len(), |rest| place + rest)
    };
    let after_maze = text.rfind('#').map_or(0, end_of_line);
    let start = match text[after_maze..].find(':') {
        Some(colon) => text[..end_of_line(after_maze + colon)].rfind(':')? + 1,
        None => after_maze,
    };
    (start > 0).then(|| &text[start..])
}

/// Whether the output seems to say that there is no route, in words of its own.
pub fn is_denial(output: &str) -> bool {
    let line = quote::last_line(output).unwrap_or("").to_lowercase();
    ["no", "impossible", "unreachable"]
        .iter()
        .any(|word| line.starts_with(word))
}
