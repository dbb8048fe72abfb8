//! The weight of one edge as a file gives it, and the names that weights go by.

use std::borrow::Cow;

use super::{
    columns::named_ends,
    nesting::{entries_of, unquoted},
};
use crate::table::{is_number, number_in};

/// The words that head a column of weights, or name one among an edge's attributes.
const WEIGHT_WORDS: [&str; 19] = [
    "weight",
    "weights",
    "w",
    "wt",
    "cost",
    "length",
    "len",
    "distance",
    "dist",
    "time",
    "km",
    "miles",
    "meters",
    "metres",
    "kilometers",
    "kilometres",
    "seconds",
    "minutes",
    "hours",
];
/// The words that may stand beside those. Any other, as in `start_time`, can give the name another meaning.
const QUALIFIERS: [&str; 17] = [
    "edge", "link", "road", "travel", "total", "in", "m", "mi", "ft", "feet", "ms", "s", "sec",
    "min", "mins", "h", "hr",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    Given(f64),
    Absent,
    /// The edge has attributes, and no weight among them. NetworkX gives such an edge the weight 1.
    Default,
    /// The same, but some attribute is a number, and could be the weight.
    Unnamed,
    /// Several attributes have the name of a weight, and none is `weight` itself.
    Ambiguous,
    Unreadable,
}

impl Weight {
    /// A field is a number, or attributes such as `{'weight': 2}`.
    pub fn of(field: &str) -> Self {
        if field.is_empty() {
            return Weight::Absent;
        }
        match Self::text_in(field) {
            Some(text) => number_in(&text).map_or(Weight::Unreadable, Weight::Given),
            None if !named_weights(field).is_empty() => Weight::Ambiguous,
            None if has_other_number(field) => Weight::Unnamed,
            None => Weight::Default,
        }
    }

    /// The weight as it is written. `None` if the field has attributes, and no single weight among them.
    pub fn text_in(field: &str) -> Option<Cow<'_, str>> {
        if entries_of(field).is_none() {
            return Some(unquoted(field));
        }
        match named_weights(field)[..] {
            [only] => Some(unquoted(without_numpy_type(only))),
            _ => None,
        }
    }
}

/// NumPy 2 writes its numbers as `np.float64(2.5)`.
fn without_numpy_type(value: &str) -> &str {
    let call = value
        .strip_prefix("np.")
        .and_then(|call| call.strip_suffix(')'));
    call.and_then(|call| call.split_once('('))
        .map_or(value, |(_, number)| number)
}

/// The values of the attributes that name a weight. As in NetworkX, `weight` comes before all others.
fn named_weights(field: &str) -> Vec<&str> {
    let mut values = Vec::new();
    for (key, value) in entries_of(field).unwrap_or_default() {
        if unquoted(key) == "weight" {
            return vec![value];
        }
        if names_weights(key) {
            values.push(value);
        }
    }
    values
}

/// Whether one of an edge's attributes is a number, apart from those that identify the edge.
fn has_other_number(field: &str) -> bool {
    let attributes = entries_of(field).unwrap_or_default();
    let keys = Vec::from_iter(
        attributes
            .iter()
            .map(|(key, _)| String::from(unquoted(key))),
    );
    let ends = named_ends(&keys);
    attributes.iter().enumerate().any(|(place, (_, value))| {
        let is_end = ends.is_some_and(|ends| ends.contains(&place));
        !is_end && !["id", "key"].contains(&&*keys[place]) && is_number(without_numpy_type(value))
    })
}

/// Whether a heading such as `Weight` or `distance_km` names weights.
pub fn names_weights(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    let mut words = Vec::from_iter(heading.split(|symbol: char| !symbol.is_alphabetic()));
    words.retain(|word| !word.is_empty() && !QUALIFIERS.contains(word));
    !words.is_empty() && words.iter().all(|word| WEIGHT_WORDS.contains(word))
}
