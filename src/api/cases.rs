//! The cases of a loaded request, and the sweep that runs them all.

use std::{
    path::{Path, PathBuf},
    sync::Mutex,
    time::Duration,
};

use gridsweep_base as base;
use gridsweep_base::{Budget, Refusal, Remedy, RemedyExt, Stop};
use gridsweep_plan::{Options, Plan, Purpose};
use gridsweep_run::{
    results::{Folder, fresh_path},
    sweep::{Runner, Workers},
    units::{InstanceKind, UnitHeader, save_grids},
};
use gridsweep_solve::{Question, Value, grid::MovesExt};

use super::{
    case::{Case, answers_of},
    error::{Error, Result},
    results::Results,
    strip::Sharing,
};

/// A loaded [`Request`](crate::Request), with a [`Case`](crate::Case) for each question on each board or maze.
pub struct Cases {
    pub(super) runner: Runner,
    /// The plan without its defaults, as a run folder records it.
    pub(super) given: Plan,
    pub(super) purpose: Purpose,
    pub(super) out: Option<PathBuf>,
    pub(super) resume: bool,
    pub(super) workers: Mutex<Workers>,
    pub(super) sharing: Mutex<Sharing>,
}

impl Cases {
    /// Warnings about settings that change no answer.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for file in &self.given.left_out {
            warnings.push(format!("{} {}, and is left out", file.path, file.reason));
        }
        warnings.extend(self.runner.units.warnings().cloned());
        warnings
    }

    /// The number of items that [`Cases::iter`] gives.
    pub fn len(&self) -> usize {
        self.runner.units.len()
    }

    /// Whether there are no cases, as in a shard that got none.
    pub fn is_empty(&self) -> bool {
        self.runner.units.is_empty()
    }

    /// Times and checks the solvers on every case, and writes the run folder.
    ///
    /// A sweep that is cancelled gives [unfinished](Results::is_finished) results.
    pub fn sweep(mut self) -> Result<Results, Error> {
        if self.purpose != Purpose::Sweep {
            return Err(Error::usage(
                "only cases that were loaded for `Purpose::Sweep` can be swept",
            ));
        }
        let folder = match &self.out {
            Some(path) if self.resume => Folder::reopen(path)?,
            Some(path) => Folder::create(path)?,
            None => Folder::create(&fresh_path()?)?,
        };
        save_grids(&mut self.given, folder.path())?;
        let mut runner = self.runner;
        runner.begin_session(self.given, &folder)?;
        let ending = runner.run(&folder);
        // Dropping the runner frees the grids, which leaves more memory for writing the result files.
        drop(runner);
        let results = Results::publish(folder);
        match (ending, results) {
            (Ok(()) | Err(base::Error::Stopped(Stop::Interrupted)), results) => results,
            (Err(error), Ok(_)) => Err(error.into()),
            (Err(error), Err(of_writing)) => Err(Error::from(error).followed_by(&of_writing)),
        }
    }

    /// The answers of those cases that take only a moment on one thread, with one of so many `shares` of the memory. The
    /// list ends early if most cases take longer.
    pub(crate) fn quick_values(
        &self,
        shares: usize,
        drops_equal_queries: bool,
    ) -> Result<Vec<Option<Vec<Value>>>> {
        const MOMENT: Duration = Duration::from_millis(20);
        const FEW_SLOW_CASES: usize = 4;
        let timeout = self.options().timeout.duration().unwrap_or(MOMENT);
        let memory = self.options().memory.0 / shares as u64;
        let answer = |case: Result<Case>| {
            let mut case = case.ok()?;
            if drops_equal_queries {
                case.drop_equal_queries();
            }
            let budget = Budget::unlimited().with_memory(memory);
            let budget = budget.with_timeout(timeout.min(MOMENT));
            answers_of(&*case.solver().ok()?, case.whole_problem(), &budget).ok()
        };
        let mut all = Vec::new();
        let mut slow_cases = 0;
        Workers::default().run(1, || {
            for case in self.iter() {
                all.push(answer(case));
                slow_cases += usize::from(all.last().is_some_and(Option::is_none));
                if slow_cases > FEW_SLOW_CASES + all.len() / 2 {
                    break;
                }
            }
        })?;
        Ok(all)
    }

    pub(crate) fn options(&self) -> &Options {
        &self.runner.plan.options
    }

    pub(crate) fn out(&self) -> Option<&Path> {
        self.out.as_deref()
    }
}

impl Cases {
    /// The indices of an OEIS b-file: the length of the side that varies, for each case.
    ///
    /// Refuses cases that are not one sequence of whole numbers.
    pub(crate) fn sequence_indices(&self) -> Result<Vec<i64>, Error> {
        let headers: Vec<&UnitHeader> = self.runner.units.headers().collect();
        let refuse = |cause: &str, remedy| Err(Error::usage(Refusal::from(cause).or(remedy)));
        for header in &headers {
            if header.rules.question != headers[0].rules.question {
                let remedy =
                    Remedy::new("for the first").give("question", headers[0].rules.question);
                return refuse("a b-file is one sequence, of one --question", remedy);
            }
            if header.rules.lengths.by_length {
                let remedy = Remedy::new("for those").leave_out("b-file");
                return refuse("--by-length already prints the lines of a b-file", remedy);
            }
            if header.rules.question == Question::Route && header.rules.moves.has_long_diagonals() {
                let remedy = Remedy::new("to count it as 1").give("moves", "king");
                return refuse(
                    "a b-file holds whole numbers, and a diagonal costs √2",
                    remedy,
                );
            }
        }
        let are_boards = headers.len() == self.len()
            && headers
                .iter()
                .all(|header| header.kind() == InstanceKind::Board);
        let cols = headers
            .iter()
            .map(|header| header.size.cols.into())
            .collect();
        let rows = headers
            .iter()
            .map(|header| header.size.rows.into())
            .collect();
        let rises = |sides: &Vec<i64>| are_boards && sides.is_sorted_by(|one, next| one < next);
        match [cols, rows].into_iter().find(rises) {
            Some(sides) => Ok(sides),
            None => Err(Error::usage(
                "a b-file is one sequence: give a range such as 3x4..20 or 3..8",
            )),
        }
    }
}
