//! A [`CostSearch`] as a prepared solver.

use gridsweep_base::{Budget, Stop};
use rustc_hash::FxHashMap;

use super::search::{CostSearch, SearchDirection, Spread};
use crate::{
    Answer, Prepared, Problem, Query, QueryExt, Trace,
    grid::{COST_LIMIT, Cell},
    route::{cell_set::GoalCells, common},
};

/// The heuristic of a solver that uses a [`CostSearch`], which is all that differs between them.
pub trait Estimator: Send {
    /// From this many queries with one goal on, a single flood from that goal answers them all.
    const STARTS_FOR_FLOOD: usize = usize::MAX;

    const SPREAD: Spread = Spread::Wide;

    /// The estimated cost from a cell to the goal of `query`.
    fn for_query(&self, problem: &Problem, query: Query) -> impl Fn(Cell) -> f64;
}

pub fn prepared<'p, E: Estimator + 'p>(
    search: CostSearch<'p>,
    estimator: E,
) -> Box<dyn Prepared + 'p> {
    let problem = search.problem;
    let mut starts_by_goal = FxHashMap::default();
    for query in &problem.queries {
        *starts_by_goal.entry(query.goal).or_default() += 1;
    }
    starts_by_goal.retain(|_, starts| *starts >= E::STARTS_FOR_FLOOD);
    Box::new(PreparedSearch {
        problem,
        search,
        estimator,
        goal: GoalCells::new(&problem.grid),
        starts_by_goal,
        flooded: None,
    })
}

struct PreparedSearch<'p, E> {
    problem: &'p Problem,
    search: CostSearch<'p>,
    estimator: E,
    goal: GoalCells<'p>,
    /// The goals that are worth a flood.
    starts_by_goal: FxHashMap<Option<u32>, usize>,
    /// The goal that the search has flooded from, unless it last ran from a start.
    flooded: Option<u32>,
}

impl<E: Estimator> PreparedSearch<'_, E> {
    /// Searches, unless a flood has done so. Returns the end of the route that the search did not begin at.
    fn far_end(&mut self, query: Query, budget: &Budget) -> Result<Option<Cell>, Stop> {
        let grid = &self.problem.grid;
        let start = grid.cell(query.square());
        let goal = self.problem.goal(query);
        self.goal.set(grid, goal);
        if !self.starts_by_goal.contains_key(&query.goal) {
            self.flooded = None;
            self.search
                .restart([start], SearchDirection::Forward, E::SPREAD);
            let rest = self.estimator.for_query(self.problem, query);
            return self.search.run(rest, |cell| self.goal.has(cell), budget);
        }
        self.search.expanded = 0;
        if self.flooded != query.goal {
            self.flooded = None;
            self.search.restart(
                goal.iter().map(|&square| grid.cell(square)),
                SearchDirection::Backward,
                Spread::Wide,
            );
            self.search.flood(budget)?;
            self.flooded = query.goal;
        }
        Ok(self.search.costs.of(start).is_finite().then_some(start))
    }

    fn route(&self, query: Query, far_end: Option<Cell>) -> Vec<Cell> {
        let Some(end) = far_end else {
            return Vec::new();
        };
        if self.flooded.is_some() {
            return self.search.way_back(end, |cell| self.goal.has(cell));
        }
        let start = self.problem.grid.cell(query.square());
        let mut route = self.search.way_back(end, |cell| cell == start);
        route.reverse();
        // Another square of the goal can be on the way, if the rest costs nothing.
        if let Some(first) = route.iter().position(|&cell| self.goal.has(cell)) {
            route.truncate(first + 1);
        }
        route
    }
}

impl<E: Estimator> Prepared for PreparedSearch<'_, E> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let end = self.far_end(query, budget)?;
        let length =
            end.map(|end| self.problem.start_cost(query.square()) + self.search.costs.of(end));
        if length.is_some_and(|length| length >= COST_LIMIT) {
            return Err(common::too_costly());
        }
        Ok(common::answer(
            self.problem,
            length,
            self.search.expanded,
            || self.route(query, end),
        ))
    }

    fn trace(&mut self, query: Query, budget: &Budget) -> Result<Option<Trace>, Stop> {
        let end = self.far_end(query, budget)?;
        let tried: Vec<Cell> = self.search.costs.reached().collect();
        Ok(Some(common::trace(
            &self.problem.grid,
            &self.route(query, end),
            &tried,
        )))
    }
}
