//! `gridsweep sweep`

use std::{io::Write, num::NonZeroUsize, path::PathBuf, sync::Arc};

use anyhow::Result;

use super::{
    Exit, bar,
    flags::{self, ProblemFlags, SolvingFlags, at_least_one},
    output::{catch_interrupts, conclude, note, print},
    program_flags::ProgramFlags,
};
use crate::{
    plan::{Boards, Plan, Shard, Source, UnitList, usage_error},
    report::{self, Format, counted, printable},
    results::{Folder, Run, fresh_path},
    solve::{Interrupt, Solver, Stop},
    sweep::{Progress, Roster, Sweep},
};

const EXAMPLES: &str = "\
Examples:
  gridsweep sweep
  gridsweep sweep --board 5x6 --threads 1,2 --samples 5
  gridsweep sweep --board 3..6x3..6 --question tours --solver auto --out tours
  gridsweep sweep --mazes my-mazes --question route,shortest-routes
  gridsweep sweep --board 4x5 --program 'mine=./knight {rows} {cols} {row} {col}'
  gridsweep sweep --out tours --resume --timeout 10min";

/// Time every solver from every start, check their answers, and write a run folder
#[derive(clap::Parser)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A board, or a range: 3..6x3..8, or 3..8 for the square ones; may be repeated
    #[arg(long, value_name = "RxC", value_delimiter = ',')]
    board: Vec<Boards>,
    /// Folders of mazes, or single files
    #[arg(long, value_name = "DIR|FILE", num_args = 1..)]
    mazes: Vec<PathBuf>,
    /// A TOML plan. Other flags add to it or override it
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// List the cases, and run nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    solving: SolvingFlags,
    /// Take exactly N samples of each pass [default: as many as fit half a second, up to 20]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    samples: Option<NonZeroUsize>,
    /// Run N units side by side: sooner answers, worse timings
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    programs: ProgramFlags,
    /// A new or empty folder [default: results/DATE-TIME]
    #[arg(long, value_name = "DIR", help_heading = "The run folder")]
    out: Option<PathBuf>,
    /// Run only what --out lacks. With no board, maze or plan, it goes on with the folder's own plan
    #[arg(long, help_heading = "The run folder")]
    resume: bool,
    /// Run part K of N, for `gridsweep merge`
    #[arg(long, value_name = "K/N", help_heading = "The run folder")]
    shard: Option<Shard>,
    /// Cut each unit into blocks of N starts, which can go to different shards
    #[arg(long, value_name = "N", value_parser = at_least_one, help_heading = "The run folder")]
    block: Option<NonZeroUsize>,
}

/// A sweep whose flags and inputs have been checked.
pub struct Ready {
    pub plan: Plan,
    survey: UnitList,
    roster: Roster,
    out: Option<PathBuf>,
    resume: bool,
    pub dry_run: bool,
    passed_over: Vec<PathBuf>,
}

impl Args {
    pub fn check(self, guests: &[Arc<dyn Solver>], interrupt: &Interrupt) -> Result<Ready> {
        let mut draft = flags::draft(self.problem, self.solving)?;
        draft.sources = self
            .board
            .into_iter()
            .map(Source::Boards)
            .chain(self.mazes.iter().map(|path| flags::maze_source(path)))
            .collect();
        draft.programs = self.programs.programs()?;
        draft.settings.block = self.block;
        (draft.options.samples, draft.options.jobs) = (self.samples, self.jobs);
        (draft.options.shard, draft.options.program_timeout) =
            (self.shard, self.programs.program_timeout);

        let (mut base, planned_out) = self
            .plan
            .as_deref()
            .map(Plan::read)
            .transpose()?
            .unwrap_or_default();
        let out = self.out.or(planned_out);
        match &out {
            None if self.resume => usage_error!("--resume needs the run's folder: add --out DIR"),
            Some(out) if self.resume && self.plan.is_none() && draft.sources.is_empty() => {
                base = Run::open(out).map_or(base, |run| run.whole_plan());
            }
            _ => {}
        }
        let plan = draft.over(base)?;
        let (roster, survey) = (Roster::new(&plan, guests)?, UnitList::of(&plan, interrupt)?);
        let passed_over = self.programs.passed_over(&plan.programs);
        Ok(Ready {
            passed_over,
            plan,
            survey,
            roster,
            out,
            resume: self.resume,
            dry_run: self.dry_run,
        })
    }
}

