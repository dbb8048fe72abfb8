//! The rules of a problem: all that it asks, apart from its grid and its queries.

use easy_ext::ext;
use gridsweep_base::{
    InvalidValue, Lengths,
    text_form::{serde_as_text, unknown_name},
};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use crate::grid::{CostRule, Moves};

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
    /// Whether the only query is a total, in which walks count as one if a symmetry of the grid or a reversal turns one
    /// into the other.
    #[serde(
        rename = "distinct",
        default,
        skip_serializing_if = "std::ops::Not::not"
    )]
    pub is_distinct: bool,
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
            is_distinct: false,
            cost_rule: None,
        }
    }
}

/// The kind of walk that is counted or looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[derive(Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = InvalidValue, parse_err_fn = not_a_question)]
pub enum Question {
    /// Walks that leave the start and come back, visiting no square twice. Each direction counts.
    RoundTrips,
    /// Undirected cycles of three or more squares through the start.
    Cycles,
    /// Directed walks from the start over every square once.
    Tours,
    /// Undirected cycles over every square.
    ClosedTours,
    /// Walks from the start to the goal that visit no square twice.
    Routes,
    /// Walks to the goal with the fewest moves.
    ShortestRoutes,
    /// Whether the goal can be reached, and at what cost.
    Route,
    /// Walks from the start over every square once that end on the goal.
    FullRoutes,
    /// Walks of at least one move from the start that visit no square twice, and end anywhere.
    Paths,
}

fn not_a_question(text: &str) -> InvalidValue {
    unknown_name::<Question>(text, "question").into()
}

#[ext(QuestionExt)]
impl Question {
    pub fn needs_goal(self) -> bool {
        matches!(
            self,
            Question::Routes | Question::FullRoutes | Question::ShortestRoutes | Question::Route
        )
    }

    /// Whether the question counts self-avoiding walks, which takes exponential time.
    pub fn counts_walks(self) -> bool {
        !matches!(self, Question::ShortestRoutes | Question::Route)
    }

    /// A closed tour passes every square, so the count of closed tours is the same from every start.
    pub fn depends_on_start(self) -> bool {
        self != Question::ClosedTours
    }

    /// Whether the whole grid has a total, which [`Start::Any`](crate::Start::Any) asks for.
    pub fn has_total(self) -> bool {
        matches!(
            self,
            Question::Cycles | Question::Tours | Question::ClosedTours | Question::Paths
        )
    }

    /// Whether its total has each walk twice, once from each end.
    pub fn has_directed_total(self) -> bool {
        self.has_total() && !self.is_closed()
    }

    /// Whether the question's walks pass every square, and so all have one length.
    pub fn covers_grid(self) -> bool {
        matches!(
            self,
            Question::Tours | Question::ClosedTours | Question::FullRoutes
        )
    }

    /// The number of moves of a walk that passes all of the given number of squares.
    pub fn tour_length(self, squares: usize) -> u32 {
        (squares as u32).saturating_sub(u32::from(!self.is_closed()))
    }

    /// Whether the question's walks come back to the start.
    pub fn is_closed(&self) -> bool {
        matches!(
            self,
            Question::RoundTrips | Question::Cycles | Question::ClosedTours
        )
    }
}

serde_as_text!(Question);
