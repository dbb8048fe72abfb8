//! Counts shortest routes as a textbook does, with a hash map for each distance from the goal. It is the check on `bfs`,
//! so it shares no code with it: it asks the problem for each move.
//!
//! Every move can be made backwards, so the neighbours of a square are one move nearer, as near, or one move further.
//! Three maps are therefore all that it keeps.

use std::mem;

use gridsweep_base::{Budget, Count, CountExt, Lease, Stop};
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Answer, Info, Prepared, Problem, Query, QueryExt, Question, Solver, Unsupported,
    UnsupportedExt, Value, ValueExt, grid::Square,
};

/// The memory of a square in a map, without the digits of its count.
const BYTES_PER_ENTRY: u64 = 96;

/// The number of shortest routes from each square at one distance.
type Layer = FxHashMap<Square, BigUint>;

pub struct PlainBfs;

impl Solver for PlainBfs {
    fn info(&self) -> Info {
        Info::built_in("plain-bfs")
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        Unsupported::unless(
            problem.rules.question == Question::ShortestRoutes,
            "plain-bfs answers only shortest-routes",
        )
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let mut starts: FxHashMap<_, Vec<Square>> = FxHashMap::default();
        for query in &problem.queries {
            starts
                .entry(query.goal_index())
                .or_default()
                .push(query.square());
        }
        Ok(Box::new(LayerSearch {
            problem,
            starts,
            answers: FxHashMap::default(),
            answers_lease: budget.reserve(0)?,
        }))
    }
}

struct LayerSearch<'p> {
    problem: &'p Problem,
    /// The starts of each goal.
    starts: FxHashMap<Option<u32>, Vec<Square>>,
    /// The answers for the goal that was searched last, by goal and start.
    answers: FxHashMap<(Option<u32>, Square), Value>,
    answers_lease: Lease,
}

impl LayerSearch<'_> {
    /// Answers `query` and all others with its goal. Returns the number of squares that it reached.
    fn search(&mut self, query: Query, budget: &Budget) -> Result<u64, Stop> {
        let goal = query.goal_index();
        let mut waiting =
            FxHashSet::from_iter(self.starts.get(&goal).into_iter().flatten().copied());
        waiting.insert(query.square());
        self.answers.clear();
        self.answers_lease = budget.reserve(0)?;

        let ends = self.problem.goal(query).iter();
        let mut layer = Layer::from_iter(ends.map(|&square| (square, BigUint::from(1_u8))));
        let mut nearer = Layer::default();
        let mut distance = 0.0;
        let mut reached = 0;
        while !layer.is_empty() && !waiting.is_empty() {
            budget.check()?;
            // The layers on either side are about as large.
            let _lease = budget.reserve(3 * layer.values().map(bytes_of).sum::<u64>())?;
            let mut further = Layer::default();
            for (&square, routes) in &layer {
                if waiting.remove(&square) {
                    self.answers_lease.grow(bytes_of(routes))?;
                    let count = Count::from_big(routes.clone());
                    self.answers.insert(
                        (goal, square),
                        Value::new(Question::ShortestRoutes, count, Some(distance)),
                    );
                }
                for next in self.problem.moves_from(square) {
                    if !nearer.contains_key(&next) && !layer.contains_key(&next) {
                        *further.entry(next).or_default() += routes;
                    }
                }
            }
            reached += layer.len() as u64;
            nearer = mem::replace(&mut layer, further);
            distance += 1.0;
        }
        for square in waiting {
            self.answers
                .insert((goal, square), Value::Count(Count::default()));
        }
        Ok(reached)
    }
}

fn bytes_of(count: &BigUint) -> u64 {
    BYTES_PER_ENTRY + count.bits() / 8
}

impl Prepared for LayerSearch<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let key = (query.goal_index(), query.square());
        if let Some(value) = self.answers.get(&key) {
            return Ok(Answer::new(value.clone()));
        }
        let reached = self.search(query, budget)?;
        Ok(Answer::new(self.answers[&key].clone()).with_nodes(reached))
    }
}
