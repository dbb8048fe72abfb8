//! The weight of one edge as a file gives it, and the names that weights go by.

use std::borrow::Cow;

use super::{
    columns::named_ends,
    nesting::{entries_of, unquoted},
};
use crate::table::{is_number, number_in};

/// The words that head a column of weights, or name one among an edge's attributes.
const WEIGHT_WORDS: [&str; 12] = [
    "weight", "weights", "w", "wt", "cost", "length", "len", "distance", "dist", "km", "miles",
    "time",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    Given(f64),
    Absent,
    /// The edge has attributes, and no weight among them. NetworkX gives such an edge the weight 1.
    Default,
    /// The same, but some attribute is a number, and could be the weight.
    Unnamed,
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
            None if has_other_number(field) => Weight::Unnamed,
            None => Weight::Default,
        }
    }

    /// The weight as it is written. `None` if the field has attributes, and no weight among them.
    pub fn text_in(field: &str) -> Option<Cow<'_, str>> {
        let Some(attributes) = entries_of(field) else {
            return Some(unquoted(field));
        };
        let value_of = |word: &str| attributes.iter().find(|(key, _)| unquoted(key) == word);
        let with_unit = || attributes.iter().find(|(key, _)| names_weights(key));
        let (_, value) = WEIGHT_WORDS
            .into_iter()
            .find_map(value_of)
            .or_else(with_unit)?;
        Some(unquoted(value))
    }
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
        !is_end && !["id", "key"].contains(&&*keys[place]) && is_number(value)
    })
}

/// Whether a heading such as `Weight` or `distance_km` names weights.
pub fn names_weights(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    let mut words = heading.split(|symbol: char| !symbol.is_alphabetic());
    words.any(|word| WEIGHT_WORDS.contains(&word))
}
