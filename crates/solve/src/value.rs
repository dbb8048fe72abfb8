//! The value of an answer, with the one way to show it, read it and compare it.

use std::fmt;

use easy_ext::ext;
use gridsweep_base::{Count, CountExt, InvalidValue, LengthCounts, LengthCountsExt, invalid_value};

use super::rules::Question;
use crate::QuestionExt;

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
}

#[ext(ValueExt)]
impl Value {
    /// The inverse of [`Value::count`] and [`Value::length`].
    pub fn new(question: Question, count: Count, length: Option<f64>) -> Self {
        let is_route = question == Question::Route;
        match length {
            Some(length) if is_route && count.is(1) => Value::Route(length),
            None if is_route && count.is(0) => Value::NoRoute,
            Some(length) => Value::CountOfLength { count, length },
            None => Value::Count(count),
        }
    }

    /// Puts the count and the length in the variant that `question` has for them. Solvers and the journal do not.
    pub fn adapt_to(&mut self, question: Question) {
        let is_in_form = match self {
            Value::Route(_) | Value::NoRoute => question == Question::Route,
            Value::Count(_) | Value::CountOfLength { .. } => question != Question::Route,
            Value::Reached | Value::ByLength(_) | Value::Walk => true,
        };
        if !is_in_form {
            *self = Self::new(question, self.count(), self.length());
        }
    }

    pub fn route(length: Option<f64>) -> Self {
        length.map_or(Value::NoRoute, Value::Route)
    }

    /// Reads what people and programs write: a count, counts by length, or for `route` a length, with -1 for none.
    pub fn parse(text: &str, question: Question) -> Result<Value, InvalidValue> {
        if question.counts_walks() && text.contains(':') {
            return text.parse().map(Value::ByLength);
        }
        if question != Question::Route {
            return text.parse().map(Value::Count);
        }
        match text.parse::<f64>() {
            Ok(-1.0) => Ok(Value::NoRoute),
            Ok(length) if length >= 0.0 && length.is_finite() => Ok(Value::Route(length)),
            _ => Err(invalid_value!(
                "{text:?} is not a length: it must be 0 or more, or -1 for no route"
            )),
        }
    }

    /// The inverse of [`Value::parse`].
    pub fn to_number(&self) -> String {
        match self {
            Value::NoRoute => "-1".into(),
            _ => self.to_string(),
        }
    }

    /// Whether the value says that there is a walk, and neither how many nor how long.
    pub fn only_shows_existence(&self) -> bool {
        matches!(self, Value::Reached | Value::Walk)
    }

    /// Whether there is a walk, if the value says only that and shows none.
    pub fn bare_existence(&self) -> Option<bool> {
        match self {
            Value::Reached => Some(true),
            _ => self.count().is(0).then_some(false),
        }
    }

    /// Whether the value answers `question` with a number that results.csv can show as its `count`.
    pub fn has_count(&self, question: Question) -> bool {
        question == Question::Route || !self.only_shows_existence()
    }

    pub fn by_length(&self) -> Option<&LengthCounts> {
        match self {
            Value::ByLength(counts) => Some(counts),
            _ => None,
        }
    }

    pub fn heap_bytes(&self) -> usize {
        match self {
            Value::Count(count) | Value::CountOfLength { count, .. } => count.heap_bytes(),
            Value::ByLength(counts) => counts.heap_bytes(),
            _ => 0,
        }
    }

    /// The value as text, with every detail that can differ between two values that have the same count.
    pub fn in_full(&self) -> String {
        match self {
            Value::CountOfLength { count, length } => format!("{count} of length {length}"),
            Value::ByLength(counts) if counts.iter().next().is_some() => counts.to_string(),
            _ => self.to_string(),
        }
    }

