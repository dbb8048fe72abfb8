//! Finds the answer in what a program printed.
//!
//! ```text
//! form          holds the output to the whole form of a right answer, word by word
//! free          finds the answer anywhere in the output, where no form was given
//! walk          reads a walk as `squares`, `letters`, a `numbered` board, or a maze with `marks`
//! printed_walk  follows the walk that one of those four has read
//! board         finds the lines of a board, for the last two
//! number        a count or a length
//! remarks       the other numbers of an output: times, and those that repeat the query
//! fault         why an output cannot be read, or is wrong
//! ```

mod board;
mod fault;
mod form;
mod free;
mod letters;
mod marks;
mod number;
mod numbered;
mod printed_walk;
mod remarks;
mod squares;
#[cfg(test)]
mod tests;
mod walk;

use std::{borrow::Cow, path::PathBuf, sync::Arc};

use gridsweep_plan::{AnswerKind, CallOptions};
use gridsweep_solve::{Answer, Problem, Query};
use regex::Regex;

use self::free::FreeReader;
use super::quote;

pub use self::{
    fault::{FieldFault, OutputFault},
    squares::squares_in,
};

/// The escape codes with which programs colour their output.
const COLOUR: &str = r"\x1b\[[0-9;]*[A-Za-z]";
/// For feedback, a run keeps this much of each output, unless the pass has too many queries for that.
const MAX_KEPT_BYTES: usize = 2 << 10;
const MAX_QUERIES_WITH_KEPT_OUTPUT: usize = 256;

#[derive(Clone)]
pub struct AnswerReader {
    call: CallOptions,
    free: Arc<FreeReader>,
    colour: Arc<Regex>,
    /// The file of the maze. Its own symbols are no marks, where a program prints it again.
    pub maze_file: Option<PathBuf>,
}

impl AnswerReader {
    pub fn new(call: &CallOptions) -> Result<Self, regex::Error> {
        Ok(Self {
            call: call.clone(),
            free: FreeReader::new(call)?.into(),
            colour: Regex::new(COLOUR)?.into(),
            maze_file: None,
        })
    }

    pub fn answer(
        &self,
        output: &str,
        problem: &Problem,
        query: Query,
    ) -> Result<Answer, OutputFault> {
        let output = &*self.without_colours(output);
        let maze_file = self.maze_file.as_deref();
        let read_freely = || {
            self.free
                .answer(output, &self.call, maze_file, problem, query)
        };
        let mut answer = match &self.call.output {
            Some(form) => form::read(output, form, &self.call, maze_file, problem, query)
                .or_else(|fault| form::wrong_answer(output, fault, read_freely().ok()))?,
            None => read_freely()?,
        };
        let printed = answer.printed.get_or_insert_with(|| quote::kept(output));
        if problem.queries.len() <= MAX_QUERIES_WITH_KEPT_OUTPUT && output.trim() != &*printed.line
        {
            printed.text = Some(quote::first_lines(output, MAX_KEPT_BYTES).into());
        }
        Ok(answer)
    }

    /// Whether a line of a batch is only a prompt or a remark. It is not yet known which query the line is for.
    pub fn is_remark(&self, line: &str, problem: &Problem) -> bool {
        let query = problem.queries[0];
        let has_numbers = *self.call.answer == AnswerKind::Number
            && self
                .free
                .is_ambiguous(&self.without_colours(line), problem, query);
        !has_numbers && self.answer(line, problem, query).is_err()
    }

    /// Reads the answer in a piped program's line, where the number comes first.
    pub fn leading_answer(
        &self,
        text: &str,
        problem: &Problem,
        query: Query,
    ) -> Result<Answer, OutputFault> {
        let first_word = text.split_ascii_whitespace().next().unwrap_or("");
        let call = &self.call;
        let is_plain = *call.answer == AnswerKind::Number
            && call.pattern.is_none()
            && call.output.is_none()
            && !problem.rules.lengths.by_length;
        if is_plain && first_word.parse::<f64>().is_ok() && !self.free.says_no_route(text) {
            return number::read(
                first_word,
                0..first_word.len(),
                problem.rules.question,
                problem.grid.open_count(),
            );
        }
        self.answer(text, problem, query)
    }

    /// The lines that a right answer takes, if there is a walk. Blank lines count only if they say "no route".
    pub fn height(&self, problem: &Problem, query: Query) -> usize {
        let kind = self.call.answer_kind(problem.rules.moves);
        let is_unseen =
            walk::is_spelt_by_nothing("", kind, problem, query) && !self.call.is_none_blank();
        let of_route = match kind {
            _ if is_unseen => 0,
            _ if kind.is_board() => problem.grid.rows() as usize,
            _ => 1,
        };
        let Some(form) = &self.call.output else {
            return of_route;
        };
        let height_of = |line: &str| match line {
            "{route}" => of_route,
            _ if line.contains("{route}") => of_route.max(1),
            _ => 1,
        };
        form.lines().map(height_of).sum()
    }

    /// Whether a blank line can be the whole answer.
    pub fn may_be_blank(&self, problem: &Problem, query: Query) -> bool {
        self.call.is_none_blank() || self.height(problem, query) == 0
    }

    fn without_colours<'o>(&self, output: &'o str) -> Cow<'o, str> {
        if output.contains('\x1b') {
            self.colour.replace_all(output, "")
        } else {
            output.into()
        }
    }
}
