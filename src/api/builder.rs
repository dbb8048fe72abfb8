//! A sweep put together setting by setting, and the way from those settings to a finished run.

use std::{
    num::NonZeroUsize,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::Result;

use super::{error::Error, results::Results};
use crate::{
    grid::{Moves, Size, Square, Wrap},
    plan::{
        GoalChoice, Memory, Parameter, Plan, PlanFile, Source, StartChoice, Timeout, usage_error,
    },
    results::{Folder, Run, fresh_path},
    solve::{Interrupt, LengthRange, Question, Solver, Start, Stop},
    sweep::Runner,
};

/// A sweep's settings, from [`Sweep::builder`](crate::Sweep::builder). Each is named after its flag, and has that
/// flag's default. A bad value is reported by [`SweepBuilder::run`].
#[must_use]
pub struct SweepBuilder {
    /// It is laid over the plan of the file, or of the run that is resumed.
    pub(crate) plan: Plan,
    pub(crate) plan_file: Option<PathBuf>,
    pub(crate) custom_solvers: Vec<Arc<dyn Solver>>,
    pub(crate) out: Option<PathBuf>,
    pub(crate) resume: bool,
    first_mistake: Option<Error>,
}

impl SweepBuilder {
    pub(crate) fn new() -> Self {
        Self {
            plan: Plan::default(),
            plan_file: None,
            custom_solvers: Vec::new(),
            out: None,
            resume: false,
            first_mistake: None,
        }
    }

    /// Adds a board.
    pub fn board(mut self, rows: u32, cols: u32) -> Self {
        match Size::new(rows as usize, cols as usize) {
            Ok(size) => self.plan.add(Source::Boards(size.into())),
            Err(cause) => self.note_mistake(Error(cause)),
        }
        self
    }

    /// Adds a maze file, or a folder of them.
    pub fn mazes(mut self, path: impl AsRef<Path>) -> Self {
        self.plan.add(Source::mazes(path.as_ref()));
        self
    }

    /// Starts from a plan file, which the other settings add to or override.
    pub fn plan(mut self, file: impl AsRef<Path>) -> Self {
        self.plan_file = Some(file.as_ref().into());
        self
    }

    /// Sets how walks move.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.plan.settings.moves = Some(moves);
        self
    }

    /// Joins the sides of every grid.
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.plan.settings.wrap = Some(wrap);
        self
    }

    /// Adds a question.
    pub fn question(mut self, question: Question) -> Self {
        self.plan.settings.questions.push(question);
        self
    }

    /// Adds a start.
    pub fn start(mut self, start: Start) -> Self {
        self.plan.settings.starts.push(StartChoice::One(start));
        self
    }

    /// Sets where routes end.
    pub fn goal(mut self, goal: Square) -> Self {
        self.plan.settings.goal = Some(GoalChoice::At(goal));
        self
    }

    /// Counts only the walks of so many moves.
    pub fn length(mut self, lengths: RangeInclusive<u32>) -> Self {
        match LengthRange::new(lengths) {
            Ok(range) => self.plan.settings.length = Some(range),
            Err(cause) => self.note_mistake(Error(cause)),
        }
        self
    }

    /// Asks for a count for each length.
    pub fn by_length(mut self) -> Self {
        self.plan.settings.by_length = true;
        self
    }

    /// Adds a solver of your own, which is timed and checked like the built-in ones.
    pub fn solver(mut self, solver: impl Solver + 'static) -> Self {
        self.custom_solvers.push(Arc::new(solver));
        self
    }

    /// Runs only the solvers of these names, as `--solver` does. Name your own too.
    pub fn only(mut self, names: &[&str]) -> Self {
        self.plan.settings.solvers = names.iter().map(|&name| name.into()).collect();
        self
    }

    /// Runs each solver that has the parameter once for each value: see [`Solver::with_parameter`].
    pub fn param(mut self, name: &str, values: &[&str]) -> Self {
        match Parameter::new(name, values.iter().map(|&it| it.into()).collect()) {
            Ok(parameter) => self.plan.options.parameters.push(parameter),
            Err(cause) => self.note_mistake(Error(cause)),
        }
        self
    }

    /// Asks only so many of each scenario's queries, spread evenly over its buckets.
    pub fn queries(mut self, queries: usize) -> Self {
        self.plan.settings.queries = Some(self.at_least_one("queries", queries));
        self
    }

    /// Has every solver give each route within its time, and walks them all.
    pub fn with_routes(mut self) -> Self {
        self.plan.settings.with_routes = true;
        self
    }

    /// Adds a thread count at which parallel solvers are timed.
    pub fn threads(mut self, threads: usize) -> Self {
        let threads = self.at_least_one("threads", threads);
        self.plan.options.threads.push(threads);
        self
    }

    /// Takes exactly so many samples of each pass.
    pub fn samples(mut self, samples: usize) -> Self {
        self.plan.options.samples = Some(self.at_least_one("samples", samples));
        self
    }

    /// Limits the time of a pass. Zero is no limit.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.plan.options.timeout = Some(Timeout::new(timeout));
        self
    }

    /// Limits the bytes that a solver may book.
    pub fn memory(mut self, bytes: u64) -> Self {
        if bytes == 0 {
            self.note_mistake(Error("memory must be at least 1 byte".into()));
        }
        self.plan.options.memory = Some(Memory(bytes));
        self
    }

    /// Writes the run into this new or empty folder.
    pub fn out(mut self, folder: impl AsRef<Path>) -> Self {
        self.out = Some(folder.as_ref().into());
        self
    }

    /// Runs only what the folder lacks.
    pub fn resume(mut self) -> Self {
        self.resume = true;
        self
    }

    /// Runs the sweep to its end. Wrong answers and unreadable mazes are results, not errors.
    ///
    /// It prints nothing and catches no signals. Outside programs need [`main`](crate::main).
    pub fn run(mut self) -> Result<Results, Error> {
        if let Some(mistake) = self.first_mistake {
            return Err(mistake);
        }
        let runner = self.runner(Interrupt::default()).map_err(Error::of)?;
        // A program's supervisor is this binary started again, which only `main` knows how to be.
        if !runner.plan.programs.is_empty() {
            return Err(Error("outside programs need gridsweep::main".into()));
        }
        let results = self.run_with(runner).map_err(Error::of)?;
        if !results.run.finished {
            return Err(Error::of(Stop::Interrupted.into()));
        }
        Ok(results)
    }

    pub(crate) fn note_mistake(&mut self, mistake: Error) {
        self.first_mistake.get_or_insert(mistake);
    }

    fn at_least_one(&mut self, setting: &str, count: usize) -> NonZeroUsize {
        if count == 0 {
            self.note_mistake(Error(format!("{setting} must be at least 1")));
        }
        NonZeroUsize::new(count).unwrap_or(NonZeroUsize::MIN)
    }

    /// Settles the plan and reads its inputs. It writes nothing.
    pub(crate) fn runner(&mut self, interrupt: Interrupt) -> Result<Runner> {
        let base = self.base_plan()?;
        Runner::new(
            self.plan.clone().over(base)?,
            &self.custom_solvers,
            interrupt,
        )
    }

    /// The plan that the settings are laid over. A plan file may also name the run folder.
    fn base_plan(&mut self) -> Result<Plan> {
        let mut base = Plan::default();
        if let Some(path) = &self.plan_file {
            let file = PlanFile::read(path, &self.plan.options.input_limits())?;
            base = file.plan;
            self.out = self.out.take().or(file.out);
        }
        if self.resume {
            let Some(out) = &self.out else {
                usage_error!("--resume needs the run's folder: add --out DIR");
            };
            let names_nothing = self.plan_file.is_none() && self.plan.entries.is_empty();
            if names_nothing && Run::has_begun(out) {
                base = Run::open(out)?.whole_plan();
            } else if names_nothing {
                base.warnings.push(format!(
                    "--resume found no run in {}, so this is a new sweep of the default board and mazes: check --out",
                    out.display()
                ));
            }
        }
        Ok(base)
    }

    /// Runs the sweep, and derives the folder's files however it ends. An interrupt gives an unfinished run.
    pub(crate) fn run_with(&self, mut runner: Runner) -> Result<Results> {
        let folder = match &self.out {
            Some(path) if self.resume => Folder::reopen(path)?,
            Some(path) => Folder::create(path)?,
            None => Folder::create(&fresh_path()?)?,
        };
        runner.begin_session(&folder)?;
        let ending = runner.run(&folder);
        // The grids are no longer needed, and writing the files takes memory too.
        drop(runner);
        let results = Results::publish(folder);
        match ending {
            Err(error) if error.downcast_ref() != Some(&Stop::Interrupted) => Err(error),
            _ => results,
        }
    }
}
