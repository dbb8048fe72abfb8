//! `gridsweep sweep`

use std::{num::NonZeroUsize, path::PathBuf, sync::Arc};

use anyhow::Result;

use super::{
    bar,
    exit::{Exit, exit_on_interrupt},
    flags::{self, ProblemFlags, SolvingFlags, at_least_one},
    output::{note, print, warn},
    program_flags::ProgramFlags,
};
use crate::{
    api::{Results, Sweep, SweepBuilder},
    plan::{Boards, Parameter, Shard, Source, Suboptimal},
    report::{self, counted, printable},
    results::{Run, TrialResult},
    solve::Solver,
    sweep::{Roster, Runner},
    units::Unit,
};

/// results.csv has them all.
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

/// Time every solver from every start, check their answers, and write a run folder
#[derive(clap::Parser)]
#[command(after_help = EXAMPLES)]
pub struct SweepArgs {
    /// A board, or a range: 3..6x3..8, or 3..8 for the square ones; may be repeated
    #[arg(long, value_name = "RxC", value_delimiter = ',')]
    board: Vec<Boards>,
    /// Folders of mazes, or single files
    #[arg(long, value_name = "DIR|FILE", num_args = 1..)]
    mazes: Vec<PathBuf>,
    /// A TOML plan. Other flags add to it or override it
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// List the units, and run nothing
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    solving: SolvingFlags,
    /// Take exactly N samples of each pass [default: as many as fit half a second, up to 20]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    samples: Option<NonZeroUsize>,
    /// Run N units side by side: sooner answers, worse timings
    #[arg(long, value_name = "N", value_parser = at_least_one, hide_short_help = true)]
    jobs: Option<NonZeroUsize>,
    /// Run each solver that has the parameter, and each program that uses {NAME}, once for each value
    #[arg(long, value_name = "NAME=V,...", hide_short_help = true)]
    param: Vec<Parameter>,
    /// That solver's routes may be longer than the shortest, by a factor of BOUND at most
    #[arg(long, value_name = "NAME[=BOUND]", hide_short_help = true)]
    suboptimal: Vec<Suboptimal>,
    /// Every solver must give each route within its time, and every route is walked
    #[arg(long, hide_short_help = true)]
    with_routes: bool,
    #[command(flatten)]
    programs: ProgramFlags,
    /// A new or empty folder [default: results/DATE-TIME]
    #[arg(long, value_name = "DIR", help_heading = "The run folder")]
    out: Option<PathBuf>,
    /// Run only what --out lacks. With no board, maze or plan, it goes on with the folder's own plan
    #[arg(long, help_heading = "The run folder")]
    resume: bool,
    /// Run part K of N, for `gridsweep merge`
    #[arg(
        long,
        value_name = "K/N",
        help_heading = "The run folder",
        hide_short_help = true
    )]
    shard: Option<Shard>,
    /// Cut each unit into blocks of N starts, which can go to different shards
    #[arg(long, value_name = "N", value_parser = at_least_one, help_heading = "The run folder", hide_short_help = true)]
    block: Option<NonZeroUsize>,
}

impl SweepArgs {
    pub fn builder(&self) -> Result<SweepBuilder> {
        let mut plan = flags::plan(&self.problem, &self.solving)?;
        for boards in &self.board {
            plan.add(Source::Boards(boards.clone()));
        }
        for path in &self.mazes {
            plan.add(Source::mazes(path));
        }
        plan.programs = self.programs.programs()?;
        plan.settings.block = self.block;
        plan.settings.with_routes = self.with_routes;
        plan.options.parameters = self.param.clone();
        plan.options.suboptimal = self.suboptimal.clone();
        plan.options.samples = self.samples;
        plan.options.jobs = self.jobs;
        plan.options.shard = self.shard;
        plan.options.no_route = self.programs.no_route.clone();
        plan.options.program_timeout = self.programs.program_timeout;

        let mut builder = Sweep::builder();
        builder.plan = plan;
        builder.plan_file = self.plan.clone();
        builder.out = self.out.clone();
        builder.resume = self.resume;
        Ok(builder)
    }
}

