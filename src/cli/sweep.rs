//! `gridsweep sweep`

use std::path::PathBuf;

use super::{
    bar,
    exit::{Exit, exit_on_interrupt},
    flags::{SettingFlags, Timed},
    output::{note, print, warn},
};
use crate::api::{Cases, Monitor, Purpose, Request, Result, Results, counted, printable};

/// At most this many unreadable files are named. results.csv lists them all.
const MAX_UNREADABLE_NAMED: usize = 5;

const EXAMPLES: &str = "\
Examples:
  gridsweep sweep
  gridsweep sweep --board 5x6 --threads 1,2 --samples 5
  gridsweep sweep --board 3..6x3..6 --question tours --solver auto --out tours
  gridsweep sweep --mazes my-mazes --question route,shortest-routes
  gridsweep sweep --board 4x5 --program 'mine=./knight {rows} {cols} {row} {col}'
  gridsweep sweep --mazes maps --pipe 'mine=./search {map}' --with-routes
  gridsweep sweep --out tours --resume --timeout 10min";

/// The flags that `sweep -h` shows. `--help` shows them all.
const COMMON_FLAGS: [&str; 14] = [
    "board", "mazes", "graphs", "plan", "moves", "question", "start", "solver", "threads",
    "timeout", "program", "pipe", "out", "resume",
];

fn hide_unless_common(flag: clap::Arg) -> clap::Arg {
    let is_common = COMMON_FLAGS.contains(&flag.get_id().as_str());
    flag.hide_short_help(!is_common)
}

/// Time every solver from every start, check their answers, and write a run folder
#[derive(clap::Parser)]
#[command(after_help = EXAMPLES, mut_args(hide_unless_common))]
pub struct SweepArgs {
    /// A board such as 4x5, or a range of them such as 3..6x3..8; may be repeated
    #[arg(long, value_name = "RxC")]
    board: Vec<String>,
    /// Folders of mazes, or single files
    #[arg(long, value_name = "DIR|FILE", num_args = 1..)]
    mazes: Vec<PathBuf>,
    /// Files of graphs, or folders of them
    #[arg(long, value_name = "DIR|FILE", num_args = 1..)]
    graphs: Vec<PathBuf>,
    /// A TOML file of settings. Other flags add to it or override it
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// List the work that would be done, and run nothing
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    settings: SettingFlags<Timed>,
    /// Run every executable file in this folder as a program
    #[arg(long, value_name = "DIR", help_heading = "Outside programs")]
    programs: Vec<PathBuf>,
    /// Where to write the results: a new or empty folder [default: results/DATE-TIME]
    #[arg(long, value_name = "DIR", help_heading = "The run folder")]
    out: Option<PathBuf>,
}

impl SweepArgs {
    /// A path need not be text, so the flags that take one do not go through [`Request::set`].
    pub fn apply(&self, request: Request) -> Request {
        let mut request = self.settings.apply(request);
        for boards in &self.board {
            request = request.set("board", boards);
        }
        request = self.mazes.iter().fold(request, Request::mazes);
        request = self.graphs.iter().fold(request, Request::graphs);
        request = self.programs.iter().fold(request, Request::programs);
        request = self.plan.iter().fold(request, Request::plan);
        self.out.iter().fold(request, Request::out)
    }
}

pub fn run(args: SweepArgs, request: Request) -> Result<Exit> {
    let monitor = Monitor::new();
    let interrupts = exit_on_interrupt(&monitor)?;
    let cases = args.apply(request).monitor(&monitor).load(Purpose::Sweep)?;
    cases.warnings().into_iter().for_each(warn);
    if args.dry_run {
        return list_cases(&cases);
    }
    interrupts.defer();
    conclude(&bar::showing(&monitor, || cases.sweep())?)
}

fn conclude(results: &Results) -> Result<Exit> {
    let path = results.folder().display().to_string();
    if !results.is_finished() {
        let quoted = shlex::try_quote(&path).unwrap_or_default();
        note(format!(
            "Interrupted. What was finished is in {path}. To go on: gridsweep sweep --resume --out {quoted}"
        ));
        return Ok(Exit::Interrupted);
    }
    for file in results.unreadable().take(MAX_UNREADABLE_NAMED) {
        note(format!("error: {file}"));
    }
    results.warnings().into_iter().for_each(warn);
    Exit::fault_if(results.has_faults()).after_printing(format!(
        "{}Wrote results.csv, summary.csv, samples.csv and report.html in {}\n",
        results.summary(),
        printable(&path)
    ))
}

/// Lists the cases for `--dry-run`.
fn list_cases(cases: &Cases) -> Result<Exit> {
    let mut exit = Exit::Done;
    for line in cases.describe() {
        let line = line.unwrap_or_else(|file| {
            exit = Exit::Fault;
            format!("{}: error: {}", file.instance, file.cause)
        });
        print(format!("{}\n", printable(&line)))?;
    }
    let threads = Vec::from_iter(
        cases
            .options()
            .threads
            .iter()
            .map(|count| count.get().to_string()),
    );
    note(format!(
        "{}, with threads {}. Nothing was run.",
        counted(cases.len(), "unit"),
        threads.join(",")
    ));
    Ok(exit)
}
