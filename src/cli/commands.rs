//! Parses the command line, and hands it to its command.

use std::{
    env,
    error::Error,
    ffi::OsString,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use clap::{
    CommandFactory, Parser, Subcommand,
    error::{ContextKind, ErrorKind},
};
use gridsweep_base::usage_error;

use super::{
    compare, count, exit::Exit, export, generate, list, manual, merge, report, slurm, solve,
    stress, sweep,
};
use crate::api::{self, Request, Result, Solver};

const EXAMPLES: &str = "\
Examples:
  gridsweep sweep                  the 4x5 board and the bundled mazes
  gridsweep count 6x6              a knight's round trips from each square
  gridsweep solve maze.txt         draw a maze's route
  gridsweep solve 8x8              draw a knight's tour

Squares are ROW,COL, from 1, with row 1 on top.
Exit status: 0 done; 1 a wrong answer, a regression or an unreadable input; 2 a wrong call; 130 interrupted.";

/// Counts and times searches on boards, mazes and graphs, from every start at once
#[derive(Parser)]
#[command(name = "gridsweep", version, after_help = EXAMPLES, max_term_width = 120)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Sweep(Box<sweep::SweepArgs>),
    Stress(Box<stress::StressArgs>),
    Count(count::CountArgs),
    List(list::ListArgs),
    Solve(solve::SolveArgs),
    Report(report::ReportArgs),
    Compare(compare::CompareArgs),
    Merge(merge::MergeArgs),
    Slurm(slurm::SlurmArgs),
    Export(export::ExportArgs),
    Generate(generate::GenerateArgs),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// Runs the `gridsweep` command line, with `solvers` beside the built-in ones. Call it first thing in `main`.
pub fn main(solvers: Vec<Box<dyn Solver>>) -> ExitCode {
    api::init();
    let request = solvers
        .into_iter()
        .map(Arc::from)
        .fold(Request::new(), Request::shared_solver);
    let words = env::args_os().collect();
    let exit = run(words, &env::current_exe().unwrap_or_default(), request);
    ExitCode::from(exit.unwrap_or_else(Exit::after) as u8)
}

/// Runs the `gridsweep` command line inside another executable, such as an interpreter, and returns its exit status.
///
/// The first of `words` is the command's own path. Like [`main`], it handles signals and may end the process. Outside
/// programs need [`init_with`](crate::init_with), with a command that leads here.
pub fn run_command(words: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let words: Vec<OsString> = words.into_iter().map(Into::into).collect();
    api::supervise_if_asked(words.last());
    let own_path = PathBuf::from(words.first().cloned().unwrap_or_default());
    run(words, &own_path, Request::new()).unwrap_or_else(Exit::after) as u8
}

/// `request` has the custom solvers, and nothing else yet.
fn run(words: Vec<OsString>, own_path: &Path, request: Request) -> Result<Exit> {
    match parse(words)?.command {
        Command::Sweep(args) => sweep::run(*args, request),
        Command::Stress(args) => stress::run(*args, request),
        Command::Count(args) => count::run(args, request),
        Command::List(args) => list::run(args, request),
        Command::Solve(args) => solve::run(args, request),
        Command::Report(args) => report::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Slurm(args) => slurm::run(args, own_path, request),
        Command::Export(args) => export::run(args, request),
        Command::Generate(args) => generate::run(args),
        Command::Completions(args) => manual::completions(args, Cli::command()),
        Command::Man(_) => manual::man(Cli::command()),
    }
}

/// A bad value gets one line, as our own errors do. clap itself prints the help and all other errors, and exits.
fn parse(words: Vec<OsString>) -> Result<Cli> {
    let error = match Cli::try_parse_from(words) {
        Ok(cli) => return Ok(cli),
        Err(error) => error,
    };
    if error.kind() == ErrorKind::ValueValidation
        && let Some(cause) = error.source()
        && let Some(usage) = error.get(ContextKind::InvalidArg)
    {
        // The argument's usage text looks like `--board <RxC>`.
        let usage = usage.to_string();
        let flag = usage.split(' ').next().unwrap_or("");
        usage_error!("{flag}: {cause}");
    }
    let unknown = error.get(ContextKind::InvalidArg);
    if error.kind() == ErrorKind::UnknownArgument
        && unknown.is_some_and(|flag| flag.to_string() == "--symmetry")
    {
        usage_error!(
            "--symmetry only saves a sweep some work: to count symmetric walks as one, give --distinct"
        );
    }
    error.exit()
}
