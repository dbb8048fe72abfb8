//! The command line: a file a command. Nothing outside this folder prints.

mod bar;
mod compare;
mod count;
mod embed;
mod flags;
mod generate;
mod manual;
mod merge;
mod output;
mod program_flags;
mod report;
mod slurm;
mod solve;
mod sweep;

use std::{env, io, process::ExitCode, sync::Arc};

use anyhow::Result;
use clap::{Parser, Subcommand, error::ErrorKind};

pub use self::embed::{Error, Results, Sweep};
use self::output::note;
use crate::{
    plan::UsageError,
    programs::{SUPERVISE, supervise},
    solve::{Solver, Stop},
};

const EXAMPLES: &str = "\
Examples:
  gridsweep sweep                  the 4x5 board and the bundled mazes
  gridsweep count 6x6              a knight's round trips from each square
  gridsweep solve maze.txt         draw a maze's route

Squares are ROW,COL, from 1, with row 1 on top.
Exit status: 0 done; 1 a wrong answer, a regression or an unreadable input; 2 a wrong call; 130 interrupted.";

/// Counts and times searches on boards and mazes, from every start at once
#[derive(Parser)]
#[command(name = "gridsweep", version, after_help = EXAMPLES, max_term_width = 120)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Sweep(Box<sweep::Args>),
    Count(count::Args),
    Solve(solve::Args),
    Report(report::Args),
    Compare(compare::Args),
    Merge(merge::Args),
    Slurm(slurm::Args),
    Generate(generate::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Done = 0,
    Fault = 1,
    UsageError = 2,
    Interrupted = 130,
}

impl Exit {
    fn unless(has_fault: bool) -> Self {
        if has_fault { Exit::Fault } else { Exit::Done }
    }

    /// Says what went wrong, in one line.
    fn after(error: &anyhow::Error) -> Self {
        if output::is_closed_pipe(error) {
            return Exit::Done;
        }
        note(format!("error: {error:#}"));
        match (
            error.downcast_ref::<UsageError>(),
            error.downcast_ref::<Stop>(),
        ) {
            (Some(_), _) => Exit::UsageError,
            (_, Some(Stop::Interrupted)) => Exit::Interrupted,
            _ => Exit::Fault,
        }
    }
}

/// Runs the `gridsweep` command line, with `solvers` beside the built-in ones. Call it first thing in `main`.
pub fn main(solvers: Vec<Box<dyn Solver>>) -> ExitCode {
    if env::args_os()
        .nth(1)
        .is_some_and(|first| first == SUPERVISE)
    {
        return supervise().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let guests: Vec<Arc<dyn Solver>> = solvers.into_iter().map(Arc::from).collect();
    let exit = match Cli::try_parse() {
        Ok(cli) => run(cli.command, &guests).unwrap_or_else(|error| Exit::after(&error)),
        Err(error) => match std::error::Error::source(&error)
            .filter(|_| error.kind() == ErrorKind::ValueValidation)
        {
            Some(cause) => {
                let flag = error
                    .get(clap::error::ContextKind::InvalidArg)
                    .map(ToString::to_string)
                    .unwrap_or_default();
                Exit::after(
                    &UsageError(format!("{}: {cause}", flag.split(' ').next().unwrap_or("")))
                        .into(),
                )
            }
            None => error.exit(),
        },
    };
    ExitCode::from(exit as u8)
}

fn run(command: Command, guests: &[Arc<dyn Solver>]) -> Result<Exit> {
    match command {
        Command::Sweep(args) => sweep::run(*args, guests),
        Command::Count(args) => count::run(args, guests, io::stdin().lock()),
        Command::Solve(args) => solve::run(args, guests),
        Command::Report(args) => report::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Slurm(args) => slurm::run(args, guests),
        Command::Generate(args) => generate::run(args),
        Command::Completions(args) => manual::completions(args),
        Command::Man(args) => manual::man(args),
    }
}
