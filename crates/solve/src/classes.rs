//! Sorts a problem's queries into classes that must have one answer, as a symmetry maps them onto each other.

use gridsweep_base::Stop;
use rustc_hash::FxHashMap;

use super::{
    answer::Answer,
    problem::{Problem, Query, Start},
};
use crate::grid::{Square, Symmetry};

/// Gives every query of a class the answer of its leader, which is worked out only once.
#[derive(Default)]
pub struct ClassAnswers {
    /// The leader of each query that is not a leader itself.
    leaders: FxHashMap<Query, Query>,
    /// The leaders of the classes that have other queries, each with its answer once that is known.
    shared: FxHashMap<Query, Option<Answer>>,
}

impl ClassAnswers {
    pub fn of(problem: &Problem) -> Self {
        let mut classes = Self::default();
        for (&query, index) in problem.queries.iter().zip(problem.class_leaders()) {
            let leader = problem.queries[index];
            if leader != query {
                classes.leaders.insert(query, leader);
                classes.shared.insert(leader, None);
            }
        }
        classes
    }

    pub fn is_leader(&self, query: Query) -> bool {
        !self.leaders.contains_key(&query)
    }

    /// Calls `solve` with the leader of the query's class, unless the class has its answer already.
    pub fn answer(
        &mut self,
        query: Query,
        solve: impl FnOnce(Query) -> Result<Answer, Stop>,
    ) -> Result<Answer, Stop> {
        let leader = self.leaders.get(&query).copied().unwrap_or(query);
        let Some(shared) = self.shared.get_mut(&leader) else {
            return solve(leader);
        };
        match shared {
            // A copy took no work, so it has no nodes.
            Some(answer) => Ok(Answer::new(answer.value.clone())),
            None => Ok(shared.insert(solve(leader)?).clone()),
        }
    }
}

impl Problem {
    /// For each query, the index of the first query of its class.
    pub fn class_leaders(&self) -> Vec<usize> {
        if self.queries.len() < 2 {
            return vec![0; self.queries.len()];
        }
        let of_grid = keeping(&self.via, &Symmetry::all_of(&self.grid));
        let mut by_goal = FxHashMap::default();
        let mut first_of_class = FxHashMap::default();
        let mut leaders = Vec::with_capacity(self.queries.len());
        for (index, &query) in self.queries.iter().enumerate() {
            let symmetries = by_goal
                .entry(query.goal)
                .or_insert_with(|| keeping(self.goal(query), &of_grid));
            // A class is known by its least start, whether that is asked or not.
            let class = Query {
                start: least_image(query.start, symmetries),
                goal: query.goal,
            };
            leaders.push(*first_of_class.entry(class).or_insert(index));
        }
        leaders
    }

    /// The symmetries of the grid that keep the required squares, and the goal of `query`.
    pub(super) fn symmetries(&self, query: Query) -> Vec<Symmetry> {
        let of_grid = keeping(&self.via, &Symmetry::all_of(&self.grid));
        keeping(self.goal(query), &of_grid)
    }
}

/// The symmetries that map `squares`, which are sorted, onto themselves.
fn keeping(squares: &[Square], symmetries: &[Symmetry]) -> Vec<Symmetry> {
    let mut keeping = symmetries.to_vec();
    keeping.retain(|symmetry| {
        squares
            .iter()
            .all(|&square| squares.binary_search(&symmetry.apply(square)).is_ok())
    });
    keeping
}

fn least_image(start: Start, symmetries: &[Symmetry]) -> Start {
    let Start::At(square) = start else {
        return start;
    };
    let images = symmetries.iter().map(|symmetry| symmetry.apply(square));
    Start::At(images.min().unwrap_or(square))
}
