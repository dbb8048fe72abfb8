//! `gridsweep count`

use std::{path::Path, sync::Arc};

use anyhow::Result;

use super::{
    bar,
    exit::{Exit, exit_on_interrupt},
    flags::{self, ProblemFlags, SolvingFlags},
    output::{note, print},
    typed_starts,
};
use crate::{
    api::Direct,
    grid::Size,
    plan::{Source, Unit, usage_error},
    report::printable,
    solve::{Problem, Question, Solver, Value},
};

const EXAMPLES: &str = "\
Examples:
  gridsweep count 4x5                        the board of counts
  gridsweep count 4x5 --start 2,2            4596
  gridsweep count 4x5 --start -              answer each `row col` on standard input
  gridsweep count 5x6..20 --question closed-tours --b-file
  gridsweep count maze.txt --question routes

For --question route, the answer is the route's length, or -1 for none.";

/// Print just the answer: the board of counts, or one number a start
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CountArgs {
    /// A board such as 4x5, a range such as 3..8, or a maze file
    #[arg(value_name = "RxC|FILE")]
    instance: String,
    /// Print a range of boards as an OEIS b-file: the side that varies, and its answer
    #[arg(long, alias = "bfile")]
    b_file: bool,
    /// Print the edges in the order that `frontier` would take them, and count nothing
    #[arg(long, conflicts_with = "b_file")]
    edge_order: bool,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    solving: SolvingFlags,
}

pub fn run(args: CountArgs, guests: &[Arc<dyn Solver>]) -> Result<Exit> {
    exit_on_interrupt()?;
    if !args.reads_starts() {
        return count(&args, &args.problem, guests);
    }
    typed_starts::for_each(|start| {
        let mut problem = args.problem.clone();
        problem.start = vec![start.into()];
        count(&args, &problem, guests)?;
        Ok(())
    })
}

impl CountArgs {
    fn reads_starts(&self) -> bool {
        self.problem.start == ["-"]
    }
}

fn count(args: &CountArgs, flags: &ProblemFlags, guests: &[Arc<dyn Solver>]) -> Result<Exit> {
    let source = source(&args.instance)?;
    let mut index = None;
    if args.b_file {
        index = Some(SequenceIndex::of(&source)?);
    }
    let mut plan = flags::plan(flags, &args.solving)?;
    plan.add(source);
    let direct = Direct::new(plan, guests)?;
    let layout = match index {
        Some(index) => Layout::BFile(index),
        None if direct.units.len() == 1 => Layout::Bare,
        None => Layout::Labelled,
    };

    let mut exit = Exit::Done;
    for unit in direct.units.load() {
        let unit = unit?;
        if args.edge_order {
            print_edge_order(&direct, &unit)?;
            continue;
        }
        if !unit.invalid_queries.is_empty() {
            exit = Exit::Fault;
        }
        print_answers(args, &direct, unit, layout)?;
    }
    Ok(exit)
}

fn source(instance: &str) -> Result<Source> {
    let is_of_a_size = |symbol: char| symbol.is_ascii_digit() || "xX×.".contains(symbol);
    let path = Path::new(instance);
    match instance.parse() {
        Ok(boards) => Ok(Source::Boards(boards)),
        Err(cause) if instance.chars().all(is_of_a_size) && !path.exists() => {
            usage_error!("{cause}")
        }
        Err(_) => Ok(Source::mazes(path)),
    }
}

/// What stands before a unit's answers.
#[derive(Clone, Copy)]
enum Layout {
    /// Nothing, as there is one unit.
    Bare,
    /// Its instance and question.
    Labelled,
    BFile(SequenceIndex),
}

/// The side that numbers the boards of a b-file.
#[derive(Clone, Copy)]
enum SequenceIndex {
    Rows,
    Cols,
}

impl SequenceIndex {
    fn of(source: &Source) -> Result<Self> {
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

    fn of_board(self, size: Size) -> u32 {
        match self {
            Self::Rows => size.rows,
            Self::Cols => size.cols,
        }
    }
}

fn print_edge_order(direct: &Direct, unit: &Unit) -> Result<()> {
    let find = || direct.edge_order(unit);
    let mut text = String::new();
    for [one, other] in bar::showing(&direct.progress, find)? {
        text += &format!("{one} {other}\n");
    }
    print(text)
}

fn print_answers(args: &CountArgs, direct: &Direct, mut unit: Unit, layout: Layout) -> Result<()> {
    let solver = direct.solver_for(&unit)?;
    if args.b_file {
        keep_one_query(&mut unit.problem)?;
    }
    if !args.reads_starts() {
        note_assumptions(&unit);
    }
    let problem = &unit.problem;
    let label = unit.label();
    let values = bar::showing(&direct.progress, || direct.values(&*solver, &unit))?;

    let texts: Vec<String> = values.iter().map(Value::to_number).collect();
    // Starts that were listed one by one are answered in that order.
    let body = if args.problem.start.len() < 2 && covers_the_grid(problem) {
        lay_out(problem, &texts)
    } else {
        texts.into_iter().map(|text| text + "\n").collect()
    };
    let label = printable(&label);
    print(match layout {
        Layout::Bare => body,
        Layout::Labelled if values.len() == 1 => format!("{label} {body}"),
        Layout::Labelled => format!("{label}\n{body}\n"),
        Layout::BFile(index) => format!("{} {body}", index.of_board(unit.header.size)),
    })
}

fn keep_one_query(problem: &mut Problem) -> Result<()> {
    // Closed tours are the same from every start.
    if problem.question == Question::ClosedTours {
        problem.queries.truncate(1);
    }
    if problem.queries.len() != 1 {
        usage_error!("a b-file has one number a board: give --start any or --start ROW,COL");
    }
    Ok(())
}

fn note_assumptions(unit: &Unit) {
    let instance = &unit.header.instance;
    if !unit.note.is_empty() {
        note(format!("{instance}: {}", unit.note));
    }
    if let Some(first) = unit.invalid_queries.first() {
        note(format!(
            "{instance}: left out {} queries, such as one where {}",
            unit.invalid_queries.len(),
            first.cause
        ));
    }
}

fn covers_the_grid(problem: &Problem) -> bool {
    let starts = problem.queries.len();
    starts > 1 && starts == problem.grid.open_count() && problem.has_one_goal()
}

/// Each query's text on its square, and `#` on walls.
fn lay_out(problem: &Problem, texts: &[String]) -> String {
    let grid = &problem.grid;
    let mut by_cell = vec!["#"; grid.cell_count()];
    for (query, text) in problem.queries.iter().zip(texts) {
        if let Some(square) = query.start.square() {
            by_cell[grid.cell(square) as usize] = text;
        }
    }
    let width = texts.iter().map(String::len).max().unwrap_or(1);
    let mut board = String::new();
    for square in grid.size().squares() {
        board += &format!("{:>width$}", by_cell[grid.cell(square) as usize]);
        board.push(if square.col == grid.cols() { '\n' } else { ' ' });
    }
    board
}
