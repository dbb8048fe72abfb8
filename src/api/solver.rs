//! The two traits that a custom solver implements, and its description.

use std::time::Duration;

use gridsweep_base::Stop;
use gridsweep_solve as solve;
use gridsweep_solve::{Query, Unsupported};

use super::{
    answer::{Answer, Trace},
    budget::Budget,
    problem::Problem,
};

/// The facts that a sweep needs to know about a solver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Info(pub(super) solve::Info);

impl Info {
    /// A sequential solver whose routes, if it finds any, are the shortest.
    ///
    /// A name such as `mine[w=2]` is a variant of the solver `mine`. Variants of one solver do not confirm each other.
    pub fn new(name: impl Into<String>) -> Self {
        Self(solve::Info::new(name))
    }

    /// The solver uses rayon, and so is timed once for each thread count.
    pub fn parallel(self) -> Self {
        Self(self.0.parallel())
    }

    /// The solver's routes need not be the shortest.
    pub fn any_route(self) -> Self {
        Self(self.0.any_route())
    }

    /// The solver's routes are at most `factor` times as long as the shortest. A factor of 1 is the shortest itself.
    pub fn within(self, factor: f64) -> Self {
        Self(self.0.within(factor))
    }
}

/// A way to answer questions. See the [crate's documentation](crate) for an example.
pub trait Solver: Send + Sync {
    /// The solver's name and properties.
    fn info(&self) -> Info;

    /// Whether the solver can answer `problem`.
    fn supports(&self, problem: &Problem) -> Result<(), Unsupported>;

    /// Whether the solver supports [`Grid::wrap`](crate::Grid::wrap), as it does if it moves by [`Problem::moves_from`]
    /// and assumes no distances. A solver that keeps the default is skipped on a grid that wraps.
    fn supports_wrap(&self) -> bool {
        false
    }

    /// Whether the solver supports [`Problem::lengths`] and [`Problem::is_by_length`]. A solver that keeps the default
    /// is skipped where they are set.
    fn supports_lengths(&self) -> bool {
        false
    }

    /// Whether the solver takes graphs, as it does if it moves by [`Problem::moves_from`] and makes nothing of where the
    /// squares lie. A solver that keeps the default is skipped on them.
    fn supports_graphs(&self) -> bool {
        false
    }

    /// Whether the solver takes costs and weights, as it does if its lengths add up [`Problem::start_cost`] and
    /// [`Problem::cost`], and it assumes no least cost. A solver that keeps the default is skipped there.
    fn supports_costs(&self) -> bool {
        false
    }

    /// A copy of the solver with one of `--param`'s values, which a sweep runs as `NAME[name=value]`. Solvers that have
    /// no such parameter keep the default. An error says why the value will not do.
    fn with_parameter(&self, _name: &str, _value: &str) -> Option<Result<Box<dyn Solver>, String>> {
        None
    }

    /// Does the work that all queries share. Every timed pass calls it afresh.
    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop>;
}

/// A solver that is ready for the queries of one problem.
pub trait Prepared: Send {
    /// Answers one of the problem's queries.
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop>;

    /// Searches again, untimed, and tells how it went. Solvers that find no routes keep the default.
    fn trace(&mut self, _query: Query, _budget: &Budget) -> Result<Option<Trace>, Stop> {
        Ok(None)
    }

    /// How long the last answer took, for solvers that can time it better than their caller can.
    fn own_time(&self) -> Option<Duration> {
        None
    }
}
