//! What a stress test found out about a solver.

use std::time::Duration;

use gridsweep_plan::Program;
use gridsweep_solve::{Rules, grid::Size};

use super::harness::Counterexample;
use crate::{
    results::Diagnosis,
    units::{Unit, UnitHeader},
};

/// What became of one solver. One that fails with the start on the goal, and elsewhere too, has two.
pub struct Finding {
    pub solver: String,
    pub tried: Tried,
    pub conclusion: Conclusion,
}

/// The cases that the solver passed.
#[derive(Default)]
pub struct Tried {
    pub cases: usize,
    pub queries: usize,
    /// The case with the largest grid.
    pub largest: Option<UnitHeader>,
    pub(super) slowest: Duration,
}

impl Tried {
    pub(super) fn add(&mut self, unit: &Unit, time: Duration) {
        self.cases += 1;
        self.queries += unit.problem.queries.len();
        self.slowest = self.slowest.max(time);
        if self
            .largest
            .as_ref()
            .is_none_or(|largest| largest.size.area() < unit.header.size.area())
        {
            self.largest = Some(unit.header.clone());
        }
    }
}

pub enum Conclusion {
    Passed,
    Failed(Box<StressFailure>),
    /// It failed in the run, and passes the same queries now.
    NotRepeated,
    /// It could be given no case, for this reason.
    Untested(String),
    Interrupted,
}

pub struct StressFailure {
    pub example: Counterexample,
    /// The solver, with its parameters filled in, if it is an outside program.
    pub program: Option<Program>,
    /// The size of the grid on which the failure was found.
    pub found_on: Size,
    pub shrunk: Shrunk,
    /// Only a failure to find a route has one.
    pub diagnosis: Option<Diagnosis>,
    /// The other rules under which the solver is right, on this case and on many more.
    pub right_under: Option<Rules>,
    /// Whether the solver passed no case, and was given files in a format that it may not know.
    pub may_need_format: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shrunk {
    Fully,
    UntilInterrupted,
    /// The case is as it was found, since the solver is slow on it and ends on smaller ones.
    NotAsSlow,
    /// The case is the user's own file, since the solver passes a copy of its maze.
    NotAsOnlyInOriginal,
    /// The case is as it was found, since the solver does not always fail on one input.
    NotAsIntermittent {
        failures: usize,
        runs: usize,
    },
}
