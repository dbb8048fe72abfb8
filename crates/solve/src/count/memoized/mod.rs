//! Backtracking that remembers its counts, for routes, paths and cycles on graphs that are too wide for `frontier`.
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
    Answer, Info, Prepared, Problem, Query, QueryExt, Question, Solver, Start, Unsupported,
    UnsupportedExt,
    grid::{MovesExt, Vertex, WrapExt},
    solver::{NoWalks, counts_unfiltered},
};

const MAX_SQUARES: usize = 1024;

pub struct Memoized;

impl Memoized {
    /// For each open square, the number of the first of its twins. `None` if no square has a twin.
    pub fn twins(problem: &Problem) -> Option<Vec<Vertex>> {
        if problem.grid.open_count() > MAX_SQUARES {
            return None;
        }
        let firsts = WalkGraph::of_paths(problem).first_twins();
        (!firsts.iter().copied().eq(0..firsts.len())).then_some(firsts)
    }
}

/// A bound on the squares that one search sees. A walk to one goal, or back to its start, stays within a box.
fn most_squares(problem: &Problem) -> usize {
    let shifts = problem.rules.moves.shifts();
    let reach = shifts.iter().map(|shift| shift.0.unsigned_abs()).max();
    let has_one_end = problem.rules.question != Question::Paths
        && problem
            .queries
            .iter()
            .all(|&query| problem.goal(query).len() <= 1);
    let open_count = problem.grid.open_count();
    match reach {
        Some(reach) if has_one_end && problem.grid.wrap().is_none() => {
            let side = (problem.rules.lengths.range.max as usize).saturating_mul(reach as usize);
            side.saturating_add(1).saturating_pow(2).min(open_count)
        }
        _ => open_count,
    }
}

impl Solver for Memoized {
    fn info(&self) -> Info {
        Info::built_in("memoized").parallel()
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        let is_supported = match problem.rules.question {
            Question::Routes | Question::Paths => true,
            Question::Cycles | Question::RoundTrips => {
                (problem.queries.iter()).all(|query| query.start != Start::Any)
            }
            _ => false,
        };
        Unsupported::unless(
            is_supported,
            "memoized counts only routes, paths, and the cycles or round trips from a start",
        )?;
        counts_unfiltered(problem, "memoized")?;
        Unsupported::unless(
            most_squares(problem) <= MAX_SQUARES,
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
            _ => Box::new(PreparedRoutes {
                problem,
                stopped: None,
            }),
        })
    }
}

/// Each start has its own part of the graph, and so its own search. A closed walk is a route back to the start.
struct PreparedRoutes<'p> {
    problem: &'p Problem,
    /// The search that was stopped last. It goes on from its cache if its query is asked again.
    stopped: Option<(Query, GraphSearch<'p>)>,
}

impl Prepared for PreparedRoutes<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let problem = self.problem;
        if problem.goal(query).contains(&query.square()) {
            let start_alone = LengthCounts::from_iter([(0, 1.into())]);
            return Ok(problem.answer_by_length(start_alone).with_nodes(0));
        }
        let mut search = match self.stopped.take().filter(|(asked, _)| *asked == query) {
            Some((_, search)) => search,
            None => GraphSearch::new(
                problem,
                WalkGraph::of_routes(problem, query, budget)?,
                budget,
            )?,
        };
        let answer = search.answer(query, budget);
        if answer.is_err() {
            self.stopped = Some((query, search));
        }
        answer
    }
}

struct GraphSearch<'p> {
    problem: &'p Problem,
    graph: WalkGraph,
    counter: Box<dyn WalkCounter>,
}

impl<'p> GraphSearch<'p> {
    fn new(problem: &'p Problem, graph: WalkGraph, budget: &Budget) -> Result<Self, Stop> {
        let has_goal = problem.rules.question != Question::Paths;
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
            // The search walks each cycle in both directions.
            let halvings = u8::from(self.problem.rules.question == Question::Cycles);
            counts.add(moves, (&so_far - shorter) >> halvings);
            shorter = so_far;
        }
        Ok(self
            .problem
            .answer_by_length(counts)
            .with_nodes(self.counter.take_states()))
    }
}
