//! Dijkstra's algorithm. Starts that share a goal are answered by one flood from that goal.

use gridsweep_base::{Budget, Stop};

use super::{
    common,
    cost_search::{self, CostSearch, Estimator, Reopening},
};
use crate::{Engine, Info, Prepared, Problem, Query, Solver, Unsupported, grid::Cell};

pub struct Dijkstra;

impl Solver for Dijkstra {
    fn info(&self) -> Info {
        Info::built_in("dijkstra").with_engine(Engine::CostSearch)
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        common::answers_route(problem, "dijkstra")
    }

    fn supports_costs(&self) -> bool {
        true
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let search = CostSearch::new(problem, Reopening::Allowed, budget)?;
        Ok(cost_search::prepared(search, Dijkstra))
    }
}

impl Estimator for Dijkstra {
    const STARTS_FOR_FLOOD: usize = 2;

    fn for_query(&self, _: &Problem, _: Query) -> impl Fn(Cell) -> f64 {
        |_| 0.0
    }
}
