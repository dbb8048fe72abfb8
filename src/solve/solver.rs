//! The two traits that every solver implements, built in or not.

use std::time::Duration;

use super::{Answer, Budget, Info, Origin, Problem, Query, Stop, Trace};

/// The reason why a solver does not fit a problem. It becomes the `note` of a `skipped` row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsupported(pub String);

impl Unsupported {
    pub(crate) fn unless(fits: bool, reason: &str) -> Result<(), Self> {
        if fits {
            Ok(())
        } else {
            Err(Self(reason.into()))
        }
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

    /// Whether the solver takes a grid with costs, as it does if its lengths add up [`Problem::start_cost`] and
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

impl dyn Solver + '_ {
    /// [`Solver::supports`], but a custom solver must also say that it supports each setting that it could overlook.
    pub(crate) fn fits(&self, problem: &Problem) -> Result<(), Unsupported> {
        if self.info().origin == Origin::Custom {
            Unsupported::unless(
                problem.grid.wrap().is_none() || self.supports_wrap(),
                "it does not say that it supports --wrap",
            )?;
            Unsupported::unless(
                problem.lengths.are_ignored() || self.supports_lengths(),
                "it does not say that it supports --length and --by-length",
            )?;
            Unsupported::unless(
                problem.grid.network().is_none() || self.supports_graphs(),
                "it does not say that it supports graphs",
            )?;
            Unsupported::unless(
                !problem.is_undirected,
                "--undirected is for built-in solvers and programs",
            )?;
        }
        Unsupported::unless(
            !problem.has_costs() || self.supports_costs(),
            "it does not support costs or weights",
        )?;
        self.supports(problem)
    }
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
