//! Counts walks without listing them. docs/frontier.md teaches the method.
//!
//! ```text
//! questions   a question about squares becomes "count the cycles of these graphs"
//! blocks      ... split at their cut vertices
//! corridors   ... and with every corridor shrunk to one edge
//! order       finds an order of the edges that keeps the frontier narrow
//! schedule    turns the order into steps
//! engine      runs the steps forward, and backward to count the cycles on each edge
//! layer       one step: from the states before an edge to those after it; `tape` undoes it
//! group       the arithmetic of a step; `rows` says which rows add into which
//! pairing     which path ends belong together; `catalogue` keeps the tables of how that changes
//! counters    exact counts of any size
//! ```
//!
//! Only this file and `questions` know about squares.

mod engine;
mod graph;
mod layers;
mod order;
mod prepared;
mod progress;
mod reduction;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use self::{
    engine::OrderedGraph,
    order::OrderVariant,
    prepared::PreparedFrontier,
    progress::WorkProgress,
    reduction::{OrderedReduction, Reducer},
};
use super::{Budget, Info, Prepared, Problem, Solver, Stop, Unsupported};
use crate::grid::Square;

/// What the graphs and their copies take, for each open square and kind of move.
const GRAPH_BYTES: usize = 100;

#[derive(Clone, Copy)]
pub enum Frontier {
    Usual,
    /// Takes the edges in another order, so that no layer is the same: a check on counts that nothing else reaches.
    Recount,
}

impl Solver for Frontier {
    fn info(&self) -> Info {
        let name = match self {
            Frontier::Usual => "frontier",
            Frontier::Recount => "frontier-recount",
        };
        Info::built_in(name).parallel()
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        Unsupported::unless(
            problem.question.counts_walks(),
            "frontier does not look for the shortest routes",
        )
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let _lease = budget.reserve(
            (problem.grid.open_count() * problem.moves.shifts().len() * GRAPH_BYTES) as u64,
        )?;
        let variant = match self {
            Frontier::Usual => OrderVariant::First,
            Frontier::Recount => OrderVariant::Second,
        };
        let mut counter = PreparedFrontier {
            problem,
            reducer: Reducer::new(problem),
            variant,
            answers: FxHashMap::default(),
            classes: FxHashMap::default(),
            pending: FxHashMap::default(),
            all_cycles: BigUint::ZERO,
            progress: WorkProgress::default(),
            _lease,
        };
        if !problem.has_one_goal() || !counter.count_all_at_once(budget)? {
            counter.plan_classes(budget)?;
        }
        Ok(Box::new(counter))
    }
}

/// The moves of `problem` in the order in which the solver decides them, less those that no walk can use.
pub fn edge_order(problem: &Problem, budget: &Budget) -> Result<Vec<[Square; 2]>, Stop> {
    let reduction = Reducer::new(problem).reduce(&problem.queries[..1]);
    Ok(
        OrderedReduction::plan(reduction, OrderVariant::First, budget)?
            .tasks
            .iter()
            .flat_map(OrderedGraph::edges_in_order)
            .collect(),
    )
}
