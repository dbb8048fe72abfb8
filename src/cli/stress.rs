//! `gridsweep stress`

use std::path::PathBuf;

use gridsweep_plan::Topic;

use super::{
    bar,
    exit::{Exit, exit_on_interrupt},
    flags::{FlagSet, SettingFlags},
};
use crate::api::{Monitor, Request, Result};

const EXAMPLES: &str = "\
Examples:
  gridsweep stress --pipe 'mine=./search {map}' --moves 8
  gridsweep stress --program 'mine=./knight {rows} {cols} {row} {col}'
  gridsweep stress --plan class.toml --for 5s --out failures
  gridsweep stress results/2026-01-31-120000";

/// The flags that `stress -h` shows. `--help` shows them all.
const COMMON_FLAGS: [&str; 11] = [
    "run", "plan", "moves", "question", "costs", "program", "pipe", "for", "tries", "seed", "out",
];

struct Stressed;

impl FlagSet for Stressed {
    const TOPICS: &[Topic] = &[
        Topic::Stress,
        Topic::Problem,
        Topic::Pairs,
        Topic::Solving,
        Topic::Timing,
        Topic::Programs,
    ];
}

fn hide_unless_common(flag: clap::Arg) -> clap::Arg {
    let is_common = COMMON_FLAGS.contains(&flag.get_id().as_str());
    flag.hide_short_help(!is_common)
}

/// Find the smallest maze or board on which your program is wrong
#[derive(clap::Parser)]
#[command(after_help = EXAMPLES, mut_args(hide_unless_common))]
pub struct StressArgs {
    /// A run folder, whose failures are shrunk. Without it, generated mazes are searched for a failure
    run: Option<PathBuf>,
    /// A sweep's TOML file. Other flags add to it or override it
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// Write each failure into a folder within this one: the maze, a picture, the input and a plan
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Test on boards, this one among them
    #[arg(long, value_name = "RxC")]
    board: Vec<String>,
    /// Your own mazes. They are tried too, and a program that reads the file gets generated mazes in their format
    #[arg(long, value_name = "DIR|FILE", num_args = 1..)]
    mazes: Vec<PathBuf>,
    #[command(flatten)]
    settings: SettingFlags<Stressed>,
    /// Test every executable file in this folder
    #[arg(long, value_name = "DIR", help_heading = "Outside programs")]
    programs: Vec<PathBuf>,
}

pub fn run(args: StressArgs, request: Request) -> Result<Exit> {
    let monitor = Monitor::new();
    let mut request = args.settings.apply(request).monitor(&monitor);
    for boards in &args.board {
        request = request.set("board", boards);
    }
    request = args.mazes.iter().fold(request, Request::mazes);
    request = args.programs.iter().fold(request, Request::programs);
    request = args.plan.iter().fold(request, Request::plan);

    let interrupts = exit_on_interrupt(&monitor)?;
    interrupts.defer();
    let mut results = bar::showing(&monitor, || match &args.run {
        Some(folder) => request.stress_run(folder),
        None => request.stress(),
    })?;

    // A failure is shown even if it cannot be written.
    let written = args.out.as_ref().map_or(Ok(()), |out| results.write(out));
    let mut text = results.summary();
    let has_failure = results.failures().next().is_some();
    if has_failure && args.out.is_none() {
        text += "\nWith --out DIR, the maze and the input are kept, with a picture and a plan that repeats the failure.\n";
    }
    let exit = match results.passed() {
        true => Exit::Done,
        false if !results.is_finished() => Exit::Interrupted,
        false if has_failure => Exit::Fault,
        false => Exit::Usage,
    };
    let exit = exit.after_printing(text)?;
    written.map(|()| exit)
}
