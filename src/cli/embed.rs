//! A sweep that another program runs, with solvers of its own.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::Parser;

use super::sweep::Args;
use crate::{
    report,
    results::{Check, Run},
    solve::{Interrupt, Solver},
};

/// Why a sweep could not be run. Its text names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// A sweep that prints nothing and catches no signals. See the [crate's documentation](crate) for an example.
#[must_use]
pub struct Sweep {
    flags: Vec<OsString>,
    solvers: Vec<Arc<dyn Solver>>,
}

impl Sweep {
    /// A sweep with the flags of `gridsweep sweep`. Outside programs and `--dry-run` need [`main`](crate::main).
    pub fn new(flags: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self {
            flags: flags.into_iter().map(Into::into).collect(),
            solvers: Vec::new(),
        }
    }

    /// Writes the run into this new or empty folder, as `--out` does.
    pub fn out(mut self, folder: impl AsRef<Path>) -> Self {
        self.flags.extend(["--out".into(), folder.as_ref().into()]);
        self
    }

    /// Adds a solver, which is timed and checked like the built-in ones.
    pub fn solver(mut self, solver: impl Solver + 'static) -> Self {
        self.solvers.push(Arc::new(solver));
        self
    }

    /// Runs it to its end. Wrong answers and unreadable mazes are results, not errors.
    pub fn run(self) -> Result<Results, Error> {
        let run = || {
            let args = Args::try_parse_from(["sweep".into()].into_iter().chain(self.flags))?;
            let mut ready = args.check(&self.solvers, &Interrupt::default())?;
            // A program's supervisor is this binary started again, which only `main` knows how to be.
            anyhow::ensure!(
                ready.plan.programs.is_empty() && !ready.dry_run,
                "outside programs and --dry-run need gridsweep::main"
            );
            let (folder, ending) = ready.sweep(Interrupt::default(), Arc::default())?;
            ending.map(|()| Results {
                folder: folder.path().into(),
                run: folder.into_run(),
            })
        };
        run().map_err(|error| Error(format!("{error:#}")))
    }
}

/// A finished sweep.
#[derive(Debug)]
pub struct Results {
    folder: PathBuf,
    run: Run,
}

impl Results {
    /// The run folder, with results.csv and the other files.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether the solver of this name ran, answered every start, and was confirmed on each.
    pub fn agreed(&self, solver: &str) -> bool {
        let mut trials = self
            .run
            .trials()
            .filter(|(_, trial)| trial.info.name == solver)
            .peekable();
        trials.peek().is_some()
            && trials.all(|(_, trial)| trial.checks.iter().all(|&check| check == Check::Agreed))
    }

    /// The tables that `gridsweep sweep` prints, for people to read.
    pub fn summary(&self) -> String {
        report::summary(&self.run)
    }
}
