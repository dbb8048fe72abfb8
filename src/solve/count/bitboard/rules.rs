//! What one step of a walk counts, and where the walk may go next.

use std::hint::select_unpredictable;

use super::square_set::{MOST_SQUARES, SquareSet};

/// What differs between the questions.
pub trait StepRule: Sync {
    type Set: SquareSet;

    /// Steps onto `square`, leaving `free`. Gives the walks that finish there, and the next steps worth trying.
    fn step(&self, square: usize, free: Self::Set, ends: Self::Set) -> (u64, Self::Set);
}

/// Walks of any length.
pub struct PathRule<'a, S, F> {
    pub neighbours: &'a [S; MOST_SQUARES + 1],
    /// In how many ways a walk finishes from each of its ends: a square may touch several goals.
    pub finishes: F,
}

impl<S: SquareSet, F: Fn(usize) -> u64 + Sync> StepRule for PathRule<'_, S, F> {
    type Set = S;

    #[inline(always)]
    fn step(&self, square: usize, free: S, ends: S) -> (u64, S) {
        let finishing = |has: bool, end: usize| select_unpredictable(has, (self.finishes)(end), 0);
        let (options, ends_left) = (self.neighbours[square] & free, free & ends);
        // No walk goes on from the last end, so it is counted from beside it, and needs a free neighbour after that.
        let (end, is_last) = (ends_left.first(), ends_left.without_first().is_zero());
        let last = select_unpredictable(is_last, ends_left, S::zero());
        // With no end left, `end` is one past the last square, which has no neighbours.
        let is_cut_off = (self.neighbours[end] & free | ends_left ^ last).is_zero();
        let walks =
            finishing(ends.has(square), square) + finishing(!(options & last).is_zero(), end);
        (
            walks,
            select_unpredictable(is_cut_off, S::zero(), options & !last),
        )
    }
}

/// Walks over every square.
pub struct TourRule<'a, S> {
    pub neighbours: &'a [S; MOST_SQUARES + 1],
}

impl<S: SquareSet> StepRule for TourRule<'_, S> {
    type Set = S;

    #[inline(always)]
    fn step(&self, square: usize, free: S, ends: S) -> (u64, S) {
        if (free & ends).is_zero() {
            return (u64::from(free.is_zero() && ends.has(square)), S::zero());
        }
        // A neighbour with one other way in is either the next square or the last.
        let options = self.neighbours[square] & free;
        let tight = options
            .members()
            .filter(|&next| !(self.neighbours[next] & free).has_several());
        let tight = tight.fold(S::zero(), |tight, next| tight | S::of(next));
        let cannot_be_last = tight & !ends;
        let options = if cannot_be_last.has_several() || tight.count_ones() > 2 {
            S::zero()
        } else if !cannot_be_last.is_zero() {
            cannot_be_last
        } else if tight.has_several() {
            tight
        } else {
            options
        };
        (0, options)
    }
}
