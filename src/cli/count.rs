//! `gridsweep count`

use std::{
    collections::HashMap,
    io::{self, BufRead, IsTerminal, Write},
    path::Path,
    sync::Arc,
};

use anyhow::Result;

use super::{
    Exit, bar,
    flags::{self, Direct, ProblemFlags, SolvingFlags},
    output::{exit_on_interrupt, is_closed_pipe, note, print},
};
use crate::{
    plan::{Source, Unit, usage_error},
    report::printable,
    results::format_length,
    solve::{Answer, Question, Solver},
    sweep::{Once, Progress},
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
pub struct Args {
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

pub fn run(args: Args, guests: &[Arc<dyn Solver>], input: impl BufRead) -> Result<Exit> {
    exit_on_interrupt()?;
    if args.problem.start == ["-"] {
        return converse(&args, guests, input);
    }
    count(&args, args.problem.clone(), guests)
}

fn source(instance: &str) -> Result<Source> {
    let looks_like_board = instance
        .chars()
        .all(|symbol| symbol.is_ascii_digit() || "xX×.".contains(symbol));
    match instance.parse() {
        Ok(boards) => Ok(Source::Boards(boards)),
        Err(cause) if looks_like_board && !Path::new(instance).exists() => usage_error!("{cause}"),
        Err(_) => Ok(flags::maze_source(Path::new(instance))),
    }
}

fn count(args: &Args, problem: ProblemFlags, guests: &[Arc<dyn Solver>]) -> Result<Exit> {
    let source = source(&args.instance)?;
    let by_columns = args
        .b_file
        .then(|| varies_by_columns(&source))
        .transpose()?;
    let direct = Direct::new(source, flags::draft(problem, args.solving.clone())?, guests)?;
    let progress = Arc::<Progress>::default();
    let mut once = Once::new(&direct.plan.options, progress.clone());
    let mut exit = Exit::Done;
    for unit in direct.units() {
        let (
            Unit {
                header,
                mut problem,
                ..
            },
            solver,
        ) = unit?;
        let label = format!("{} {}", header.instance, header.question);
        if args.edge_order {
            let edges = bar::showing(&progress, || once.edge_order(&problem, &label))?;
            print(
                edges
                    .iter()
                    .map(|[one, other]| format!("{one} {other}\n"))
                    .collect::<String>(),
            )?;
            continue;
        }
        if args.b_file && problem.question == Question::ClosedTours {
            problem.queries.truncate(1);
        } else if args.b_file && problem.queries.len() != 1 {
            usage_error!("a b-file has one number a board: give --start any or --start ROW,COL");
        }
        if !header.note.is_empty() && args.problem.start != ["-"] {
            note(format!("{}: {}", header.instance, header.note));
        }
        if let Some(invalid) = header.invalid_queries.first() {
            exit = Exit::Fault;
            note(format!(
                "{}: left out {} queries, such as one where {}",
                header.instance,
                header.invalid_queries.len(),
                invalid.cause
            ));
        }
        let answers = bar::showing(&progress, || once.answers(&*solver, &problem, &label))?;
        let texts: Vec<String> = answers
            .iter()
            .map(|answer| text(answer, problem.question))
            .collect();
        let is_board = texts.len() > 1
            && texts.len() == problem.grid.open_count()
            && problem.has_one_goal()
            && args.problem.start.len() < 2;
        let body = if is_board {
            board(&problem, texts)
        } else {
            texts.into_iter().map(|text| text + "\n").collect()
        };
        print(match by_columns {
            Some(by_columns) => format!(
                "{} {body}",
                if by_columns {
                    header.size.cols
                } else {
                    header.size.rows
                }
            ),
            None if direct.survey.items.len() == 1 => body,
            None if answers.len() == 1 => format!("{} {body}", printable(&label)),
            None => format!("{}\n{body}\n", printable(&label)),
        })?;
    }
    Ok(exit)
}

fn varies_by_columns(source: &Source) -> Result<bool> {
    match source {
        Source::Boards(boards) if boards.sizes.is_sorted_by(|one, next| one.cols < next.cols) => {
            Ok(true)
        }
        Source::Boards(boards) if boards.sizes.is_sorted_by(|one, next| one.rows < next.rows) => {
            Ok(false)
        }
        _ => usage_error!("a b-file is one sequence: give a range such as 3x4..20 or 3..8"),
    }
}

fn text(answer: &Answer, question: Question) -> String {
    if question == Question::Route {
        answer.length.map_or("-1".into(), format_length)
    } else {
        answer.count.to_string()
    }
}

fn board(problem: &crate::solve::Problem, texts: Vec<String>) -> String {
    let width = texts.iter().map(String::len).max().unwrap_or(1);
    let by_square: HashMap<_, _> = problem
        .queries
        .iter()
        .map(|query| query.start.square())
        .zip(texts)
        .collect();
    let cell = |square: crate::grid::Square| {
        let text = by_square.get(&Some(square)).map_or("#", String::as_str);
        format!(
            "{text:>width$}{}",
            if square.col == problem.grid.cols() {
                "\n"
            } else {
                " "
            }
        )
    };
    problem.grid.size().squares().map(cell).collect()
}

/// Answers each pair of numbers as it comes. A bad pair is reported, and the next is still answered.
fn converse(args: &Args, guests: &[Arc<dyn Solver>], input: impl BufRead) -> Result<Exit> {
    let is_terminal = io::stdin().is_terminal();
    let prompt = || is_terminal.then(|| write!(io::stderr(), "row col> "));
    let (mut exit, mut words) = (Exit::Done, Vec::new());
    prompt();
    for line in input.split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        let is_gap = |symbol: char| symbol.is_whitespace() || symbol == ',' || symbol == '\u{feff}';
        let new_words = line
            .split(is_gap)
            .filter(|word| !word.is_empty())
            .map(String::from);
        words.extend(new_words);
        // A line with a stray word must not shift the pairs of those that follow.
        let is_malformed = words.len() > 1 && words.len() % 2 == 1
            || words.iter().any(|word| word.parse::<u32>().is_err());
        let starts: Vec<String> = match words.len() {
            _ if is_malformed => vec![std::mem::take(&mut words).join(" ") + " "],
            0 | 1 => Vec::new(),
            _ => std::mem::take(&mut words)
                .chunks(2)
                .map(|pair| pair.join(","))
                .collect(),
        };
        for start in starts {
            let mut problem = args.problem.clone();
            problem.start = vec![start];
            match count(args, problem, guests) {
                Err(error) if is_closed_pipe(&error) => return Err(error),
                Err(error) => exit = Exit::after(&error),
                Ok(_) => {}
            }
        }
        prompt();
    }
    if let [row] = &words[..] {
        usage_error!("the input ends after the row {row}: give a column too");
    }
    Ok(if is_terminal { Exit::Done } else { exit })
}
