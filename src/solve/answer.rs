//! What a solver gives back.

use std::time::Duration;

use super::{count_value::Count, lengths::LengthCounts};
use crate::grid::{Grid, Square};

/// The answer to one query.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub(crate) count: Count,
    pub(crate) length: Option<f64>,
    pub(crate) nodes: Option<u64>,
    /// The line of an outside program's output that the answer was read from.
    pub(crate) line: Option<Box<str>>,
    /// From a solver whose work happens outside this process, where our own clocks cannot see it.
    pub(crate) measurement: Option<Box<Measurement>>,
    pub(crate) extras: Option<Box<Extras>>,
}

/// What few answers have. It is boxed, so that the others stay small.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    /// The route that came with it, still to be walked.
    pub trace: Option<Trace>,
    /// What its reader has found to be wrong with it.
    pub fault: Option<String>,
    /// It says that the goal can be reached, and gives no length.
    pub is_lengthless: bool,
    pub by_length: Option<LengthCounts>,
    pub clock: Clock,
    pub metrics: Vec<Metric>,
}

/// Whose clock timed an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clock {
    /// Ours, round a call within this process.
    #[default]
    Sweep,
    /// Ours, from a program's start to its exit.
    Process,
    /// Ours, from writing a query to reading the answer.
    RoundTrip,
    /// The program's own.
    Own,
    /// Ours, since the program claimed more than the round trip took.
    Capped,
}

/// Something that a program says of its own work.
#[derive(Clone, Debug, PartialEq)]
pub struct Metric {
    pub name: String,
    pub value: String,
}

impl Answer {
    /// So many walks.
    pub fn count(count: impl Into<Count>) -> Self {
        Self {
            count: count.into(),
            ..Self::default()
        }
    }

    /// So many walks of each length, for a problem that is [by length](crate::Problem::is_by_length).
    pub fn by_length(counts: LengthCounts) -> Self {
        let mut answer = Self::count(counts.total());
        answer.extras().by_length = Some(counts);
        answer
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

    /// Adds the route, for a problem that [wants routes](crate::Problem::wants_routes): every square from the start to
    /// the goal, or just the corners of its straight runs. Without it, [`trace`](crate::Prepared::trace) is asked too,
    /// within the answer's time.
    pub fn with_route(mut self, route: Vec<Square>) -> Self {
        self.extras().trace = Some(Trace::new(route, Vec::new()));
        self
    }

    pub(crate) fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    pub(crate) fn has_trace(&self) -> bool {
        self.extras.as_ref().is_some_and(|it| it.trace.is_some())
    }

    pub(crate) fn measured(self, measurement: Measurement) -> Self {
        Self {
            measurement: Some(Box::new(measurement)),
            ..self
        }
    }
}

/// What some work cost: an answer, a pass, or a batch of passes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measurement {
    /// On the wall clock, `prepare` included.
    pub time: Duration,
    /// The part of `time` that served all queries.
    pub prepare: Duration,
    /// Only for work outside this process. The process's own clock is too slow to read for every pass.
    pub cpu: Option<Duration>,
    pub peak_bytes: Option<u64>,
}

impl Measurement {
    /// Adds work that was done after this.
    pub fn add(&mut self, later: Measurement) {
        self.time += later.time;
        self.prepare += later.prepare;
        if let Some(cpu) = later.cpu {
            *self.cpu.get_or_insert_default() += cpu;
        }
        self.peak_bytes = self.peak_bytes.max(later.peak_bytes);
    }
}

/// How a search went: for checking its route, and for drawing it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    pub(crate) route: Vec<Square>,
    pub(crate) tried: Vec<Square>,
}

impl Trace {
    /// `route` is every square from the start to the goal, or empty; `tried` is every square that was visited.
    pub fn new(route: Vec<Square>, tried: Vec<Square>) -> Self {
        Self { route, tried }
    }

    /// The route's ends, and the squares where it turns. On a grid that wraps they would be ambiguous, so it is all.
    pub(crate) fn corners(&self, grid: &Grid) -> Vec<Square> {
        if !grid.wrap().is_none() {
            return self.route.clone();
        }
        let step = |from: Square, to: Square| {
            (to.row.wrapping_sub(from.row), to.col.wrapping_sub(from.col))
        };
        let mut corners = Vec::from_iter(self.route.first().copied());
        for &[from, at, to] in self.route.array_windows() {
            if step(from, at) != step(at, to) {
                corners.push(at);
            }
        }
        corners.extend(self.route.last());
        corners
    }
}
