//! How `count` prints a case's answers: as the board, a line a start, or a term of a b-file.

use std::vec;

use gridsweep_solve::{Problem, ValueExt};

use crate::{
    api::{Case, LengthCounts, Question, Result, Square, Value, printable},
    cli::output::print,
};

/// The prefix that is printed before a case's answers.
pub enum Layout {
    /// There is no prefix, as there is only one case.
    Bare,
    /// The prefix is the case's instance and question.
    Labelled,
    /// There is no prefix, and each case has one line, as each graph has in graph6.
    Lines,
    /// The prefix is the next of these b-file indices.
    BFile(vec::IntoIter<i64>),
}

/// How the starts were given. Answers from every square are laid out as the board, unless they were asked one by one.
#[derive(Clone, Copy, PartialEq)]
pub enum Starts {
    Default,
    OneFlag,
    /// The starts were given by several flags.
    Listed,
    /// The starts were typed on standard input.
    Typed,
    /// `--pairs` gave each start a goal, and each line names both.
    Pairs,
}

impl Layout {
    pub fn print(&mut self, case: &Case, values: &[Value], starts: Starts) -> Result<()> {
        let problem = case.whole_problem();
        let is_one_by_one = matches!(starts, Starts::Listed | Starts::Typed);
        let label = case.label();
        let label = printable(&label);
        let mut out = Printer::default();
        let is_by_length = problem.rules.lengths.by_length;
        let mut ending = "";
        match self {
            Layout::Bare => {}
            Layout::Lines => return print(one_line(values)),
            Layout::Labelled if values.len() == 1 && !is_by_length => {
                out.push(&format!("{label} "))?
            }
            Layout::Labelled => {
                out.push(&format!("{label}\n"))?;
                ending = "\n";
            }
            Layout::BFile(indices) => {
                out.push(&format!("{} ", indices.next().unwrap_or_default()))?
            }
        }
        if starts == Starts::Pairs {
            push_pairs(&mut out, problem, values)?;
        } else if is_by_length {
            let names_starts = is_one_by_one || values.len() > 1;
            push_lengths(&mut out, problem, values, names_starts)?;
        } else if !is_one_by_one && values.len() > 1 && problem.grid.is_graph() {
            for (query, value) in problem.queries.iter().zip(values) {
                out.push(&format!(
                    "{} {}\n",
                    printable(&problem.name_of(query.start())),
                    value.to_number()
                ))?;
            }
        } else if !is_one_by_one && covers_the_grid(problem) {
            push_board(&mut out, problem, values)?;
        } else {
            for value in values {
                out.push(&(value.to_number() + "\n"))?;
            }
        }
        print(out.pending + ending)
    }
}

/// The answer from each start. Counts by length are `LENGTH:COUNT` words, with a `;` between two starts.
pub fn one_line(values: &[Value]) -> String {
    let text = |value: &Value| {
        value
            .by_length()
            .map_or_else(|| value.to_number(), LengthCounts::to_string)
    };
    let gap = if values.iter().any(|value| value.by_length().is_some()) {
        "; "
    } else {
        " "
    };
    Vec::from_iter(values.iter().map(text)).join(gap) + "\n"
}

/// Prints in pieces, as the counts of a long board take several times their memory as text.
#[derive(Default)]
struct Printer {
    pending: String,
}

impl Printer {
    fn push(&mut self, text: &str) -> Result<()> {
        const PIECE_BYTES: usize = 1 << 16;
        self.pending += text;
        if self.pending.len() > PIECE_BYTES {
            print(&self.pending)?;
            self.pending.clear();
        }
        Ok(())
    }
}

/// Adds a line for each pair, or for each of its lengths, that begins with its start and its goal.
fn push_pairs(out: &mut Printer, problem: &Problem, values: &[Value]) -> Result<()> {
    for (&query, value) in problem.queries.iter().zip(values) {
        let mut ends = problem.name_of(query.start());
        for &goal in problem.goal(query) {
            ends += &format!(" {}", problem.grid.name_of(goal));
        }
        let ends = printable(&ends);
        match value.by_length() {
            None => out.push(&format!("{ends} {}\n", value.to_number()))?,
            Some(counts) => {
                for (length, count) in counts.iter() {
                    out.push(&format!("{ends} {length} {count}\n"))?;
                }
            }
        }
    }
    Ok(())
}

/// Adds a line for each length. If there are several starts, each line begins with its start.
fn push_lengths(
    out: &mut Printer,
    problem: &Problem,
    values: &[Value],
    names_starts: bool,
) -> Result<()> {
    for (query, value) in problem.queries.iter().zip(values) {
        for (length, count) in value.by_length().into_iter().flat_map(LengthCounts::iter) {
            if names_starts {
                out.push(&format!("{} ", printable(&problem.name_of(query.start()))))?;
            }
            out.push(&format!("{length} {count}\n"))?;
        }
    }
    Ok(())
}

fn covers_the_grid(problem: &Problem) -> bool {
    let starts = problem.queries.iter().map(|query| query.start().square());
    let in_reading_order = starts.eq(problem.grid.open_squares().map(Some::<Square>));
    let goals = problem.goals.listed();
    problem.queries.len() > 1
        && in_reading_order
        && goals.iter().all(|goal| goal.label == goals[0].label)
}

/// Draws the board with each value on its square, and `#` on walls.
fn push_board(out: &mut Printer, problem: &Problem, values: &[Value]) -> Result<()> {
    let grid = &problem.grid;
    let width = widest(values, problem.rules.question);
    let mut values = values.iter();
    for square in grid.size().squares() {
        let value = if grid.is_open(square) {
            values.next()
        } else {
            None
        };
        let text = value.map_or("#".into(), Value::to_number);
        out.push(&" ".repeat(width - text.len()))?;
        out.push(&text)?;
        out.push(if square.col == grid.cols() { "\n" } else { " " })?;
    }
    Ok(())
}

fn widest(values: &[Value], question: Question) -> usize {
    if question == Question::Route {
        let widths = values.iter().map(|value| value.to_number().len());
        return widths.max().unwrap_or(1);
    }
    // Writing out a long count is slow, so only the greatest is measured.
    let greatest = values.iter().map(Value::count).max();
    greatest.unwrap_or_default().to_string().len()
}
