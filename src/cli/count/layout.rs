//! How `count` prints a unit's answers: as the board, a line a start, or a term of a b-file.

use anyhow::Result;

use crate::{
    cli::output::print,
    grid::{Moves, Size, Square},
    plan::{Settings, Source, usage_error},
    report::printable,
    solve::{LengthCounts, Problem, Question, Value},
    units::Unit,
};

/// What stands before a unit's answers.
#[derive(Clone, Copy)]
pub enum Layout {
    /// Nothing, as there is one unit.
    Bare,
    /// Its instance and question.
    Labelled,
    BFile(SequenceIndex),
}

/// How the starts were given.
#[derive(Clone, Copy, PartialEq)]
pub enum Starts {
    /// By one flag or none. Answers from every square are laid out as the board.
    Plain,
    /// One by one, and so they are answered.
    Listed,
}

/// What numbers the boards of a b-file.
#[derive(Clone, Copy)]
pub enum SequenceIndex {
    Rows,
    Cols,
    /// The index of the next board.
    From(i64),
}

impl SequenceIndex {
    /// Refuses what would not be one sequence of whole numbers.
    pub fn of(source: &Source, settings: &Settings) -> Result<Self> {
        let questions = &settings.questions;
        if questions.iter().any(|question| *question != questions[0]) {
            usage_error!("a b-file is one sequence: give one --question");
        }
        if settings.by_length {
            usage_error!("--by-length already prints the lines of a b-file: leave --b-file out");
        }
        if questions.contains(&Question::Route)
            && settings.moves.is_some_and(Moves::has_long_diagonals)
        {
            usage_error!(
                "a b-file holds whole numbers, and a diagonal costs √2: --moves king counts it as 1"
            );
        }
        if let Source::Boards(boards) = source {
            if boards.sizes.is_sorted_by(|one, next| one.cols < next.cols) {
                return Ok(Self::Cols);
            }
            if boards.sizes.is_sorted_by(|one, next| one.rows < next.rows) {
                return Ok(Self::Rows);
            }
        }
        usage_error!("a b-file is one sequence: give a range such as 3x4..20 or 3..8")
    }

    fn next(&mut self, size: Size) -> i64 {
        match self {
            Self::Rows => size.rows.into(),
            Self::Cols => size.cols.into(),
            Self::From(next) => std::mem::replace(next, *next + 1),
        }
    }
}

impl Layout {
    pub fn print(&mut self, unit: &Unit, values: &[Value], starts: Starts) -> Result<()> {
        let label = unit.label();
        let label = printable(&label);
        let mut out = Printer::default();
        let is_by_length = unit.problem.lengths.by_length;
        let mut ending = "";
        match self {
            Layout::Bare => {}
            Layout::Labelled if values.len() == 1 && !is_by_length => {
                out.push(&format!("{label} "))?
            }
            Layout::Labelled => {
                out.push(&format!("{label}\n"))?;
                ending = "\n";
            }
            Layout::BFile(index) => out.push(&format!("{} ", index.next(unit.header.size)))?,
        }
        if is_by_length {
            let names_starts = starts != Starts::Plain || values.len() > 1;
            push_lengths(&mut out, &unit.problem, values, names_starts)?;
        } else if starts == Starts::Plain && covers_the_grid(&unit.problem) {
            push_board(&mut out, &unit.problem, values)?;
        } else {
            for value in values {
                out.push(&(value.to_number() + "\n"))?;
            }
        }
        print(out.pending + ending)
    }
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

/// A line for each length. Among several starts, each line begins with its own.
fn push_lengths(
    out: &mut Printer,
    problem: &Problem,
    values: &[Value],
    names_starts: bool,
) -> Result<()> {
    for (query, value) in problem.queries.iter().zip(values) {
        for (length, count) in value.by_length().into_iter().flat_map(LengthCounts::iter) {
            if names_starts {
                out.push(&format!("{} ", query.start))?;
            }
            out.push(&format!("{length} {count}\n"))?;
        }
    }
    Ok(())
}

fn covers_the_grid(problem: &Problem) -> bool {
    let starts = problem.queries.iter().map(|query| query.start.square());
    let in_reading_order = starts.eq(problem.grid.open_squares().map(Some::<Square>));
    problem.queries.len() > 1 && in_reading_order && problem.has_one_goal()
}

/// Each value on its square, and `#` on walls.
fn push_board(out: &mut Printer, problem: &Problem, values: &[Value]) -> Result<()> {
    let grid = &problem.grid;
    let width = widest(values, problem.question);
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
