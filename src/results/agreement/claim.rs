//! One solver's answer to one query, and how it bears on another solver's.

use crate::solve::{Answer, Info, Origin, Precision, Quality, Value};

#[derive(Clone, Copy)]
pub struct Claim<'r> {
    pub solver: &'r Info,
    pub value: &'r Value,
    precision: Precision,
}

impl<'r> Claim<'r> {
    pub fn of(solver: &'r Info, answer: &'r Answer) -> Self {
        Self {
            solver,
            value: &answer.value,
            precision: match answer.printed {
                Some(_) => Precision::Printed,
                None => Precision::Computed,
            },
        }
    }

    pub fn is_built_in(&self) -> bool {
        self.solver.origin == Origin::BuiltIn
    }

    /// Whether the answer is a walk that was followed move by move, and so needs no other solver's word.
    pub fn is_self_evident(&self) -> bool {
        *self.value == Value::Walk
    }

    /// Whether both answers can be right, if each solver keeps its promise.
    pub fn fits(&self, other: &Claim) -> bool {
        self.fits_value(other.value, other.solver.quality, other.precision)
    }

    /// Whether this answer fits a known one. A known length is the shortest, and may have been rounded.
    pub fn fits_known(&self, known: &Value) -> bool {
        self.fits_value(known, Quality::Shortest, Precision::Printed)
    }

    /// Whether this answer makes `other` `agreed`.
    pub fn confirms(&self, other: &Claim) -> bool {
        match self.value.length().zip(other.value.length()) {
            // Built-in solvers are the reference. Any solver confirms one by matching its length, but only another
            // built-in solver can do so with a shorter route.
            Some((ours, theirs)) if other.is_built_in() => {
                let matches = self.precision.are_equal(ours, theirs);
                self.is_compatible_rival(other)
                    && (matches || self.is_built_in() && self.proves(other))
            }
            _ => self.proves(other),
        }
    }

    /// Whether `other` must be right if this answer is. A longer route shows only that there is a route.
    pub fn proves(&self, other: &Claim) -> bool {
        let promises_length =
            other.value.length().is_some() && other.solver.quality != Quality::AnyRoute;
        let shows_enough = if self.value.only_shows_existence() {
            other.value.only_shows_existence()
                || matches!(other.value, Value::Route(_)) && !promises_length
        } else {
            self.solver.finds_shortest() || !promises_length
        };
        self.is_compatible_rival(other) && shows_enough
    }

    /// A solver on other threads or with other parameters is no rival: it would repeat its own mistake.
    fn is_compatible_rival(&self, other: &Claim) -> bool {
        self.solver.family != other.solver.family && self.fits(other)
    }

    pub fn quote(&self) -> String {
        format!("{} gives {}", self.solver.name, self.value.in_full())
    }

    fn fits_value(
        &self,
        other: &Value,
        other_quality: Quality,
        other_precision: Precision,
    ) -> bool {
        if !self.value.has_count_of(other) {
            return false;
        }
        let (Some(ours), Some(theirs)) = (self.value.length(), other.length()) else {
            return true;
        };
        let slack = self.precision.max(other_precision).slack(ours, theirs);
        ours <= self.solver.quality.allows_at_most(theirs + slack)
            && theirs <= other_quality.allows_at_most(ours + slack)
    }
}
