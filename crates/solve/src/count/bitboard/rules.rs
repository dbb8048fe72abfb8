//! What one step of a walk counts, and where the walk may go next. All pruning is here.
//!
//! A rule sees two sets. `free` is the squares that the walk has not used. `ends` is the squares from which
//! it can finish: the goal's neighbours for a route, some of the start's neighbours for a cycle, and every
//! square for an open tour.

use std::hint::select_unpredictable;

use super::square_set::{MAX_SQUARES, NeighbourSets, SquareSet};
use crate::{
    count::tally::{LengthTally, Tally, WalkTally},
    grid::Vertex,
};

/// The part of the search that differs between the questions.
pub trait StepRule: Sync {
    type Set: SquareSet;
    type Tally: Tally;

    /// Steps onto `square`, which is no longer in `free`.
    fn step(&self, square: Vertex, free: Self::Set, ends: Self::Set) -> StepOutcome<Self::Set>;

    /// Adds to `tally` the `walks` that a step finished. `free` is the squares that are still free after that step.
    fn record(&self, tally: &mut Self::Tally, walks: u64, free: Self::Set);
}

/// The result of one step.
pub struct StepOutcome<S> {
    /// The walks that this step finishes.
    pub walks: u64,
    /// The next steps that are worth trying.
    pub options: S,
}

/// The rule for walks of any length. A walk is dropped as soon as it has no end left that it could reach.
pub struct PathRule<'a, S, F> {
    pub neighbours: &'a NeighbourSets<S>,
    /// In how many ways a walk finishes from each of its ends: a square may touch several goals.
    pub finishes: F,
}

impl<S: SquareSet, F: Fn(Vertex) -> u64 + Sync> StepRule for PathRule<'_, S, F> {
    type Set = S;
    type Tally = WalkTally;

    #[inline(always)]
    fn record(&self, tally: &mut WalkTally, walks: u64, _: S) {
        tally.walks += walks;
    }

    /// Every choice here is a `select_unpredictable`, which compiles to a conditional move and not to a branch.
    #[inline(always)]
    fn step(&self, square: Vertex, free: S, ends: S) -> StepOutcome<S> {
        let options = self.neighbours[square] & free;
        let ends_left = free & ends;
        let first_end = ends_left.first();

        // No walk goes on from the last end left. So it is never stepped onto, but counted from the square beside it.
        let last_end = select_unpredictable(ends_left.has_several(), S::empty(), ends_left);
        let is_beside_last_end = !(options & last_end).is_empty();
        let walks_here = select_unpredictable(ends.has(square), (self.finishes)(square), 0);
        let walks_beside = select_unpredictable(is_beside_last_end, (self.finishes)(first_end), 0);

        // Going on needs several ends, or a free way into the last one. With no end, `first_end` has no neighbours.
        let several_ends = ends_left ^ last_end;
        let ways_in = self.neighbours[first_end] & free;
        let is_cut_off = (ways_in | several_ends).is_empty();

        StepOutcome {
            walks: walks_here + walks_beside,
            options: select_unpredictable(is_cut_off, S::empty(), options & !last_end),
        }
    }
}

/// The rule for walks over every square. A walk is dropped as soon as it strands a square.
pub struct TourRule<'a, S> {
    pub neighbours: &'a NeighbourSets<S>,
}

impl<S: SquareSet> StepRule for TourRule<'_, S> {
    type Set = S;
    type Tally = WalkTally;

    #[inline(always)]
    fn record(&self, tally: &mut WalkTally, walks: u64, _: S) {
        tally.walks += walks;
    }

    #[inline(always)]
    fn step(&self, square: Vertex, free: S, ends: S) -> StepOutcome<S> {
        if (free & ends).is_empty() {
            let is_tour = free.is_empty() && ends.has(square);
            return StepOutcome {
                walks: u64::from(is_tour),
                options: S::empty(),
            };
        }

        // A neighbour is tight if it has at most one free neighbour of its own. A walk that passes it by can later
        // enter it but not leave it, so it must be either the next square or the last.
        let free_neighbours = self.neighbours[square] & free;
        let mut tight = S::empty();
        for next in free_neighbours.members() {
            if !(self.neighbours[next] & free).has_several() {
                tight = tight | S::of(next);
            }
        }

        let must_be_next = tight & !ends;
        let options = if must_be_next.has_several() || tight.count_ones() > 2 {
            S::empty()
        } else if !must_be_next.is_empty() {
            must_be_next
        } else if tight.has_several() {
            // One of the two is next, and the other is last.
            tight
        } else {
            free_neighbours
        };
        StepOutcome { walks: 0, options }
    }
}

/// The rule for walks that are counted by length. Each is counted from the square before its last.
pub struct LengthRule<'a, S, F> {
    pub neighbours: &'a NeighbourSets<S>,
    /// In how many ways a walk finishes from one of its ends, given the free squares.
    pub finishes: F,
    /// The number of squares that were free before the first move.
    pub free_count: u32,
    /// For each number of moves made, the next squares from which a walk can still finish within the length limit.
    pub in_time: [S; MAX_SQUARES],
}

impl<S: SquareSet, F: Fn(Vertex, S) -> u64 + Sync> StepRule for LengthRule<'_, S, F> {
    type Set = S;
    type Tally = LengthTally;

    #[inline(always)]
    fn record(&self, tally: &mut LengthTally, walks: u64, free: S) {
        tally.add(self.free_count - free.count_ones() + 1, walks);
    }

    #[inline(always)]
    fn step(&self, square: Vertex, free: S, ends: S) -> StepOutcome<S> {
        let moves = (self.free_count - free.count_ones()) as usize;
        let options = self.neighbours[square] & free & self.in_time[moves % MAX_SQUARES];
        StepOutcome {
            walks: select_unpredictable(ends.has(square), (self.finishes)(square, free), 0),
            options: select_unpredictable((free & ends).is_empty(), S::empty(), options),
        }
    }
}
