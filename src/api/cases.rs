//! The cases of a loaded request, and the sweep that runs them all.

use std::{
    path::{Path, PathBuf},
    sync::Mutex,
};

use gridsweep_base::{self as base, Refusal, Remedy, RemedyExt, Stop};
use gridsweep_run::{
    plan::{Options, Plan, Purpose},
    results::{Folder, fresh_path},
    sweep::{Runner, Workers},
};

use super::{
    case::Case,
    error::{Error, ErrorKind, Result},
    results::Results,
    strip::Sharing,
};

/// A loaded [`Request`](crate::Request), with a [`Case`] for each question on each board or maze.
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
        self.len() == 0
    }

    /// Builds the cases one at a time, in order. A file that cannot be read gives an error.
    pub fn iter(&self) -> impl Iterator<Item = Result<Case<'_>, Error>> {
        self.runner.units.load().map(|unit| match unit {
            Ok(unit) => Case { cases: self, unit }.with_every_query(),
            Err(file) => Err(Error::new(
                ErrorKind::Input,
                file.refusal.within(file.instance),
            )),
        })
    }

    /// Returns the request's only case, or an error if it has none or several.
    pub fn only(&self) -> Result<Case<'_>, Error> {
        if self.len() > 1 {
            let mut refusal = Refusal::from(
                "this shows one problem, which is one --question on one board or maze",
            );
            let headers = Vec::from_iter(self.runner.units.headers());
            if headers
                .iter()
                .all(|header| header.instance == headers[0].instance && header.block.is_none())
            {
                for header in headers {
                    let question = header.rules.question;
                    refusal = refusal
                        .or(Remedy::new(format!("for {question}")).give("question", question));
                }
            }
            return Err(Error::usage(refusal));
        }
        let first = self.iter().next();
        first.unwrap_or_else(|| Err(Error::new(ErrorKind::Input, "there is no maze in it")))
    }

    /// Times and checks the solvers on every case, and writes the run folder.
    ///
    /// A sweep that is cancelled gives [unfinished](Results::is_finished) results.
    pub fn sweep(self) -> Result<Results, Error> {
        if self.purpose != Purpose::Sweep {
            return Err(Error::usage(
                "only cases that were loaded for `Purpose::Sweep` can be swept",
            )
            .into());
        }
        let folder = match &self.out {
            Some(path) if self.resume => Folder::reopen(path)?,
            Some(path) => Folder::create(path)?,
            None => Folder::create(&fresh_path()?)?,
        };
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

    /// A line for each case, or for each file that cannot be read, as `sweep --dry-run` lists them.
    pub(crate) fn describe(&self) -> impl Iterator<Item = Result<String, String>> {
        self.runner.units.load().map(|unit| match unit {
            Ok(unit) => Ok(Case { cases: self, unit }.describe()),
            Err(file) => Err(format!("{}: error: {}", file.instance, file.cause)),
        })
    }

    pub(crate) fn options(&self) -> &Options {
        &self.runner.plan.options
    }

    pub(crate) fn out(&self) -> Option<&Path> {
        self.out.as_deref()
    }
}
