//! One solver's answer to one query, and how it bears on another solver's.

use crate::solve::{Answer, Info, Origin, Quality, Value, rounding_of};

/// Lengths that were added up in this process differ by at most this share.
const FLOAT_ERROR: f64 = 1e-9;

#[derive(Clone, Copy)]
pub struct Claim<'r> {
    pub solver: &'r Info,
    pub value: &'r Value,
    /// Whether the length was read from text, and so may have been rounded.
    is_rounded: bool,
}

impl<'r> Claim<'r> {
    pub fn of(solver: &'r Info, answer: &'r Answer) -> Self {
        Self {
            solver,
            value: &answer.value,
            is_rounded: answer.line.is_some(),
        }
    }

    pub fn is_built_in(&self) -> bool {
        self.solver.origin == Origin::BuiltIn
    }

    /// Whether both answers can be right, if each solver keeps its promise.
    pub fn fits(&self, other: &Claim) -> bool {
        self.fits_value(other.value, other.solver.quality, other.is_rounded)
    }

    /// A known length is the shortest, as somebody typed it.
    pub fn fits_known(&self, known: &Value) -> bool {
        self.fits_value(known, Quality::Shortest, true)
    }

    /// Whether this answer shows `other` to be right, and not just possible.
    pub fn confirms(&self, other: &Claim) -> bool {
        // A solver on other threads or with other parameters would repeat its own mistake.
        if self.solver.family == other.solver.family || !self.fits(other) {
            return false;
        }
        let promises_length =
            other.value.length().is_some() && other.solver.quality != Quality::AnyRoute;
        if !promises_length {
            return true;
        }
        if self.value.length().is_none() {
            // A bare count confirms the count of `shortest-routes`, but "there is a route" confirms no length.
            return *self.value != Value::Reached;
        }
        // A longer route shows only that there is one. A route of the same length backs the reference.
        let has_same_length = || other.fits_value(self.value, Quality::Shortest, self.is_rounded);
        self.solver.finds_shortest()
            || (other.is_built_in() && other.solver.finds_shortest() && has_same_length())
    }

    pub fn quote(&self) -> String {
        format!("{} gives {}", self.solver.name, self.value.in_full())
    }

    fn fits_value(&self, other: &Value, other_quality: Quality, is_other_rounded: bool) -> bool {
        if !self.value.has_count_of(other) {
            return false;
        }
        let (Some(ours), Some(theirs)) = (self.value.length(), other.length()) else {
            return true;
        };
        let slack = if self.is_rounded || is_other_rounded {
            rounding_of(ours.min(theirs))
        } else {
            FLOAT_ERROR * ours.max(1.0)
        };
        ours <= self.solver.quality.allows_at_most(theirs + slack)
            && theirs <= other_quality.allows_at_most(ours + slack)
    }
}