    /// The reason why the value cannot answer `question`, if any. Only a custom solver gives such a value.
    pub fn fault(&self, question: Question) -> Option<String> {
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
    pub fn has_count_of(&self, other: &Value) -> bool {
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

/// A length that is wrong by this share is never right, however it was rounded.
const MAX_ERROR: f64 = 0.01;
/// A stated length is taken to have at least this many decimals, as 5.2 may be 5.20.
const MIN_DECIMALS: usize = 2;

/// How far a length can be from the true one, from the most exact to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    /// gridsweep added it up, in a built-in solver or by following a route.
    Computed,
    /// It is a built-in solver's, and is compared with the length of that solver's own route.
    Walked,
    /// A program or a custom solver stated it. It may be rounded or cut, and added up in single precision.
    Stated,
    /// A scenario file has it.
    Published,
}

impl Precision {
    /// Whether `given`, which has this precision, is the length `exact`.
    pub fn are_equal(self, given: f64, exact: f64) -> bool {
        (given - exact).abs() <= self.slack(given, exact)
    }

    /// Whether two lengths can be the same one. The more exact of them stands for the true length.
    pub fn can_be_equal(one: (f64, Self), other: (f64, Self)) -> bool {
        let stands_for = |(exact, of_exact): (f64, Self), (given, of_given): (f64, Self)| {
            (of_exact, !is_whole(exact)) <= (of_given, !is_whole(given))
                && of_given.are_equal(given, exact)
        };
        stands_for(one, other) || stands_for(other, one)
    }

    /// How far `given` can be from `exact`. Two whole lengths must be the same, however large.
    pub fn slack(self, given: f64, exact: f64) -> f64 {
        if given.fract() == 0.0 && exact.fract() == 0.0 {
            return 0.0;
        }
        let length = given.min(exact);
        let below_max_error = (MAX_ERROR - 1e-9) * exact;
        match self {
            Precision::Computed => (1e-9 * length).max(1e-12),
            Precision::Walked => 1e-6 * length.max(1.0),
            Precision::Stated if is_whole(exact) => noise_on_whole(exact),
            Precision::Stated => {
                (rounding_error(given, exact) + single_precision_error(exact)).min(below_max_error)
            }
            Precision::Published => (1e-5 * length).max(0.01).min(below_max_error),
        }
    }
}

/// Ten costs of 0.1 add up to a whole length, though their sum in floating point is just below 1.
fn is_whole(length: f64) -> bool {
    (length - length.round()).abs() <= noise_on_whole(length)
}

fn noise_on_whole(length: f64) -> f64 {
    (1e-9 * length).min(1e-6)
}

/// The most that `given` has lost or gained in its last decimal. Cutting only makes a length smaller.
fn rounding_error(given: f64, exact: f64) -> f64 {
    let text = given.to_string();
    let decimals = text.split_once('.').map_or(0, |(_, digits)| digits.len());
    let last_place = 0.1f64.powi(decimals.max(MIN_DECIMALS) as i32);
    if given < exact {
        last_place
    } else {
        last_place / 2.0
    }
}

/// Every diagonal move rounds the sum in the same direction, so the relative error grows with the length.
fn single_precision_error(length: f64) -> f64 {
    let relative = length * f64::from(f32::EPSILON) / 8.0;
    length * relative.clamp(1e-5, 5e-5)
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

#[cfg(test)]
mod tests {
    use std::f64::consts::SQRT_2;

    use super::Precision::Stated;

    #[test]
    fn a_stated_length_may_be_rounded_or_cut_and_no_more() {
        let octile = 1.0 + 3.0 * SQRT_2;
        let ten_tenths = [0.1; 10].iter().sum();
        for (exact, right, wrong) in [
            (6.0, &[6.0][..], &[6.004, 5.999, 6.00001][..]),
            (ten_tenths, &[1.0], &[0.999, 1.004]),
            (
                octile,
                &[5.24, 5.242, 5.243, 5.2426],
                &[5.25, 5.2, 5.0, 5.244, 5.23],
            ),
            (2.0 * SQRT_2, &[2.82, 2.83], &[2.8, 2.84, 2.81]),
            (0.006, &[0.006], &[0.0, 0.01, 0.009, 0.0061]),
            (0.3349, &[0.335, 0.334], &[0.33]),
        ] {
            for &given in right {
                assert!(Stated.are_equal(given, exact), "{given} is {exact}");
            }
            for &given in wrong {
                assert!(!Stated.are_equal(given, exact), "{given} is not {exact}");
            }
        }
    }

    #[test]
    fn a_sum_of_diagonals_in_single_precision_is_right() {
        let mut sum = 0f32;
        for moves in 1..=6000 {
            sum += std::f32::consts::SQRT_2;
            let exact = f64::from(moves) * SQRT_2;
            assert!(Stated.are_equal(sum.into(), exact), "{moves} moves");
        }
    }
}
