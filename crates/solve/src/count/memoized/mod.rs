//! Backtracking that remembers its counts, for routes and paths on graphs that are too wide for `frontier`.
//!
//! Two walks can go on in the same ways if they have one head, as many moves left, and the same vertices that they could
//! still use. So the count from each such state is worked out once. Vertices that are too far away, or in a dead end,
//! are no part of a state, and one step onto a vertex stands for those onto all its twins.
//!
//! ```text
//! search       the states, the search through them, and the cache of their counts
//! graph        the part of the move graph that is searched, and its twins
//! vertex_set   sets of its vertices
//! ```

mod graph;
mod search;
mod vertex_set;

use gridsweep_base::{Budget, LengthCounts, LengthCountsExt, Stop};
use num_bigint::BigUint;

use self::{
    graph::WalkGraph,
    search::{Search, WalkCounter},
};
use crate::{
    Answer, Info, Prepared, Problem, Query, QueryExt, Question, QuestionExt, Solver, Start,
    Unsupported, UnsupportedExt, grid::Vertex, solver::NoWalks, solver::counts_unfiltered,
};

const MAX_SQUARES: usize = 1024;

pub struct Memoized;

impl Memoized {
    /// The share of the squares that have an earlier twin.
    pub fn share_of_twins(problem: &Problem) -> f64 {
        WalkGraph::of_paths(problem).spare_twins() as f64 / problem.grid.open_count() as f64
    }
}

impl Solver for Memoized {
    fn info(&self) -> Info {
        Info::built_in("memoized").parallel()
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        Unsupported::unless(
            matches!(problem.rules.question, Question::Routes | Question::Paths),
            "memoized counts only routes and paths",
        )?;
        counts_unfiltered(problem, "memoized")?;
        Unsupported::unless(
            problem.grid.open_count() <= MAX_SQUARES,
            "memoized takes at most 1,024 open squares",
        )
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        if problem.has_no_length() {
            return Ok(Box::new(NoWalks(problem)));
        }
        Ok(match problem.rules.question {
            Question::Paths => Box::new(GraphSearch::new(
                problem,
                WalkGraph::of_paths(problem),
                budget,
            )?),
            _ => Box::new(PreparedRoutes(problem)),
        })
    }
}

/// Each start has its own part of the graph, and so its own search.
struct PreparedRoutes<'p>(&'p Problem);

impl Prepared for PreparedRoutes<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let problem = self.0;
        if problem.goal(query).contains(&query.square()) {
            let start_alone = LengthCounts::from_iter([(0, 1.into())]);
            return Ok(problem.answer_by_length(start_alone).with_nodes(0));
        }
        GraphSearch::new(
            problem,
            WalkGraph::of_routes(problem, query, budget)?,
            budget,
        )?
        .answer(query, budget)
    }
}

struct GraphSearch<'p> {
    problem: &'p Problem,
    graph: WalkGraph,
    counter: Box<dyn WalkCounter>,
}

impl<'p> GraphSearch<'p> {
    fn new(problem: &'p Problem, graph: WalkGraph, budget: &Budget) -> Result<Self, Stop> {
        let has_goal = problem.rules.question.needs_goal();
        let counter: Box<dyn WalkCounter> = match graph.squares.len() {
            ..=64 => Box::new(Search::<1>::new(&graph, has_goal, budget)?),
            65..=128 => Box::new(Search::<2>::new(&graph, has_goal, budget)?),
            129..=256 => Box::new(Search::<4>::new(&graph, has_goal, budget)?),
            257..=512 => Box::new(Search::<8>::new(&graph, has_goal, budget)?),
            _ => Box::new(Search::<16>::new(&graph, has_goal, budget)?),
        };
        Ok(Self {
            problem,
            graph,
            counter,
        })
    }

    /// The walks of 1 to `moves` moves from each of `starts`.
    fn count(&self, starts: &[Vertex], moves: u32, budget: &Budget) -> Result<BigUint, Stop> {
        let mut total = BigUint::ZERO;
        for (done, &start) in starts.iter().enumerate() {
            budget.check()?;
            budget.progress(done as f64 / starts.len() as f64);
            total += self.counter.count(start, moves, budget)?;
        }
        Ok(total)
    }
}

impl Prepared for GraphSearch<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let starts = match query.start {
            Start::At(square) => Vec::from_iter(self.graph.squares.binary_search(&square)),
            // A twin has the count of the first, which the cache then holds.
            Start::Any => self.graph.first_twins(),
        };
        // The walks of some lengths are those up to the longest, less those that are too short.
        let range = self.problem.possible_lengths();
        let first = if self.problem.rules.lengths.by_length {
            range.min
        } else {
            range.max
        };
        let mut shorter = self.count(&starts, range.min.saturating_sub(1), budget)?;
        let mut counts = LengthCounts::default();
        for moves in first..=range.max {
            let so_far = self.count(&starts, moves, budget)?;
            counts.add(moves, &so_far - shorter);
            shorter = so_far;
        }
        Ok(self
            .problem
            .answer_by_length(counts)
            .with_nodes(self.counter.take_states()))
    }
}
