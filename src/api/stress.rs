//! Stress testing: looks for an input on which a solver fails, and shrinks it.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::atomic::Ordering::Relaxed,
};

use gridsweep_base::usage_error;
use gridsweep_plan::{Purpose, Timeout};
use gridsweep_report as report;
use gridsweep_run::{
    results::{OutputKind, Run, write_output},
    stress::{self, Conclusion, Finding, Shrunk},
    sweep::Runner,
};
use gridsweep_solve::grid::Square;

use super::{
    error::{Error, Result},
    grid::Grid,
    load::fit_to_purpose,
    request::Request,
    results::free_stem,
};

/// The default limit on a pass of a custom solver. A program has the same on each call.
const SOLVER_TIMEOUT: Timeout = Timeout::seconds(10);

/// What [`Request::stress`] found for each of your solvers and programs.
pub struct StressResults {
    findings: Vec<Finding>,
    /// The folder that each finding was written to, if it was.
    folders: Vec<Option<PathBuf>>,
    plan_file: Option<PathBuf>,
    is_finished: bool,
}

/// The smallest input on which one solver was seen to fail.
#[derive(Clone, Copy)]
pub struct StressFailure<'r> {
    solver: &'r str,
    failure: &'r stress::StressFailure,
}

impl Request {
    /// Tests each custom solver and outside program on generated mazes or boards, and shrinks the first failure of each.
    ///
    /// The settings `for`, `tries` and `seed` say how long it looks and what it draws. With [`Request::out`], the
    /// failures are [written](StressResults::write) there. If it is cancelled, the results have what was found so far.
    ///
    /// ```standalone_crate
    /// use gridsweep::Request;
    ///
    /// gridsweep::init();
    ///
    /// // This program says that every route has length 1.
    /// let results = Request::new().program("one", "sh -c 'echo 1' {map} {row} {goal_row}").stress()?;
    /// let failure = results.failures().next().unwrap();
    /// assert_eq!((failure.grid().rows(), failure.grid().cols()), (2, 2));
    /// assert_eq!(failure.cause(), "its answer has length 1, and the shortest route has length 2");
    /// # Ok::<(), gridsweep::Error>(())
    /// ```
    pub fn stress(self) -> Result<StressResults, Error> {
        self.stress_with(None)
    }

    /// Shrinks one failure of each custom solver and outside program that failed in the run in `folder`.
    ///
    /// The run gives the settings and the programs. A custom solver must be added to this request again.
    pub fn stress_run(self, folder: impl AsRef<Path>) -> Result<StressResults, Error> {
        self.stress_with(Some(folder.as_ref()))
    }

    fn stress_with(mut self, run_folder: Option<&Path>) -> Result<StressResults> {
        // The `out` of a plan file is the folder of its sweep, so it is not used.
        let out = self.out.take();
        let mut run = None;
        if let Some(folder) = run_folder {
            if self.plan_file.is_some() || !self.flags.plan.entries.is_empty() {
                usage_error!(
                    "a run has its own boards and mazes: name the run, or else a plan and instances"
                );
            }
            run = Some(Run::open(folder)?);
            self = self.out(folder).resume();
        }
        let (given, recorded) = self.given_plan()?;
        let mut plan = given.with_defaults(Purpose::Sweep);
        if run.is_none() {
            plan.options.timeout.default_to(SOLVER_TIMEOUT);
            if plan.has_default_entries {
                plan.entries.clear();
            }
        }
        plan.options.run_folder = self.out.take().or(out.clone());
        fit_to_purpose(&mut plan, Purpose::Sweep)?;
        let runner = Runner::new(plan, &self.custom_solvers, self.monitor.0, None, &recorded)?;
        let findings = match &run {
            Some(run) => stress::shrink_run(&runner, run)?,
            None => stress::search(&runner)?,
        };
        let mut results = StressResults {
            folders: vec![None; findings.len()],
            findings,
            plan_file: self.plan_file,
            is_finished: !runner.progress.interrupt.load(Relaxed),
        };
        if let Some(out) = out {
            results.write(out)?;
        }
        Ok(results)
    }
}

impl StressResults {
    /// Whether every solver was tested to the end, and none failed.
    pub fn passed(&self) -> bool {
        let has_passed = |finding: &Finding| {
            matches!(
                finding.conclusion,
                Conclusion::Passed | Conclusion::NotRepeated
            )
        };
        self.is_finished && self.findings.iter().all(has_passed)
    }

    /// Whether it ran to its end, and was not cancelled.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// A failure for each solver that has any. One with the start on the goal comes on top of that.
    pub fn failures(&self) -> impl Iterator<Item = StressFailure<'_>> {
        self.findings
            .iter()
            .filter_map(|finding| match &finding.conclusion {
                Conclusion::Failed(failure) => Some(StressFailure {
                    solver: &finding.solver,
                    failure,
                }),
                _ => None,
            })
    }

    /// The text that `gridsweep stress` prints, for people to read.
    pub fn summary(&self) -> String {
        if self.findings.is_empty() {
            return "None of your solvers and programs failed in the run.\n".into();
        }
        let mut text = String::new();
        for (finding, folder) in self.findings.iter().zip(&self.folders) {
            text += &report::stress_summary(finding, folder.as_deref());
            if matches!(finding.conclusion, Conclusion::Failed(_)) {
                text.push('\n');
            }
        }
        text.trim_end().to_string() + "\n"
    }

    /// Writes a folder for each solver that failed, with `maze.txt`, `routes.svg`, the program's input, and a
    /// `plan.toml` that fails in the same way. It replaces no file that you wrote or edited.
    pub fn write(&mut self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let plan_folder = self
            .plan_file
            .as_ref()
            .and_then(|file| Some(file.canonicalize().ok()?.parent()?.to_owned()));
        let mut taken = HashSet::new();
        for (finding, written) in self.findings.iter().zip(&mut self.folders) {
            let own = folder.as_ref().join(free_stem(&finding.solver, &mut taken));
            let Conclusion::Failed(failure) = &finding.conclusion else {
                continue;
            };
            if plan_folder.is_some() && own.canonicalize().ok() == plan_folder {
                usage_error!(
                    "{} holds the plan that was given: name another folder for --out",
                    own.display()
                );
            }
            write_output(
                &own,
                OutputKind::Stress,
                &report::stress_files(failure, &own)?,
            )?;
            *written = Some(own);
        }
        Ok(())
    }
}

impl<'r> StressFailure<'r> {
    /// The name of the solver or program.
    pub fn solver(self) -> &'r str {
        self.solver
    }

    /// The maze or the board.
    pub fn grid(self) -> Grid {
        Grid((*self.failure.example.unit.problem.grid).clone())
    }

    /// The start and the goal of each query that the solver was asked, up to the one that failed. A total has no start,
    /// and a question such as `tours` has no goal.
    pub fn queries(self) -> Vec<(Option<Square>, Option<Square>)> {
        let example = &self.failure.example;
        let problem = &example.unit.problem;
        let asked = example.pass.order[..=example.position()]
            .iter()
            .map(|&index| problem.queries[index]);
        asked
            .map(|query| (query.start().square(), problem.goal(query).first().copied()))
            .collect()
    }

    /// Why the answer is wrong, or why there is none.
    pub fn cause(self) -> String {
        report::stress_cause(self.failure)
    }

    /// Whether the solver fails on an input only sometimes. Such a failure is not shrunk.
    pub fn is_intermittent(self) -> bool {
        matches!(self.failure.shrunk, Shrunk::NotAsIntermittent { .. })
    }
}
