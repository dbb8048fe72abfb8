//! What a solver gives back.

use std::{fmt, str::FromStr};

use num_bigint::BigUint;

use crate::{grid::Square, text_form::serde_as_text};

/// An exact count of any size. Make one from an integer, or parse its decimal digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match u64::try_from(&self.0) {
            Ok(small) => small.fmt(f),
            Err(_) => self.0.fmt(f),
        }
    }
}

impl FromStr for Count {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse()
            .map(Self)
            .map_err(|_| format!("{text:?} is no count: write its decimal digits"))
    }
}

serde_as_text!(Count);

/// The answer to one query.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub(crate) count: Count,
    pub(crate) length: Option<f64>,
    pub(crate) nodes: Option<u64>,
    /// The line of an outside program's output that the answer was read from.
    pub(crate) line: Option<Box<str>>,
}

impl Answer {
    /// So many walks.
    pub fn count(count: impl Into<Count>) -> Self {
        Self {
            count: count.into(),
            ..Self::default()
        }
    }

    /// A route of this length, or `None` if the goal cannot be reached.
    pub fn route(length: Option<f64>) -> Self {
        Self {
            length,
            ..Self::count(u64::from(length.is_some()))
        }
    }

    /// Adds the length of the walks that were counted, for `shortest-routes`.
    pub fn with_length(self, length: f64) -> Self {
        Self {
            length: Some(length),
            ..self
        }
    }

    /// Adds the solver's own measure of its work.
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self {
            nodes: Some(nodes),
            ..self
        }
    }
}

/// How a search went: for checking its route, and for drawing it.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub(crate) route: Vec<Square>,
    pub(crate) tried: Vec<Square>,
}

impl Trace {
    /// `route` is every square from the start to the goal, or empty; `tried` is every square that was visited.
    pub fn new(route: Vec<Square>, tried: Vec<Square>) -> Self {
        Self { route, tried }
    }

    /// The route's ends, and the squares where it turns.
    pub(crate) fn corners(&self) -> Vec<Square> {
        let step = |from: Square, to: Square| {
            (to.row.wrapping_sub(from.row), to.col.wrapping_sub(from.col))
        };
        let turns = self
            .route
            .array_windows()
            .filter(|&&[from, at, to]| step(from, at) != step(at, to));
        self.route
            .first()
            .into_iter()
            .chain(turns.map(|[_, at, _]| at))
            .chain(self.route.last())
            .copied()
            .collect()
    }
}
