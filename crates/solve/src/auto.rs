//! The choice that `--solver auto` makes.

use std::sync::Arc;

use super::{
    Problem, Question, Solver,
    portfolio::{Portfolio, cheapest_counter},
    route::{AStar, Bfs, Dijkstra, Jps, Junction, Landmarks, Subgoal},
};
use crate::{
    QuestionExt,
    grid::{MovesExt, Steps, Terrain, WrapExt},
};

/// From this many queries on, preparing the grid pays.
const MANY_QUERIES: usize = 16;
/// Where the queries are not known, preparing must pay within this many.
const ASSUMED_QUERIES: usize = 10_000;

/// A distance is a useful estimate where the least cost is above this share of the typical one.
const LEVEL_GROUND: f64 = 0.6;

/// The name of the one built-in solver that a sweep times for `auto`.
pub fn name_of_auto(problem: &Problem) -> String {
    if problem.rules.question.counts_walks() {
        cheapest_counter(problem).info().name
    } else {
        auto(problem).info().name
    }
}

/// The solver expected to be fastest. For a count of walks, it is one that prices and tries the others.
pub fn auto(problem: &Problem) -> Arc<dyn Solver> {
    if problem.rules.question.counts_walks() {
        return Arc::new(Portfolio);
    }
    let shares_a_goal = problem.has_one_goal() || problem.main_goal().is_some();
    if let Some(terrain) = problem.terrain() {
        return best_on_terrain(problem, terrain, shares_a_goal && problem.queries.len() > 1);
    }
    if problem.has_costs() {
        return Arc::new(Dijkstra);
    }
    if problem.rules.question == Question::ShortestRoutes
        || !problem.rules.moves.has_directions()
        || shares_a_goal && Bfs.supports(problem).is_ok()
    {
        Arc::new(Bfs)
    } else {
        best_without_costs(problem, problem.queries.len(), shares_a_goal)
    }
}

/// The solver expected to be fastest for many routes whose ends are not known yet.
pub fn auto_for_any_query(problem: &Problem) -> Arc<dyn Solver> {
    if !problem.rules.moves.has_directions() {
        Arc::new(Dijkstra)
    } else if problem.terrain().is_some() {
        Arc::new(Landmarks)
    } else {
        best_without_costs(problem, ASSUMED_QUERIES, false)
    }
}

fn best_without_costs(problem: &Problem, queries: usize, shares_a_goal: bool) -> Arc<dyn Solver> {
    if queries >= MANY_QUERIES
        && Junction.supports(problem).is_ok()
        && (shares_a_goal || is_mostly_corridors(problem))
    {
        Arc::new(Junction)
    } else if queries >= MANY_QUERIES && Subgoal::pays(problem, queries) {
        Arc::new(Subgoal)
    } else if Jps.supports(problem).is_ok() {
        Arc::new(Jps)
    } else {
        Arc::new(AStar)
    }
}

fn best_on_terrain(problem: &Problem, terrain: &Terrain, shares_a_goal: bool) -> Arc<dyn Solver> {
    let starts_per_goal = problem.queries.len() / problem.goals.listed().len().max(1);
    if shares_a_goal || starts_per_goal >= MANY_QUERIES || !problem.rules.moves.has_directions() {
        Arc::new(Dijkstra)
    } else if Landmarks::pays(problem) {
        Arc::new(Landmarks)
    } else if terrain.least > terrain.typical * LEVEL_GROUND && problem.grid.wrap().is_none() {
        Arc::new(AStar)
    } else {
        Arc::new(Dijkstra)
    }
}

fn is_mostly_corridors(problem: &Problem) -> bool {
    let steps = Steps::new(&problem.grid, problem.rules.moves);
    let forks = (0..problem.grid.cell_count() as u32)
        .filter(|&cell| steps.exits(cell).count_ones() > 2)
        .count();
    forks * 3 < problem.grid.open_count()
}
