//! The two traits that every solver implements, built in or not.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Answer, Budget, Problem, Query, Stop, Trace};

/// Whose code a solver is. Built-in solvers are the reference that the others are checked against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    BuiltIn,
    /// Added through the library.
    #[serde(rename = "guest")]
    Custom,
    /// An outside program, timed as a whole process.
    Program,
}

/// What a sweep needs to know about a solver.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Info {
    pub(crate) name: String,
    pub(crate) parallel: bool,
    pub(crate) finds_shortest: bool,
    pub(crate) origin: Origin,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) bound: Option<Bound>,
}

/// How many times the shortest a route can be, in millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bound(u64);

impl Bound {
    pub fn new(factor: f64) -> Self {
        Self((factor.max(1.0) * 1e6).round() as u64)
    }

    pub fn factor(self) -> f64 {
        self.0 as f64 / 1e6
    }
}

impl Info {
    /// A sequential solver whose routes, if it finds any, are the shortest.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            parallel: false,
            finds_shortest: true,
            origin: Origin::Custom,
            bound: None,
        }
    }

    /// It uses rayon, and so is timed once for each thread count.
    pub fn parallel(self) -> Self {
        Self {
            parallel: true,
            ..self
        }
    }

    /// Its routes need not be the shortest.
    pub fn any_route(self) -> Self {
        Self {
            finds_shortest: false,
            bound: None,
            ..self
        }
    }

    /// Its routes are at most `factor` times as long as the shortest. A factor of 1 is the shortest itself.
    pub fn within(self, factor: f64) -> Self {
        Self {
            finds_shortest: factor <= 1.0,
            bound: (factor > 1.0).then(|| Bound::new(factor)),
            ..self
        }
    }

    /// Its name without the values of parameters: `mine` for `mine[w=2]`.
    pub(crate) fn family(&self) -> &str {
        match self.name.rsplit_once('[') {
            Some((family, values)) if values.contains('=') && values.ends_with(']') => family,
            _ => &self.name,
        }
    }

    /// The value that its name gives a parameter.
    pub(crate) fn value_of(&self, parameter: &str) -> Option<&str> {
        let mut values = self.parameter_values();
        Some(values.find(|(name, _)| *name == parameter)?.1)
    }

    /// Each parameter in its name, with its value.
    pub(crate) fn parameter_values(&self) -> impl Iterator<Item = (&str, &str)> {
        let values = self.name[self.family().len()..].trim_matches(['[', ']']);
        values.split(',').filter_map(|value| value.split_once('='))
    }

    pub(crate) fn built_in(name: &str) -> Self {
        Self {
            origin: Origin::BuiltIn,
            ..Self::new(name)
        }
    }

    /// Whether it is `frontier`, in either edge order. No other solver may take these names.
    pub(crate) fn is_frontier_engine(&self) -> bool {
        matches!(self.name.as_str(), "frontier" | "frontier-recount")
    }

    /// Whether mirror images of a start are sure to get the same answer from it.
    pub(crate) fn respects_symmetry(&self) -> bool {
        self.origin == Origin::BuiltIn && self.finds_shortest
    }
}

/// Why a solver does not fit a problem. It becomes the `note` of a `skipped` row.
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
    /// Its name and traits.
    fn info(&self) -> Info;

    /// Whether it can answer `problem`.
    fn supports(&self, problem: &Problem) -> Result<(), Unsupported>;

    /// Whether it heeds [`Grid::wrap`](crate::Grid::wrap), as it does if it moves by [`Problem::moves_from`] and assumes
    /// no distances. A solver that keeps the default is skipped on a grid that wraps.
    fn heeds_wrap(&self) -> bool {
        false
    }

    /// Whether it heeds [`Problem::lengths`] and [`Problem::is_by_length`]. A solver that keeps the default is skipped
    /// where they are set.
    fn heeds_lengths(&self) -> bool {
        false
    }

    /// A copy of it with one of `--param`'s values, which a sweep runs as `NAME[name=value]`. Solvers that have no
    /// such parameter keep the default. An error says why the value will not do.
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
    /// [`Solver::supports`], but a custom solver must also say that it heeds each setting that it could overlook.
    pub(crate) fn fits(&self, problem: &Problem) -> Result<(), Unsupported> {
        if self.info().origin == Origin::Custom {
            Unsupported::unless(
                problem.grid.wrap().is_none() || self.heeds_wrap(),
                "it does not say that it heeds --wrap",
            )?;
            Unsupported::unless(
                problem.lengths.are_ignored() || self.heeds_lengths(),
                "it does not say that it heeds --length and --by-length",
            )?;
        }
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
