//! The two ways to begin a sweep from another program. The one that parses flags is in `cli/embed.rs`.

use std::path::Path;

use super::{error::Error, request::Request, results::Results};
use crate::solve::Solver;

/// A sweep that another program runs. See the [crate's documentation](crate) for an example.
///
/// [`Sweep::builder`] takes typed settings, and [`Sweep::new`] the flags of the command line.
#[must_use]
pub struct Sweep(pub(crate) Request);

impl Sweep {
    /// A sweep with the defaults of `gridsweep sweep`, ready for its settings.
    pub fn builder() -> Request {
        Request::new()
    }

    /// Writes the run into this new or empty folder, as `--out` does.
    pub fn out(self, folder: impl AsRef<Path>) -> Self {
        Self(self.0.out(folder))
    }

    /// Adds a solver, which is timed and checked like the built-in ones.
    pub fn solver(self, solver: impl Solver + 'static) -> Self {
        Self(self.0.solver(solver))
    }

    /// Runs the sweep, as [`Request::run`] does.
    pub fn run(self) -> Result<Results, Error> {
        self.0.run()
    }
}

/// Another name for a [`Request`] that builds a sweep.
pub type SweepBuilder = Request;
