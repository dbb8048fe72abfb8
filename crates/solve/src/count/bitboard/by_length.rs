//! `bitboard` for walks of given lengths, and for paths. The length of a walk is the number of squares that it has used.

use gridsweep_base::{Budget, Stop};

use super::{
    board::PreparedBitboard,
    rules::LengthRule,
    search::{BatchSearch, Branch},
    square_set::{MAX_SQUARES, SquareSet},
};
use crate::{
    Query, Question, Start,
    count::{
        branches::{self, OnProgress, total},
        tally::LengthTally,
    },
    grid::Vertex,
};

/// The arguments of a search for the walks from one square.
#[derive(Clone, Copy)]
struct Outset<'a, S> {
    start: Vertex,
    /// The other squares that the walks may use.
    free: S,
    budget: &'a Budget,
    on_progress: OnProgress<'a>,
}

impl<S: SquareSet> PreparedBitboard<'_, S> {
    pub(super) fn count_by_length(
        &self,
        start: Start,
        goal: S,
        budget: &Budget,
    ) -> Result<LengthTally, Stop> {
        let question = self.problem.rules.question;
        let open_count = self.graph.squares().len();
        let from = |start: Vertex, barred: usize, on_progress: OnProgress| {
            let outset = Outset {
                start,
                free: S::below(open_count) & !S::below(barred) & !S::of(start),
                budget,
                on_progress,
            };
            match question {
                Question::Paths => self.paths_by_length(outset),
                Question::Routes => self.routes_by_length(outset, goal),
                _ => self.cycles_by_length(outset),
            }
        };
        if let Start::At(square) = start {
            return from(self.graph.vertex(square), 0, &|share| {
                budget.progress(share)
            });
        }
        let weights = self.weights_in_total();
        total(
            question,
            open_count,
            budget,
            |term, on_progress| match weights[term.start] {
                0 => Ok(LengthTally::default()),
                weight => Ok(from(term.start, term.barred, on_progress)?.times(weight)),
            },
        )
    }

    /// The weight of each start in the total. One start's paths stand for those of all its mirror images.
    fn weights_in_total(&self) -> Vec<u64> {
        let squares = self.graph.squares();
        if self.problem.rules.question != Question::Paths {
            return vec![1; squares.len()];
        }
        let from_each = squares.iter().map(|&square| Query {
            start: Start::At(square),
            goal: None,
        });
        let mut weights = vec![0; squares.len()];
        for leader in self
            .problem
            .with_queries(from_each.collect())
            .class_leaders()
        {
            weights[leader] += 1;
        }
        weights
    }

    fn paths_by_length(&self, outset: Outset<S>) -> Result<LengthTally, Stop> {
        let Outset { start, free, .. } = outset;
        let ways_on =
            |square: Vertex, free: S| u64::from((self.neighbours[square] & free).count_ones());
        let roots = self.path_branches(start, free, free);
        let mut tally = self.search(outset, roots, free, ways_on)?;
        tally.add(1, ways_on(start, free));
        Ok(tally)
    }

    fn routes_by_length(&self, mut outset: Outset<S>, goal: S) -> Result<LengthTally, Stop> {
        if goal.has(outset.start) {
            let mut start_alone = LengthTally::default();
            start_alone.add(0, 1);
            return Ok(start_alone);
        }
        outset.free = outset.free & !goal;
        let goals_beside =
            |square: Vertex, _| u64::from((self.neighbours[square] & goal).count_ones());
        let ends = self.around(goal);
        let roots = self.path_branches(outset.start, outset.free, ends);
        let mut tally = self.search(outset, roots, ends, goals_beside)?;
        tally.add(1, goals_beside(outset.start, outset.free));
        Ok(tally)
    }

    fn cycles_by_length(&self, outset: Outset<S>) -> Result<LengthTally, Stop> {
        let exits = self.neighbours[outset.start];
        let roots = self.cycle_branches(outset.start, outset.free);
        let mut tally = self.search(outset, roots, exits, |_, _| 1)?;
        if self.problem.rules.question == Question::RoundTrips {
            // Each cycle in both directions, and each move out and straight back.
            tally = tally.times(2);
            tally.add(2, exits.count_ones().into());
        }
        Ok(tally)
    }

    /// Counts the walks below `roots` by length. `ends` must include the ends of every root.
    fn search(
        &self,
        outset: Outset<S>,
        roots: Vec<Branch<S>>,
        ends: S,
        finishes: impl Fn(Vertex, S) -> u64 + Sync,
    ) -> Result<LengthTally, Stop> {
        // One move goes onto the square, some lead from there to an end, and one more finishes.
        let most = self
            .problem
            .rules
            .lengths
            .range
            .max
            .min(2 * MAX_SQUARES as u32) as usize;
        let mut in_time = [S::empty(); MAX_SQUARES];
        let mut near_ends = ends;
        for moves in (0..most.saturating_sub(1)).rev() {
            if let Some(squares) = in_time.get_mut(moves) {
                *squares = near_ends;
            }
            near_ends = near_ends | self.around(near_ends);
        }
        let rule = LengthRule {
            neighbours: &self.neighbours,
            finishes,
            free_count: outset.free.count_ones(),
            in_time,
        };
        branches::search(&BatchSearch(rule), roots, outset.budget, outset.on_progress)
    }
}
