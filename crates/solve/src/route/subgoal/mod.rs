//! Shortest routes by way of subgoals, for many queries on one grid.
//!
//! A shortest route bends only at the corners of obstacles, and between two of them it is as short as if there were no
//! walls. So the corners, joined where nothing lies between them, are a small graph that holds every shortest route.
//! With a contraction hierarchy over it, a query is a short upward search from each end, and a table lookup.
//!
//! ```text
//! query        joins a start and a goal to the hierarchy, and finds the best way between them
//! climb        searches upward from one end
//! hierarchy    numbers the nodes by importance, and keeps the arcs that lead up and the headings worth going on with
//! core_table   the distances between all of the most important nodes
//! contraction  takes the least important nodes out, and adds shortcuts in their place
//! links        arcs, and the squares that each stands for
//! corners      the subgoals, and which of them a square sees
//! ```

mod climb;
mod contraction;
mod core_table;
mod corners;
mod hierarchy;
mod links;
mod query;
#[cfg(test)]
mod tests;

use gridsweep_base::{Budget, Stop};

use self::{corners::count_subgoals, query::PreparedSubgoal};
use super::common;
use crate::{Info, Prepared, Problem, Solver, Unsupported, UnsupportedExt, grid::Moves};

/// The fixed cost of preparing a grid, in subgoals: scanning it costs about as much as preparing this many.
const SUBGOALS_FOR_THE_GRID: usize = 128;

pub struct Subgoal;

impl Subgoal {
    /// Whether preparing takes less time than it saves, against `jps` or, with `4` moves, the much slower `astar`.
    pub fn pays(problem: &Problem, queries: usize) -> bool {
        let subgoals_per_query = match problem.rules.moves {
            Moves::Eight => 2,
            _ => 20,
        };
        Subgoal.supports(problem).is_ok()
            && queries * subgoals_per_query >= count_subgoals(&problem.grid) + SUBGOALS_FOR_THE_GRID
    }
}

impl Solver for Subgoal {
    fn info(&self) -> Info {
        Info::built_in("subgoal").parallel()
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        common::answers_flat_route(problem, "subgoal")?;
        Unsupported::unless(
            matches!(problem.rules.moves, Moves::Four | Moves::Eight),
            "subgoal needs --moves 4 or 8",
        )?;
        Unsupported::unless(
            !problem.grid.has_thin_walls(),
            "subgoal needs walls that are whole cells",
        )
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        Ok(Box::new(PreparedSubgoal::new(problem, budget)?))
    }
}
