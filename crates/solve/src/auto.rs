//! The choice that `--solver auto` makes.

use std::sync::Arc;

use gridsweep_base::Budget;

use super::{
    Problem, Question, Solver, Start,
    count::{Backtrack, Bitboard, Memoized},
    frontier::{self, Frontier},
    route::{AStar, Bfs, Dijkstra, Jps, Junction, Landmarks, Subgoal},
    walks::{WalkSpace, Walker},
};
use crate::{
    QuestionExt,
    grid::{MovesExt, Square, Steps, Terrain, WrapExt},
};

/// Up to this many squares, listing the walks takes less than planning how to count them.
const FEW_SQUARES: usize = 12;
/// The cost of one backtracking step, in the units of `frontier`'s work. Most of `bitboard`'s last steps are free.
const BITBOARD_STEP_WORK: f64 = 0.5;
const BACKTRACK_STEP_WORK: f64 = 15.0;
/// A search with less work than this ends before `frontier` could estimate its own work.
const LITTLE_WORK: f64 = 2e7;
/// The work of about a minute.
const MUCH_WORK: f64 = 1e11;

/// `memoized` has about as many states as listing has steps, to this power, and each takes this much work.
const MEMOIZED_POWER: f64 = 0.5;
const MEMOIZED_STEP_WORK: f64 = 500.0;
/// With this share of twins among the vertices, `memoized` is mostly far ahead.
const MANY_TWINS: f64 = 0.25;
/// Its work there has no good estimate, so it yields only to a `frontier` that needs less than a few seconds.
const WORK_WITH_TWINS: f64 = 1e10;

/// The choice is made outside any budget, and pricing a larger grid would take too much.
const MAX_PRICED_SQUARES: usize = 20_000;
/// From this many queries on, preparing the grid pays.
const MANY_QUERIES: usize = 16;
/// Where the queries are not known, preparing must pay within this many.
const ASSUMED_QUERIES: usize = 10_000;

/// A distance is a useful estimate where the least cost is above this share of the typical one.
const LEVEL_GROUND: f64 = 0.6;

/// The solver expected to be fastest.
pub fn auto(problem: &Problem) -> Arc<dyn Solver> {
    if problem.rules.question.counts_walks() {
        return best_counter(problem);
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

fn best_counter(problem: &Problem) -> Arc<dyn Solver> {
    if problem.grid.open_count() <= FEW_SQUARES && Bitboard.supports(problem).is_ok() {
        return Arc::new(Bitboard);
    }
    let (lister, work_per_step): (Arc<dyn Solver>, f64) = match Bitboard.supports(problem) {
        Ok(()) => (Arc::new(Bitboard), BITBOARD_STEP_WORK),
        Err(_) => (Arc::new(Backtrack), BACKTRACK_STEP_WORK),
    };
    if !problem.rules.moves.has_directions() && !problem.queries.is_empty() {
        return best_counter_of_graph(problem, lister, work_per_step);
    }
    if !has_longest_length(problem) || problem.queries.is_empty() {
        return Arc::new(Frontier::Usual);
    }
    if problem.grid.open_count() > MAX_PRICED_SQUARES {
        return lister;
    }
    let listing = steps_to_list(problem) * work_per_step;
    if listing <= LITTLE_WORK {
        return lister;
    }
    frontier_or(lister, listing, problem)
}

/// A graph can be wide and still have few walks, or many twins: vertices with the same neighbours.
fn best_counter_of_graph(
    problem: &Problem,
    lister: Arc<dyn Solver>,
    work_per_step: f64,
) -> Arc<dyn Solver> {
    let can_memoize = Memoized.supports(problem).is_ok();
    let has_many_twins = can_memoize && Memoized::share_of_twins(problem) > MANY_TWINS;
    let listing = steps_to_list(problem) * work_per_step;
    if !has_longest_length(problem) {
        if has_many_twins {
            return frontier_or(Arc::new(Memoized), WORK_WITH_TWINS, problem);
        }
        // The estimate samples random walks, which miss the few long ones of a sparse graph, so it can be far too low.
        if listing < MUCH_WORK {
            return frontier_or(lister, MUCH_WORK, problem);
        }
        return Arc::new(Frontier::Usual);
    }
    if has_many_twins {
        Arc::new(Memoized)
    } else if listing <= LITTLE_WORK {
        lister
    } else if can_memoize {
        let work = listing.powf(MEMOIZED_POWER) * MEMOIZED_STEP_WORK;
        frontier_or(Arc::new(Memoized), work, problem)
    } else {
        frontier_or(lister, listing, problem)
    }
}

fn has_longest_length(problem: &Problem) -> bool {
    problem.tells_lengths_apart() && problem.rules.lengths.range.max != u32::MAX
}

/// `frontier` if it needs less than `work`, and else `other`.
fn frontier_or(other: Arc<dyn Solver>, work: f64, problem: &Problem) -> Arc<dyn Solver> {
    if frontier::counts_with_less_work(problem, work) {
        Arc::new(Frontier::Usual)
    } else {
        other
    }
}

/// An estimate for one query, from the middle of the grid if it has no one start.
fn steps_to_list(problem: &Problem) -> f64 {
    let mut query = problem.queries[problem.queries.len() / 2];
    let mut starts = 1;
    if query.start == Start::Any {
        starts = problem.grid.open_count();
        let size = problem.grid.size();
        let off_centre = |square: &Square| {
            square.row.abs_diff(size.rows / 2) + square.col.abs_diff(size.cols / 2)
        };
        let centre = problem.grid.open_squares().min_by_key(off_centre);
        query.start = centre.map_or(Start::Any, Start::At);
    }
    let space = WalkSpace::of(problem, query, &Budget::unlimited());
    space.map_or(f64::INFINITY, |space| {
        Walker::new(&space).estimated_steps() * starts as f64
    })
}

fn is_mostly_corridors(problem: &Problem) -> bool {
    let steps = Steps::new(&problem.grid, problem.rules.moves);
    let forks = (0..problem.grid.cell_count() as u32)
        .filter(|&cell| steps.exits(cell).count_ones() > 2)
        .count();
    forks * 3 < problem.grid.open_count()
}
