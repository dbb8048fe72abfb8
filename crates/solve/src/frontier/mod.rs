//! The solver `frontier`, which has the crate of that name count its walks. docs/frontier.md teaches the method.
//!
//! Each part uses only those below it, and each folder's `mod.rs` lists its files.
//!
//! ```text
//! prepared       answers a problem's queries: all from one pass, or a class of starts at a time
//! strip/         shares the work between boards that differ only in length
//! by_length      answers them where lengths matter
//! price          estimates the time of a count, for `auto`
//! random         draws walks at random
//! reduction/     a question about squares becomes "count the cycles of these graphs"
//! ```

mod by_length;
#[cfg(test)]
mod method_tests;
mod prepared;
mod price;
mod random;
mod reduction;
mod strip;
#[cfg(test)]
mod tests;

use gridsweep_base::{Budget, Stop};
use gridsweep_frontier::order::OrderVariant;

use self::{
    by_length::PreparedFrontierByLength,
    prepared::PreparedFrontier,
    reduction::{MAX_MOVES, OrderedReduction, Reducer},
};
use super::{
    Abilities, Engine, Info, Prepared, Problem, Solver, Unsupported, UnsupportedExt,
    solver::NoWalks,
};
use crate::{grid::Square, solver::counts_walks};

pub use self::{
    price::{least_seconds, price},
    random::random_walks,
    reduction::blocks_with_required,
    strip::{Along, Strip},
};

#[derive(Clone, Copy)]
pub enum Frontier {
    Usual,
    /// Takes the other method where there are two, and another order: a check on counts too large for other solvers.
    Recount,
}

impl Solver for Frontier {
    fn info(&self) -> Info {
        let name = match self {
            Frontier::Usual => "frontier",
            Frontier::Recount => "frontier-recount",
        };
        let is_usual = matches!(self, Frontier::Usual);
        Info {
            abilities: Abilities {
                spills: true,
                counts_all_starts_at_once: true,
                counts_strips: is_usual,
                follows_edge_order: is_usual,
            },
            ..Info::built_in(name)
                .parallel()
                .with_engine(Engine::Frontier)
        }
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        counts_walks(problem, "frontier")?;
        let is_too_long = problem.rules.is_distinct
            && problem.tells_lengths_apart()
            && problem.possible_lengths().max > MAX_MOVES;
        let reason = format!("frontier counts distinct walks by length up to {MAX_MOVES} moves");
        Unsupported::unless(!is_too_long, &reason)
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        if problem.has_no_length() {
            return Ok(Box::new(NoWalks(problem)));
        }
        let variant = match self {
            Frontier::Usual => OrderVariant::First,
            Frontier::Recount => OrderVariant::Second,
        };
        if problem.tells_lengths_apart() {
            return Ok(Box::new(PreparedFrontierByLength::new(
                problem, variant, budget,
            )?));
        }
        Ok(Box::new(PreparedFrontier::new(problem, variant, budget)?))
    }
}

/// The moves of `problem` in the order in which the solver decides them, less those that no walk can use.
pub fn edge_order(problem: &Problem, budget: &Budget) -> Result<Vec<[Square; 2]>, Stop> {
    // The edges of a quotient graph are no moves of the board.
    let mut plain = problem.clone();
    plain.rules.is_distinct = false;
    let reduction = Reducer::new(&plain).reduce(problem.queries.get(..1).unwrap_or_default());
    let ordered = OrderedReduction::new(reduction, OrderVariant::First, budget)?;
    Ok(ordered.moves_in_order())
}
