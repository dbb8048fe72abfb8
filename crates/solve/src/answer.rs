//! The answer that a solver gives back.

use std::time::Duration;

use gridsweep_base::{Count, LengthCounts};
use serde::{Deserialize, Serialize};

use super::{
    fault::Fault,
    info::{Info, Origin},
    value::{Precision, Value},
};
use crate::{
    ValueExt,
    grid::{Grid, Square, WrapExt},
};

/// An answer may have this much on the heap without reserving it.
const SET_ASIDE_BYTES: usize = 128;

/// The answer to one query.
#[derive(Clone, Debug)]
pub struct Answer {
    pub value: Value,
    /// Whether the value's length is that of the answer's own route, as gridsweep added it up.
    pub is_walked: bool,
    pub nodes: Option<u64>,
    pub printed: Option<Box<Printed>>,
    /// The time that the answer took, without preparation. The pass that asked for it fills this in.
    pub time_s: f64,
    pub clock: Clock,
    /// Where a piped program gave its own time, the time by the clock that `time_s` is not from.
    pub other_clock_s: Option<f32>,
    pub metrics: Box<[Metric]>,
    pub extras: Option<Box<Extras>>,
}

impl Default for Answer {
    fn default() -> Self {
        Self::count(0)
    }
}

/// Answers are equal if they say the same, however that is put: "no route" is a count of 0.
impl PartialEq for Answer {
    fn eq(&self, other: &Self) -> bool {
        self.value.count() == other.value.count()
            && self.value.length() == other.value.length()
            && self.value.by_length() == other.value.by_length()
            && self.nodes == other.nodes
            && self.extras == other.extras
    }
}

/// What a run keeps of an outside program's output.
#[derive(Clone, Debug, Default)]
pub struct Printed {
    /// The line that the answer was read from, or the beginning of a longer answer.
    pub line: Box<str>,
    /// More of the output, with its line ends, if `line` is not all of it.
    pub text: Option<Box<str>>,
    /// A remark on the output that does not make the answer wrong. Only runs of earlier releases have one.
    pub note: Option<Box<str>>,
}

impl Printed {
    fn heap_bytes(&self) -> usize {
        let optional = [&self.text, &self.note].into_iter().flatten();
        self.line.len() + optional.map(|text| text.len()).sum::<usize>()
    }
}

/// The parts of an answer that a pass uses up, and that a run does not keep. Few answers have any, so they are boxed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    /// The route that came with the answer, still to be walked.
    pub trace: Option<Trace>,
    /// The fault that was found in reading the answer.
    pub fault: Option<Fault>,
    /// The cost of work that was done outside this process, where our own clocks cannot see it.
    pub measurement: Option<Measurement>,
}

/// The clock that timed an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Clock {
    /// The sweep's clock, round a call within this process.
    #[default]
    Sweep,
    /// The sweep's clock, from a program's start to its exit.
    Process,
    /// The sweep's clock, from writing a query to reading the answer.
    RoundTrip,
    /// The program's own clock.
    Own,
    /// The sweep's clock, used because the program claimed more time than the round trip took.
    Capped,
}

/// The name and the value of something that a program says of its own work.
pub type Metric = (String, String);

impl Answer {
    pub fn new(value: Value) -> Self {
        Self {
            value,
            is_walked: false,
            nodes: None,
            printed: None,
            time_s: 0.0,
            clock: Clock::Sweep,
            other_clock_s: None,
            metrics: Box::default(),
            extras: None,
        }
    }

    /// A count of walks.
    pub fn count(count: impl Into<Count>) -> Self {
        Self::new(Value::Count(count.into()))
    }

    /// A count for each length, for a problem that is counted by length.
    pub fn by_length(counts: LengthCounts) -> Self {
        Self::new(Value::ByLength(counts))
    }

    /// A route of this length, or `None` if the goal cannot be reached.
    pub fn route(length: Option<f64>) -> Self {
        Self::new(Value::route(length))
    }

    /// Adds the length of the walks that were counted, for `shortest-routes`.
    pub fn with_length(mut self, length: f64) -> Self {
        if self.value.by_length().is_none() {
            let count = self.value.count();
            self.value = Value::CountOfLength { count, length };
        }
        self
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

    pub fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// The memory that keeping the answer takes, beyond the little that a unit sets aside for each query.
    #[inline]
    pub fn excess_bytes(&self) -> u64 {
        let metric_bytes = |(name, value): &Metric| size_of::<Metric>() + name.len() + value.len();
        let metrics: usize = self.metrics.iter().map(metric_bytes).sum();
        let printed = self.printed.as_deref().map_or(0, Printed::heap_bytes);
        (self.value.heap_bytes() + metrics + printed).saturating_sub(SET_ASIDE_BYTES) as u64
    }

    /// Whether `again` says the same as this answer. A solver that takes any route may take another each time.
    pub fn is_repeated_by(&self, again: &Value, solver: &Info) -> bool {
        match (&self.value, again) {
            _ if !solver.finds_shortest() => again.count() == self.value.count(),
            // A stored answer may have the exact length of its route in place of the stated one.
            (&Value::Route(exact), &Value::Route(stated)) if self.is_walked => {
                Precision::Stated.are_equal(stated, exact)
            }
            (first, again) => first == again,
        }
    }

    /// How exact the answer's length is, if `solver` gave it.
    pub fn precision(&self, solver: &Info) -> Precision {
        if self.is_walked || solver.origin == Origin::BuiltIn {
            Precision::Computed
        } else {
            Precision::Stated
        }
    }

    pub fn note(&self) -> Option<&str> {
        self.printed.as_ref()?.note.as_deref()
    }

    pub fn has_trace(&self) -> bool {
        self.extras
            .as_ref()
            .is_some_and(|extras| extras.trace.is_some())
    }

    pub fn measured(mut self, measurement: Measurement) -> Self {
        self.extras().measurement = Some(measurement);
        self
    }
}

/// The cost of some work: an answer, a pass, or a batch of passes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measurement {
    /// The wall-clock time, `prepare` included.
    pub time: Duration,
    /// The part of `time` that served all queries.
    pub prepare: Duration,
    /// The processor time, only for work outside this process. Our own CPU clock is too slow to read for every pass.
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
    pub route: Vec<Square>,
    pub tried: Vec<Square>,
}

impl Trace {
    /// `route` is every square from the start to the goal, or empty; `tried` is every square that was visited.
    pub fn new(route: Vec<Square>, tried: Vec<Square>) -> Self {
        Self { route, tried }
    }

    /// The route's ends, and the squares where it turns. On a grid that wraps these are ambiguous, so all are kept.
    pub fn corners(&self, grid: &Grid) -> Vec<Square> {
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
