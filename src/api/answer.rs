//! What a custom solver gives back.

use gridsweep_base::{Count, LengthCounts};
use gridsweep_solve::{self as solve, grid::Square};

/// The answer to one query.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer(pub(super) solve::Answer);

impl Answer {
    /// A count of walks.
    pub fn count(count: impl Into<Count>) -> Self {
        Self(solve::Answer::count(count))
    }

    /// A count for each length, for a problem that is [by length](crate::Problem::is_by_length).
    pub fn by_length(counts: LengthCounts) -> Self {
        Self(solve::Answer::by_length(counts))
    }

    /// A route of this length, or `None` if the goal cannot be reached.
    #[inline]
    pub fn route(length: Option<f64>) -> Self {
        Self(solve::Answer::route(length))
    }

    /// Adds the length of the walks that were counted, for `shortest-routes`.
    pub fn with_length(self, length: f64) -> Self {
        Self(self.0.with_length(length))
    }

    /// Adds the solver's own measure of its work.
    #[inline]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self(self.0.with_nodes(nodes))
    }

    /// Adds one more figure or word about the solver's work. It goes to metrics.csv, and reports can rank by it.
    pub fn with_metric(mut self, name: &str, value: impl ToString) -> Self {
        let mut metrics = Vec::from(self.0.metrics);
        metrics.push((name.into(), value.to_string()));
        self.0.metrics = metrics.into();
        self
    }

    /// Adds the route, for a problem that [wants routes](crate::Problem::wants_routes): every square from the start to
    /// the goal, or just the corners of its straight runs. Without it, [`trace`](crate::Prepared::trace) is asked too,
    /// within the answer's time.
    pub fn with_route(self, route: Vec<Square>) -> Self {
        Self(self.0.with_route(route))
    }
}

/// How a search went: for checking its route, and for drawing it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace(pub(super) solve::Trace);

impl Trace {
    /// `route` is every square from the start to the goal, or empty; `tried` is every square that was visited.
    pub fn new(route: Vec<Square>, tried: Vec<Square>) -> Self {
        Self(solve::Trace::new(route, tried))
    }
}
