//! What a stress test found, as the fields of the package's `StressResults`.

use gridsweep::{StressFailure, StressResults};
use pyo3::prelude::*;

use crate::{
    arrays::GridArray,
    places::{Index, from_zero},
};

#[derive(IntoPyObject)]
pub struct Findings {
    passed: bool,
    failures: Vec<Failure>,
    text: String,
}

#[derive(IntoPyObject)]
struct Failure {
    solver: String,
    grid: GridArray,
    queries: Vec<(Option<Index>, Option<Index>)>,
    cause: String,
    is_intermittent: bool,
}

impl Findings {
    pub fn of(results: &StressResults) -> Self {
        Self {
            passed: results.passed(),
            failures: results.failures().map(Failure::of).collect(),
            text: results.summary(),
        }
    }
}

impl Failure {
    fn of(failure: StressFailure) -> Self {
        let queries = failure.queries().into_iter();
        let queries = queries.map(|(start, goal)| (start.map(from_zero), goal.map(from_zero)));
        Self {
            solver: failure.solver().into(),
            grid: GridArray::of(&failure.grid()),
            queries: queries.collect(),
            cause: failure.cause(),
            is_intermittent: failure.is_intermittent(),
        }
    }
}
