//! The two traits that every solver implements, built in or not, and what all counters do alike.

use std::time::Duration;

use easy_ext::ext;
use gridsweep_base::{Budget, InvalidValue, LengthCounts, Stop};

use super::{Answer, Info, Problem, Query, QuestionExt, Trace};

/// The reason why a solver does not fit a problem. It becomes the `note` of a `skipped` row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsupported(pub String);

#[ext(UnsupportedExt)]
impl Unsupported {
    pub fn unless(fits: bool, reason: &str) -> Result<(), Unsupported> {
        if fits {
            Ok(())
        } else {
            Err(Self(reason.into()))
        }
    }
}

/// A way to answer questions.
pub trait Solver: Send + Sync {
    /// The solver's name and properties.
    fn info(&self) -> Info;

    /// Whether the solver can answer `problem`.
    fn supports(&self, problem: &Problem) -> Result<(), Unsupported>;

    /// Whether the solver takes a grid with costs, as it does if its lengths add up [`Problem::start_cost`] and
    /// [`Problem::cost`], and it assumes no least cost. A solver that keeps the default is skipped there.
    fn supports_costs(&self) -> bool {
        false
    }

    /// A copy of the solver with one of `--param`'s values, which a sweep runs as `NAME[name=value]`. Solvers that have
    /// no such parameter keep the default. An error says why the value will not do.
    fn with_parameter(
        &self,
        _name: &str,
        _value: &str,
    ) -> Option<Result<Box<dyn Solver>, InvalidValue>> {
        None
    }

    /// A rough and rather low estimate of the time for all queries on one thread, if the solver has one.
    fn estimated_seconds(&self, _problem: &Problem) -> Option<f64> {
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
    /// [`Solver::supports`], and for a problem with costs also [`Solver::supports_costs`].
    pub fn fits(&self, problem: &Problem) -> Result<(), Unsupported> {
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

/// The answers of a counter where no walk can have a length that is asked for, as with tours of 10 moves on 8x8.
pub struct NoWalks<'p>(pub &'p Problem);

impl Prepared for NoWalks<'_> {
    fn answer(&mut self, _query: Query, _budget: &Budget) -> Result<Answer, Stop> {
        Ok(self
            .0
            .answer_by_length(LengthCounts::default())
            .with_nodes(0))
    }
}

/// Refuses, for the solver called `name`, the questions that count no self-avoiding walks.
pub fn counts_walks(problem: &Problem, name: &str) -> Result<(), Unsupported> {
    let reason = format!("{name} does not look for the shortest routes");
    Unsupported::unless(problem.rules.question.counts_walks(), &reason)
}

/// Refuses `--via` and `--distinct`, for the solver called `name`.
pub fn counts_unfiltered(problem: &Problem, name: &str) -> Result<(), Unsupported> {
    let reason = format!("{name} does not support --via or --distinct");
    Unsupported::unless(!problem.filters_walks(), &reason)
}