impl Ready {
    /// Runs the sweep, and derives the folder's files however it ended.
    pub fn sweep(
        &mut self,
        interrupt: Interrupt,
        progress: Arc<Progress>,
    ) -> Result<(Folder, Result<()>)> {
        let path = self.out.clone().map_or_else(fresh_path, Ok)?;
        let mut folder = if self.resume {
            Folder::reopen(&path)
        } else {
            Folder::create(&path)
        }?;
        self.survey
            .adopt_keys(folder.run().units.iter().map(|unit| &unit.header));
        let sweep = Sweep {
            plan: &self.plan,
            survey: &self.survey,
            roster: &self.roster,
            interrupt,
            progress,
        };
        sweep.begin(&mut folder)?;
        let (mut folder, ending) = sweep.run(folder);
        match (publish(&mut folder), ending) {
            (Ok(()), ending) => Ok((folder, ending)),
            (Err(_), Err(first)) if !first.is::<Stop>() => Err(first),
            (Err(error), _) => Err(error),
        }
    }

    fn list(&self) -> Result<Exit> {
        let mut unreadable = 0;
        for item in &self.survey.items {
            let line = item.load().map(|unit| {
                let (header, roster) = (&unit.header, self.roster.for_unit(&unit));
                let mut solvers: Vec<&str> = roster
                    .iter()
                    .filter(|entrant| entrant.fit.is_ok())
                    .map(|entrant| entrant.info.name.as_str())
                    .collect();
                solvers.dedup();
                let block = header
                    .block
                    .map_or(String::new(), |block| format!(" (block {block})"));
                format!(
                    "{} with {} moves, {}{block}: {}",
                    header.question,
                    header.moves,
                    counted(header.queries.len(), "start"),
                    solvers.join(", ")
                )
            });
            unreadable += usize::from(line.is_err());
            print(format!(
                "{}\n",
                printable(&format!(
                    "{}: {}",
                    item.instance,
                    line.unwrap_or_else(|cause| format!("error: {cause}"))
                ))
            ))?;
        }
        let threads: Vec<String> = self.roster.threads().iter().map(usize::to_string).collect();
        note(format!(
            "{}, with threads {}. Nothing was run.",
            counted(self.survey.items.len(), "unit"),
            threads.join(",")
        ));
        Ok(Exit::unless(unreadable > 0))
    }
}

/// Writes all that is derived from the journal.
pub fn publish(folder: &mut Folder) -> Result<()> {
    folder.derive()?;
    folder.replace("report.html", |out| {
        Ok(out.write_all(report::render(folder.run(), Format::Html)?.as_bytes())?)
    })
}

pub fn run(args: Args, guests: &[Arc<dyn Solver>]) -> Result<Exit> {
    let (interrupt, progress) = (catch_interrupts()?, Arc::<Progress>::default());
    let mut ready = args.check(guests, &interrupt)?;
    for file in &ready.passed_over {
        note(format!(
            "warning: {} is not an executable file, and is left out",
            file.display()
        ));
    }
    if ready.dry_run {
        return ready.list();
    }
    let (folder, ending) = bar::showing(&progress, || ready.sweep(interrupt, progress.clone()))?;
    let (run, path) = (folder.run(), folder.path().display().to_string());
    match ending {
        Err(error) if error.downcast_ref() == Some(&Stop::Interrupted) => {
            let quoted = shlex::try_quote(&path).unwrap_or_default();
            note(format!(
                "Interrupted. What was finished is in {path}. To go on: gridsweep sweep --resume --out {quoted}"
            ));
            Ok(Exit::Interrupted)
        }
        Err(error) => Err(error),
        Ok(()) => {
            for file in run.unreadable.iter().take(5) {
                note(format!("error: {}: {}", file.instance, file.cause));
            }
            report::warnings(run)
                .iter()
                .for_each(|warning| note(format!("warning: {warning}")));
            let closing = format!(
                "Wrote results.csv, summary.csv, samples.csv and report.html in {}\n",
                printable(&path)
            );
            conclude(
                report::summary(run) + &closing,
                Exit::unless(run.has_faults()),
            )
        }
    }
}
