//! Backtracking with sets of squares held in one machine word.
//!
//! This solver lists the same walks as `backtrack`, with less work:
//!
//! - The free squares are a bit mask, so the next steps are one `&` with a square's neighbours (`square_set`).
//! - Each cycle is walked one way: having left by one neighbour of the start, it may only return by a later one.
//! - A walk ends as soon as no square is left from which it could finish, and a tour as soon as it cuts off an
//!   unvisited square (`rules`).
//! - Nodes are expanded a batch at a time and without conditional jumps (`search`).
//!
//! This file picks the rule for each question, and the branches that the search starts from (`board`). `by_length` does
//! the same where lengths matter.

mod board;
mod by_length;
mod rules;
mod search;
mod square_set;

use gridsweep_base::{Budget, Stop};

use self::{
    board::PreparedBitboard,
    rules::{PathRule, TourRule},
    search::BatchSearch,
    square_set::{MAX_SQUARES, SquareSet},
};
use super::{
    branches::{self, OnProgress, total},
    estimate,
    tally::WalkTally,
};
use crate::{
    Answer, Info, Prepared, Problem, Query, Question, Solver, Start, Unsupported, UnsupportedExt,
    grid::{MoveGraph, Vertex},
    solver::{NoWalks, counts_unfiltered, counts_walks},
};

/// The time of a step on a fast processor. The last steps of a walk are free.
const SECONDS_PER_STEP: f64 = 2.5e-9;

pub struct Bitboard;

impl Solver for Bitboard {
    fn info(&self) -> Info {
        Info::built_in("bitboard").parallel()
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        counts_walks(problem, "bitboard")?;
        counts_unfiltered(problem, "bitboard")?;
        Unsupported::unless(
            problem.grid.open_count() <= MAX_SQUARES,
            "bitboard takes at most 128 open squares",
        )
    }

    fn estimated_seconds(&self, problem: &Problem) -> Option<f64> {
        Some(estimate::pruned_steps(problem)? * SECONDS_PER_STEP)
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        if problem.has_no_length() {
            return Ok(Box::new(NoWalks(problem)));
        }
        let graph = MoveGraph::new(&problem.grid, problem.rules.moves);
        Ok(match graph.squares().len() {
            ..=64 => Box::new(PreparedBitboard::<u64>::new(problem, graph, budget)?),
            _ => Box::new(PreparedBitboard::<u128>::new(problem, graph, budget)?),
        })
    }
}

impl<S: SquareSet> Prepared for PreparedBitboard<'_, S> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let mut goal = S::empty();
        for &square in self.problem.goal(query) {
            goal = goal | S::of(self.graph.vertex(square));
        }
        if self.problem.tells_lengths_apart() || self.problem.rules.question == Question::Paths {
            return Ok(self
                .count_by_length(query.start, goal, budget)?
                .into_answer(self.problem));
        }
        let open_count = self.graph.squares().len();
        let all = S::below(open_count);
        let tally = match query.start {
            Start::At(square) => {
                let start = self.graph.vertex(square);
                self.count_from(start, all, goal, budget, &|share| budget.progress(share))?
            }
            Start::Any => {
                let question = self.problem.rules.question;
                total(question, open_count, budget, |term, on_progress| {
                    let allowed = all & !S::below(term.barred);
                    self.count_from(term.start, allowed, goal, budget, on_progress)
                })?
            }
        };
        Ok(tally.into_answer(self.problem))
    }
}

impl<S: SquareSet> PreparedBitboard<'_, S> {
    /// Counts the walks from `start` that use only `allowed` squares.
    fn count_from(
        &self,
        start: Vertex,
        allowed: S,
        goal: S,
        budget: &Budget,
        on_progress: OnProgress,
    ) -> Result<WalkTally, Stop> {
        let free = allowed & !S::of(start);
        let tours = BatchSearch(TourRule {
            neighbours: &self.neighbours,
        });
        match self.problem.rules.question {
            Question::Tours if free.is_empty() => Ok(WalkTally::START_ALONE),
            Question::Tours => {
                let roots = self.path_branches(start, free, free);
                branches::search(&tours, roots, budget, on_progress)
            }
            Question::FullRoutes if free.is_empty() && goal.has(start) => {
                Ok(WalkTally::START_ALONE)
            }
            Question::FullRoutes => {
                let roots = self.path_branches(start, free, free & goal);
                branches::search(&tours, roots, budget, on_progress)
            }
            Question::ClosedTours => {
                let roots = self.cycle_branches(start, free);
                branches::search(&tours, roots, budget, on_progress)
            }
            Question::Routes if goal.has(start) => Ok(WalkTally::START_ALONE),
            Question::Routes => self.count_routes(start, free & !goal, goal, budget, on_progress),
            Question::Cycles => self.count_cycles(start, free, budget, on_progress),
            Question::RoundTrips => {
                // A round trip is a cycle in either direction, or one move out and straight back.
                let mut tally = self.count_cycles(start, free, budget, on_progress)?;
                tally.walks = 2 * tally.walks + u64::from(self.neighbours[start].count_ones());
                Ok(tally)
            }
            Question::Paths => unreachable!("paths are counted by length"),
            Question::ShortestRoutes | Question::Route => unreachable!("`supports` refuses these"),
        }
    }

    /// Counts the routes from `start`. Each route is counted on the square before the goal, once for each adjacent
    /// goal square.
    fn count_routes(
        &self,
        start: Vertex,
        free: S,
        goal: S,
        budget: &Budget,
        on_progress: OnProgress,
    ) -> Result<WalkTally, Stop> {
        let goals_beside = self
            .neighbours
            .map(|around| u64::from((around & goal).count_ones()));
        let ends = self.around(goal);
        let routes = BatchSearch(PathRule {
            neighbours: &self.neighbours,
            finishes: |square: Vertex| goals_beside[square],
        });
        let roots = self.path_branches(start, free, ends);
        let mut tally = branches::search(&routes, roots, budget, on_progress)?;
        // The search never steps onto the start, so it misses the routes of one move.
        tally.walks += goals_beside[start];
        Ok(tally)
    }

    /// Counts the cycles through `start` and `free` squares, each in one direction only.
    fn count_cycles(
        &self,
        start: Vertex,
        free: S,
        budget: &Budget,
        on_progress: OnProgress,
    ) -> Result<WalkTally, Stop> {
        let cycles = BatchSearch(PathRule {
            neighbours: &self.neighbours,
            finishes: |_| 1,
        });
        let roots = self.cycle_branches(start, free);
        branches::search(&cycles, roots, budget, on_progress)
    }
}
