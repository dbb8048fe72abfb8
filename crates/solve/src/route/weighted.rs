//! Weighted A*: the heuristic is multiplied by `w`. That finds a route sooner, at most `w` times the shortest's length.
//!
//! No cell is expanded twice. With a consistent heuristic the bound holds all the same.

use gridsweep_base::{Budget, InvalidValue, Stop, invalid_value};

use super::{
    common,
    cost_search::{self, CostSearch, Reopening},
    heuristic::Distance,
};
use crate::{Engine, Info, Prepared, Problem, Solver, Unsupported};

/// Beyond this weight an estimate could overflow, and the search is greedy long before.
const MAX_WEIGHT: f64 = 1000.0;

pub struct Weighted {
    weight: f64,
}

impl Default for Weighted {
    fn default() -> Self {
        Self { weight: 1.5 }
    }
}

impl Solver for Weighted {
    fn info(&self) -> Info {
        Info::built_in("weighted")
            .with_engine(Engine::CostSearch)
            .within(self.weight)
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        common::answers_route_on_grid(problem, "weighted")
    }

    fn supports_costs(&self) -> bool {
        true
    }

    fn with_parameter(
        &self,
        name: &str,
        value: &str,
    ) -> Option<Result<Box<dyn Solver>, InvalidValue>> {
        (name == "w").then(|| match value.parse() {
            Ok(weight @ 1.0..=MAX_WEIGHT) => Ok(Box::new(Self { weight }) as Box<dyn Solver>),
            _ => Err(invalid_value!("it must be a number from 1 to {MAX_WEIGHT}")),
        })
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let search = CostSearch::new(problem, Reopening::Never, budget)?;
        Ok(cost_search::prepared(
            search,
            Distance {
                weight: self.weight,
            },
        ))
    }
}
