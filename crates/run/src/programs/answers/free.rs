//! Finds the answer in output of no fixed form, and passes over prompts and remarks around it.

use std::{ops::Range, path::Path};

use gridsweep_base::LengthCounts;
use gridsweep_plan::{AnswerKind, CallOptions};
use gridsweep_solve::{Answer, Problem, Query, QuestionExt};
use regex::Regex;

use super::{
    fault::OutputFault,
    number,
    printed_walk::{PrintedWalk, Strays},
    remarks, walk,
};
use crate::programs::quote;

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
        call: &CallOptions,
        maze_file: Option<&Path>,
        problem: &Problem,
        query: Query,
    ) -> Result<Answer, OutputFault> {
        let kind = call.answer_kind(problem.rules.moves);
        if self.says_no_route(output) && !walk::is_spelt_by_nothing(output, kind, problem, query) {
            return self.no_route_answer(output, call, maze_file, problem, query);
        }
        if kind != AnswerKind::Number {
            return self.walk_answer(output, call, maze_file, problem, query);
        }
        if problem.rules.lengths.by_length && self.pattern.is_none() {
            // With no walks there is nothing to print. A lone number is read as the total.
            let nothing = output.trim().is_empty().then(LengthCounts::default);
            if let Some(counts) = number::counts_by_length(output).or(nothing) {
                return Ok(Answer::by_length(counts));
            }
        }
        let found = match self.captured(output)? {
            Some(found) => found,
            None => self.only_number(output, problem, query)?,
        };
        number::read(
            output,
            found,
            problem.rules.question,
            problem.grid.open_count(),
        )
    }

    /// The place of the answer, where no pattern says which number it is.
    fn only_number(
        &self,
        output: &str,
        problem: &Problem,
        query: Query,
    ) -> Result<Range<usize>, OutputFault> {
        let Some(found) = number::only_number(output, problem, query)? else {
            return Err(self.no_answer("no number", output));
        };
        let number = &output[found.clone()];
        if let Some(line) = quote::last_line(output)
            && is_denial(line)
            && remarks::value_of(number) > Some(0.0)
        {
            return Err(number::ambiguity(&format!("{line:?}"), number));
        }
        Ok(found)
    }

    /// Whether the output has several numbers that could be the answer.
    pub fn is_ambiguous(&self, output: &str, problem: &Problem, query: Query) -> bool {
        self.pattern.is_none() && number::only_number(output, problem, query).is_err()
    }

    fn walk_answer(
        &self,
        output: &str,
        call: &CallOptions,
        maze_file: Option<&Path>,
        problem: &Problem,
        query: Query,
    ) -> Result<Answer, OutputFault> {
        let text = self
            .captured(output)?
            .map_or(output, |found| &output[found]);
        if text.trim() == "-1" {
            return Ok(Answer::route(None));
        }
        let read = |text| walk::read(text, call, maze_file, Strays::Allowed, problem, query);
        let readings = [Some(text), after_introduction(text)].into_iter().flatten();
        let Some(walk) = PrintedWalk::best(readings.filter_map(read)) else {
            let nothing = walk::nothing_of(call.answer_kind(problem.rules.moves));
            return Err(self.no_answer(nothing, output));
        };
        let mut answer = walk.answer;
        answer.printed = Some(quote::kept(text));
        // All tours are equally long, so a number beside one is not its length.
        if let Some(length) = walk
            .length
            .filter(|_| !problem.rules.question.covers_grid())
            && let Some(fault) = number::other_length(&walk.beside, length, problem, query)
        {
            answer.extras().fault.get_or_insert(fault.into());
        }
        Ok(answer)
    }

    /// The answer of output that has the text for "no route". It must not give a route or a length as well.
    fn no_route_answer(
        &self,
        output: &str,
        call: &CallOptions,
        maze_file: Option<&Path>,
        problem: &Problem,
        query: Query,
    ) -> Result<Answer, OutputFault> {
        let text = self.no_route.as_deref().unwrap_or_default();
        let mut answer = Answer::route(None);
        let Ok(captured) = self.captured(output) else {
            return Ok(answer);
        };
        let rest = without(captured.map_or(output, |found| &output[found]), text);
        if walk::is_in(&rest, call, maze_file, problem, query) {
            answer.extras().fault = Some(OutputFault::RouteBesideNoRouteText(text.into()).into());
        } else if call.answer_kind(problem.rules.moves) == AnswerKind::Number
            && let Some(number) = number::positive_number(&rest, problem, query)
        {
            return Err(number::ambiguity(&format!("{text:?}"), &number));
        }
        Ok(answer)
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

    /// The capture of the pattern's last match, or `None` if there is no pattern.
    fn captured(&self, output: &str) -> Result<Option<Range<usize>>, OutputFault> {
        let Some(pattern) = &self.pattern else {
            return Ok(None);
        };
        let groups = pattern.captures_iter(output).last();
        match groups.and_then(|groups| groups.get(1).or(groups.get(0))) {
            Some(group) => Ok(Some(group.range())),
            None => Err(OutputFault::no_answer(
                "nothing that matches the pattern",
                output,
            )),
        }
    }

    fn no_answer(&self, what: &'static str, output: &str) -> OutputFault {
        let fault = OutputFault::no_answer(what, output);
        if is_denial(output) && self.no_route.is_none() {
            return OutputFault::MayMeanNoRoute(fault.into());
        }
        fault
    }
}

/// The output without the text for "no route". A text of digits counts only as a line of its own.
fn without(output: &str, no_route: &str) -> String {
    if no_route.contains(char::is_alphabetic) {
        return output.replace(no_route, " ");
    }
    let lines = output.split_inclusive('\n');
    lines.filter(|line| line.trim() != no_route).collect()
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
    let mut words = line.split(|symbol: char| !symbol.is_alphabetic());
    let first = words.next().unwrap_or_default();
    // `No. of moves` is short for a number.
    let is_number_of = words.find(|word| !word.is_empty()) == Some("of");
    ["no", "none", "not", "impossible", "unreachable"].contains(&first) && !is_number_of
}
