//! The weights of edges, which are the costs of a route.

use std::borrow::Cow;

use gridsweep_base::Refusal;
use gridsweep_solve::grid::{COST_LIMIT, Vertex};
use rustc_hash::FxHashMap;

use super::{
    builder::ListedEdge,
    nesting::{entries_of, unquoted},
};
use crate::table::number_in;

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
            None => Weight::Default,
        }
    }

    /// The weight as it is written. `None` if the field has attributes, and no weight among them.
    pub fn text_in(field: &str) -> Option<Cow<'_, str>> {
        let Some(attributes) = entries_of(field) else {
            return Some(unquoted(field));
        };
        let value_of = |word: &str| attributes.iter().find(|(key, _)| unquoted(key) == word);
        let (_, value) = WEIGHT_WORDS.into_iter().find_map(value_of)?;
        Some(unquoted(value))
    }
}

/// Whether a heading such as `Weight` or `distance_km` names weights.
pub fn names_weights(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    let mut words = heading.split(|symbol: char| !symbol.is_alphabetic());
    words.any(|word| WEIGHT_WORDS.contains(&word))
}

/// The weight of each edge, with its lower vertex first, or `None` if there are no weights. Of parallel edges, a route
/// takes the lightest.
pub fn by_edge(
    edges: &[ListedEdge],
    names: &[String],
) -> Result<Option<FxHashMap<[Vertex; 2], f64>>, Refusal> {
    let has_none = |edge: &ListedEdge| matches!(edge.weight, Weight::Absent | Weight::Default);
    if edges.iter().all(has_none) {
        return Ok(None);
    }
    let refuse = |edge: &ListedEdge, fault: &str| {
        let [from, to] = edge.ends.map(|vertex| &names[vertex]);
        edge.refuse(format!("the edge from {from:?} to {to:?} {fault}"))
    };
    let mut lightest: FxHashMap<[Vertex; 2], f64> = FxHashMap::default();
    for edge in edges {
        let weight = match edge.weight {
            Weight::Given(weight) if (0.0..COST_LIMIT).contains(&weight) => weight,
            Weight::Default => 1.0,
            Weight::Absent => return Err(refuse(edge, "has no weight, though others have")),
            _ => {
                let fault =
                    format!("has a weight that is not a number from 0 to below {COST_LIMIT}");
                return Err(refuse(edge, &fault));
            }
        };
        let known = lightest.entry(edge.ends).or_insert(weight);
        *known = known.min(weight);
    }
    let mut weights = FxHashMap::default();
    for edge in edges {
        let [from, to] = edge.ends;
        let weight = lightest[&edge.ends];
        if lightest
            .get(&[to, from])
            .is_some_and(|&back| back != weight)
        {
            return Err(refuse(
                edge,
                "has another weight on the way back, as in a directed graph",
            ));
        }
        weights.insert([from.min(to), from.max(to)], weight);
    }
    Ok(Some(weights))
}
