//! One solver's answer to one query, and how it bears on another solver's.

use gridsweep_solve::{Answer, Info, Origin, Precision, Quality, Value, ValueExt};

/// The answer that the input gives for a query.
#[derive(Clone, Copy)]
pub struct Known<'r> {
    pub value: &'r Value,
    /// Whether it comes from a scenario file.
    pub is_published: bool,
}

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
            precision: answer.precision(solver),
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
    pub fn fits_known(&self, known: Known) -> bool {
        // Early runs do not say which lengths are a scenario's, and their built-in solvers must stay right.
        let precision = if known.is_published || self.is_built_in() {
            Precision::Published
        } else {
            Precision::Stated
        };
        self.fits_value(known.value, Quality::Shortest, precision)
    }

    /// Whether this answer makes `other` `agreed`.
    pub fn confirms(&self, other: &Claim) -> bool {
        match self.value.length().zip(other.value.length()) {
            // Built-in solvers are the reference. Any solver confirms one by matching its length, but only another
            // built-in solver can do so with a shorter route.
            Some((ours, theirs)) if other.is_built_in() => {
                let matches =
                    Precision::can_be_equal((ours, self.precision), (theirs, other.precision));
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
        let (ours, theirs) = ((ours, self.precision), (theirs, other_precision));
        keeps_promise(self.solver.quality, ours, theirs)
            && keeps_promise(other_quality, theirs, ours)
    }
}

/// Whether a solver of this `quality` may give `length`, where some route has the length `other`.
fn keeps_promise(
    quality: Quality,
    (length, precision): (f64, Precision),
    (other, other_precision): (f64, Precision),
) -> bool {
    let most = quality.allows_at_most(other);
    length <= most || Precision::can_be_equal((length, precision), (most, other_precision))
}
