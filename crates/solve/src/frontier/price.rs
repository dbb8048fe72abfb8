//! The time that `frontier` is expected to take on one thread, for `auto`.

use gridsweep_base::{Budget, Stop};
use gridsweep_frontier::order;

use super::reduction::{Reducer, graph_bytes, move_count};
use crate::Problem;

const SECONDS_PER_WORK: f64 = 1e-9;
/// The time to fill the tables that every count needs.
const SECONDS_TO_BEGIN: f64 = 2e-3;
/// The time to reduce, order and schedule, for each direction of a move.
const SECONDS_PER_MOVE: f64 = 1e-6;
/// A state is reached with about one in this many of the lengths that a walk can have.
const LENGTHS_PER_ROW: f64 = 3.0;
/// Counting from all starts at once costs about this many times as much as from one.
const COST_OF_ALL_STARTS: f64 = 3.0;

/// The time that a count takes even if its graph is narrow.
pub fn least_seconds(problem: &Problem) -> f64 {
    SECONDS_TO_BEGIN + move_count(problem) as f64 * SECONDS_PER_MOVE
}

/// The time of the count, in the best order found by a search as long as a count of `stakes` seconds would justify.
pub fn price(problem: &Problem, stakes: f64, budget: &Budget) -> Result<f64, Stop> {
    let _lease = budget.reserve(graph_bytes(problem) as u64)?;
    let reducer = Reducer::new(problem);
    reducer.check_time(budget)?;
    let query = problem.queries[problem.queries.len() / 2];
    let (graphs, rows_per_state) = if problem.tells_lengths_apart() {
        let lengths = f64::from(problem.possible_lengths().max) / LENGTHS_PER_ROW;
        (reducer.cycle_sum(query).graphs, lengths.max(1.0))
    } else {
        let parts = reducer.reduce(&[query]).parts.into_iter();
        (parts.map(|part| part.graph).collect(), 1.0)
    };
    let mut seconds = 0.0;
    for graph in graphs {
        budget.check()?;
        let work = order::least_work(&graph, stakes / SECONDS_PER_WORK, budget)?;
        seconds += work * rows_per_state * SECONDS_PER_WORK;
        seconds += 2.0 * graph.edges.len() as f64 * SECONDS_PER_MOVE;
    }
    let building = least_seconds(problem) - SECONDS_TO_BEGIN;
    Ok(SECONDS_TO_BEGIN + (building + seconds) * passes(problem))
}

/// The cost of all queries, as a multiple of that of one.
fn passes(problem: &Problem) -> f64 {
    let leaders = problem.class_leaders().into_iter().enumerate();
    let classes = leaders.filter(|(index, leader)| index == leader).count() as f64;
    if problem.has_one_goal() && !problem.tells_lengths_apart() {
        classes.min(COST_OF_ALL_STARTS)
    } else {
        classes
    }
}
