//! The rules of a problem: all that it asks, apart from its grid and its queries.

use gridsweep_base::Lengths;
use serde::{Deserialize, Serialize};

use crate::{
    Question,
    grid::{CostRule, Moves},
};

/// A run folder stores these fields within each unit, under these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rules {
    pub moves: Moves,
    pub question: Question,
    #[serde(flatten)]
    pub lengths: Lengths,
    /// Whether the only query is a total of open walks, in which each counts once and not from each end.
    #[serde(
        rename = "undirected",
        default,
        skip_serializing_if = "std::ops::Not::not"
    )]
    pub is_undirected: bool,
    /// How the costs of cells add up. Only a route over a terrain has such a rule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost_rule: Option<CostRule>,
}

impl Rules {
    /// The rules for walks of any length, with no costs.
    pub fn new(moves: Moves, question: Question) -> Self {
        Self {
            moves,
            question,
            lengths: Lengths::default(),
            is_undirected: false,
            cost_rule: None,
        }
    }
}