pub fn run(args: SweepArgs, custom_solvers: &[Arc<dyn Solver>]) -> Result<Exit> {
    let interrupts = exit_on_interrupt()?;
    let mut builder = args.builder()?;
    builder.custom_solvers = custom_solvers.to_vec();
    let runner = builder.runner(interrupts.flag.clone())?;
    for file in args.programs.passed_over(&runner.plan.programs) {
        let file = file.display();
        warn(format!("{file} is not an executable file, and is left out"));
    }
    for warning in runner.units.warnings() {
        warn(warning);
    }
    if args.dry_run {
        return list_units(&runner);
    }
    interrupts.defer()?;
    let progress = runner.progress.clone();
    let results = bar::showing(&progress, || builder.run_with(runner))?;
    conclude(&results)
}

fn conclude(results: &Results) -> Result<Exit> {
    let run = &results.run;
    let path = results.folder().display().to_string();
    if !run.finished {
        let quoted = shlex::try_quote(&path).unwrap_or_default();
        note(format!(
            "Interrupted. What was finished is in {path}. To go on: gridsweep sweep --resume --out {quoted}"
        ));
        return Ok(Exit::Interrupted);
    }
    for file in run.unreadable.iter().take(MAX_UNREADABLE_NAMED) {
        note(format!("error: {file}"));
    }
    for option in idle_options(run) {
        warn(option);
    }
    for warning in report::warnings(run) {
        warn(warning);
    }
    Exit::fault_if(run.has_faults()).after_printing(format!(
        "{}Wrote results.csv, summary.csv, samples.csv and report.html in {}\n",
        results.summary(),
        printable(&path)
    ))
}

/// The options that turned out to change nothing. They bear on no answer, so no row mentions them.
fn idle_options(run: &Run) -> Vec<&'static str> {
    let mut idle = Vec::new();
    let Some(session) = run.sessions.last() else {
        return idle;
    };
    let options = &session.plan.options;
    let trials = || run.trials().map(|(_, trial)| trial);
    if !options.threads.is_empty() && trials().all(|trial| !trial.info.parallel) {
        idle.push(
            "--threads had no effect, as no solver was parallel: --jobs runs units side by side",
        );
    }
    if options.symmetry && !trials().any(TrialResult::has_copies) {
        idle.push("--symmetry had no effect: no starts are mirror images, or no solver could rely on that");
    }
    idle
}

/// `--dry-run`
fn list_units(runner: &Runner) -> Result<Exit> {
    let mut exit = Exit::Done;
    for unit in runner.units.load() {
        let line = match unit {
            Ok(unit) => describe(&unit, &runner.roster),
            Err(file) => {
                exit = Exit::Fault;
                format!("{}: error: {}", file.instance, file.cause)
            }
        };
        print(format!("{}\n", printable(&line)))?;
    }
    let threads = Vec::from_iter(runner.roster.threads.iter().map(usize::to_string));
    note(format!(
        "{}, with threads {}. Nothing was run.",
        counted(runner.units.len(), "unit"),
        threads.join(",")
    ));
    Ok(exit)
}

fn describe(unit: &Unit, roster: &Roster) -> String {
    let mut solvers = Vec::new();
    for solver in roster.solvers_for(unit) {
        if solver.fits(&unit.problem).is_ok() {
            solvers.push(solver.info().name);
        }
    }
    let header = &unit.header;
    let mut starts = counted(unit.problem.queries.len(), "start");
    if let Some(block) = header.block {
        starts += &format!(" (block {block})");
    }
    format!(
        "{}: {} with {} moves, {starts}: {}",
        header.instance,
        header.asked(),
        header.moves,
        solvers.join(", ")
    )
}
