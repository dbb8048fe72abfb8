//! The value of an answer, with the one way to show it, read it and compare it.

use std::fmt;

use super::{count_value::Count, lengths::LengthCounts, problem::Question};

/// The value of an answer, without how it was found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A number of walks.
    Count(Count),
    /// A number of walks that all have one length, for `shortest-routes`.
    CountOfLength {
        /// The number of walks.
        count: Count,
        /// The length of each walk.
        length: f64,
    },
    /// A route of this length, for `route`.
    Route(f64),
    /// The goal cannot be reached, for `route`.
    NoRoute,
    /// The goal can be reached, by a route of no stated length.
    Reached,
    /// The number of walks of each length.
    ByLength(LengthCounts),
    /// An outside program gave one of the walks that the question counts. This shows only that the count is not 0.
    Walk,
}

impl Value {
    /// The `count` of results.csv. For `route` it is 1 or 0, and for [`Value::Walk`] it is 1.
    pub fn count(&self) -> Count {
        match self {
            Value::Count(count) | Value::CountOfLength { count, .. } => count.clone(),
            Value::ByLength(counts) => counts.total(),
            Value::Route(_) | Value::Reached | Value::Walk => Count::from(1),
            Value::NoRoute => Count::from(0),
        }
    }

    /// The `length` of results.csv.
    pub fn length(&self) -> Option<f64> {
        match *self {
            Value::CountOfLength { length, .. } | Value::Route(length) => Some(length),
            Value::Count(_)
            | Value::ByLength(_)
            | Value::NoRoute
            | Value::Reached
            | Value::Walk => None,
        }
    }

    /// The inverse of [`Value::count`] and [`Value::length`].
    pub(crate) fn new(question: Question, count: Count, length: Option<f64>) -> Self {
        let is_route = question == Question::Route;
        match length {
            Some(length) if is_route && count.is(1) => Value::Route(length),
            None if is_route && count.is(0) => Value::NoRoute,
            Some(length) => Value::CountOfLength { count, length },
            None => Value::Count(count),
        }
    }

    /// Puts the count and the length in the variant that `question` has for them. Solvers and the journal do not.
    pub(crate) fn adapt_to(&mut self, question: Question) {
        let is_in_form = match self {
            Value::Route(_) | Value::NoRoute => question == Question::Route,
            Value::Count(_) | Value::CountOfLength { .. } => question != Question::Route,
            Value::Reached | Value::ByLength(_) | Value::Walk => true,
        };
        if !is_in_form {
            *self = Self::new(question, self.count(), self.length());
        }
    }

    pub(crate) fn route(length: Option<f64>) -> Self {
        length.map_or(Value::NoRoute, Value::Route)
    }

    /// Reads what people and programs write: a count, counts by length, or for `route` a length, with -1 for none.
    pub(crate) fn parse(text: &str, question: Question) -> Result<Self, String> {
        if question.counts_walks() && text.contains(':') {
            return text.parse().map(Value::ByLength);
        }
        if question != Question::Route {
            return text.parse().map(Value::Count);
        }
        match text.parse::<f64>() {
            Ok(-1.0) => Ok(Value::NoRoute),
            Ok(length) if length >= 0.0 && length.is_finite() => Ok(Value::Route(length)),
            _ => Err(format!(
                "{text:?} is not a length: it must be 0 or more, or -1 for no route"
            )),
        }
    }

    /// The inverse of [`Value::parse`].
    pub(crate) fn to_number(&self) -> String {
        match self {
            Value::NoRoute => "-1".into(),
            _ => self.to_string(),
        }
    }

    /// Whether the value says that there is a walk, and neither how many nor how long.
    pub(crate) fn only_shows_existence(&self) -> bool {
        matches!(self, Value::Reached | Value::Walk)
    }

    /// Whether the value answers `question` with a number that results.csv can show as its `count`.
    pub(crate) fn has_count(&self, question: Question) -> bool {
        question == Question::Route || !self.only_shows_existence()
    }

    pub(crate) fn by_length(&self) -> Option<&LengthCounts> {
        match self {
            Value::ByLength(counts) => Some(counts),
            _ => None,
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        match self {
            Value::Count(count) | Value::CountOfLength { count, .. } => count.heap_bytes(),
            Value::ByLength(counts) => counts.heap_bytes(),
            _ => 0,
        }
    }

    /// The value as text, with every detail that can differ between two values that have the same count.
    pub(crate) fn in_full(&self) -> String {
        match self {
            Value::CountOfLength { count, length } => format!("{count} of length {length}"),
            Value::ByLength(counts) if counts.iter().next().is_some() => counts.to_string(),
            _ => self.to_string(),
        }
    }

    /// The reason why the value cannot answer `question`, if any. Only a custom solver gives such a value.
    pub(crate) fn fault(&self, question: Question) -> Option<String> {
        if let Some(length) = self.length()
            && !(length >= 0.0 && length.is_finite())
        {
            return Some(format!("{length} is not a length"));
        }
        let is_count = matches!(
            self,
            Value::Count(_) | Value::CountOfLength { .. } | Value::ByLength(_)
        );
        if question == Question::Route && is_count {
            return Some(format!(
                "it gave the count {self} for a route: use `Answer::route`"
            ));
        }
        None
    }

    /// Whether both values have the same count, and the same count for each length if both give those.
    pub(crate) fn has_count_of(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Route(_), Value::Route(_)) => true,
            (Value::ByLength(ours), Value::ByLength(theirs)) => ours == theirs,
            _ if self.only_shows_existence() || other.only_shows_existence() => {
                self.count().is(0) == other.count().is(0)
            }
            _ => self == other || self.count() == other.count(),
        }
    }
}

/// The count, or for `route` the length.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Count(count) | Value::CountOfLength { count, .. } => count.fmt(f),
            Value::ByLength(counts) => counts.total().fmt(f),
            Value::Route(length) => f.pad(&format_length(*length)),
            Value::NoRoute => f.pad("no route"),
            Value::Reached => f.pad("a route"),
            Value::Walk => f.pad("a walk"),
        }
    }
}

/// How far a length can be from the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    /// It was added up in this process, by a solver that may be compared with another.
    Computed,
    /// It is compared with the length of its own route.
    Walked,
    /// It was read from text, and so may have been rounded.
    Printed,
}

impl Precision {
    /// How far apart two lengths can be and still be equal. Whole lengths are exact, however large.
    pub fn slack(self, one: f64, other: f64) -> f64 {
        if one.fract() == 0.0 && other.fract() == 0.0 {
            return 0.0;
        }
        let length = one.min(other);
        match self {
            Precision::Computed => 1e-9 * length.max(1.0),
            Precision::Walked => 1e-6 * length.max(1.0),
            Precision::Printed => (1e-5 * length).max(0.01),
        }
    }

    pub fn are_equal(self, one: f64, other: f64) -> bool {
        (one - other).abs() <= self.slack(one, other)
    }
}

/// Formats a length to six decimals, without trailing zeros. A length below 0.1 keeps six digits.
pub fn format_length(length: f64) -> String {
    let zeros = if length > 0.0 {
        (-length.log10()).max(0.0) as usize
    } else {
        0
    };
    let decimal = format!("{length:.*}", 6 + zeros);
    decimal.trim_end_matches('0').trim_end_matches('.').into()
}
