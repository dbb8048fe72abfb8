//! Adapts the public solver traits to those of the inner crates, and back. The inner ones see all of a problem, and
//! the public ones only what the library promises. So the calls that cross between the two are here too.

use std::{ops::Deref, sync::Arc, time::Duration};

use gridsweep_base as base;
use gridsweep_base::{InvalidValue, Stop};
use gridsweep_run::sweep::answer_all;
use gridsweep_solve as solve;
use gridsweep_solve::{Origin, Query, Unsupported, UnsupportedExt, Value, grid::WrapExt};

use super::{
    answer::{Answer, Trace},
    budget::Budget,
    problem::Problem,
    solver::{Info, Prepared, Solver},
};

/// A pointer to a solver of a library user, as a solver that the runner can take.
pub struct Custom<Pointer>(pub Pointer);

struct CustomPrepared<'p>(Box<dyn Prepared + 'p>);

impl<Pointer: Deref<Target: Solver> + Send + Sync> solve::Solver for Custom<Pointer> {
    fn info(&self) -> solve::Info {
        self.0.info().0
    }

    fn supports(&self, problem: &solve::Problem) -> Result<(), Unsupported> {
        if self.info().origin == Origin::Custom {
            check_declared_support(&*self.0, problem)?;
        }
        self.0.supports(Problem::from_ref(problem))
    }

    fn supports_costs(&self) -> bool {
        self.0.supports_costs()
    }

    fn with_parameter(
        &self,
        name: &str,
        value: &str,
    ) -> Option<Result<Box<dyn solve::Solver>, InvalidValue>> {
        Some(match self.0.with_parameter(name, value)? {
            Ok(variant) => Ok(Box::new(Custom(variant))),
            Err(cause) => Err(cause.into()),
        })
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p solve::Problem,
        budget: &base::Budget,
    ) -> Result<Box<dyn solve::Prepared + 'p>, Stop> {
        let prepared = self
            .0
            .prepare(Problem::from_ref(problem), Budget::from_ref(budget))?;
        Ok(Box::new(CustomPrepared(prepared)))
    }
}

/// A custom solver could overlook these settings and answer another question, so it must say that it supports each.
fn check_declared_support(
    solver: &(impl Solver + ?Sized),
    problem: &solve::Problem,
) -> Result<(), Unsupported> {
    Unsupported::unless(
        problem.grid.wrap().is_none() || solver.supports_wrap(),
        "it does not say that it supports --wrap",
    )?;
    Unsupported::unless(
        problem.rules.lengths.are_ignored() || solver.supports_lengths(),
        "it does not say that it supports --length and --by-length",
    )?;
    Unsupported::unless(
        !problem.grid.is_graph() || solver.supports_graphs(),
        "it does not say that it supports graphs",
    )?;
    Unsupported::unless(
        !problem.rules.is_undirected,
        "--undirected is for built-in solvers and programs",
    )?;
    Unsupported::unless(
        !problem.filters_walks(),
        "--via and --distinct are for built-in solvers and programs",
    )
}

impl solve::Prepared for CustomPrepared<'_> {
    fn answer(&mut self, query: Query, budget: &base::Budget) -> Result<solve::Answer, Stop> {
        Ok(self.0.answer(query, Budget::from_ref(budget))?.0)
    }

    fn trace(&mut self, query: Query, budget: &base::Budget) -> Result<Option<solve::Trace>, Stop> {
        let trace = self.0.trace(query, Budget::from_ref(budget))?;
        Ok(trace.map(|trace| trace.0))
    }

    fn own_time(&self) -> Option<Duration> {
        self.0.own_time()
    }
}

/// A built-in solver, as one that a library user can call.
struct BuiltIn(pub Arc<dyn solve::Solver>);

struct BuiltInPrepared<'p>(Box<dyn solve::Prepared + 'p>);

impl Solver for BuiltIn {
    fn info(&self) -> Info {
        Info(self.0.info())
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        self.0.supports(&problem.0)
    }

    fn supports_costs(&self) -> bool {
        self.0.supports_costs()
    }

    fn with_parameter(&self, name: &str, value: &str) -> Option<Result<Box<dyn Solver>, String>> {
        Some(match self.0.with_parameter(name, value)? {
            Ok(variant) => Ok(Box::new(BuiltIn(variant.into()))),
            Err(cause) => Err(cause.into()),
        })
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        Ok(Box::new(BuiltInPrepared(
            self.0.prepare(&problem.0, &budget.0)?,
        )))
    }
}

impl Prepared for BuiltInPrepared<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        self.0.answer(query, &budget.0).map(Answer)
    }

    fn trace(&mut self, query: Query, budget: &Budget) -> Result<Option<Trace>, Stop> {
        Ok(self.0.trace(query, &budget.0)?.map(Trace))
    }

    fn own_time(&self) -> Option<Duration> {
        self.0.own_time()
    }
}

impl Problem {
    /// The answer to each query, from the built-in solver that is expected to be fastest.
    pub fn solve(&self, budget: &Budget) -> Result<Vec<Value>, Stop> {
        self.values_from(&*solve::auto(&self.0), budget)
    }

    /// The answer to each query, from `solver`. With [`Problem::solve`], it makes a unit test for a solver of your own.
    pub fn solve_with(&self, solver: &dyn Solver, budget: &Budget) -> Result<Vec<Value>, Stop> {
        self.values_from(&Custom(solver), budget)
    }

    fn values_from(&self, solver: &dyn solve::Solver, budget: &Budget) -> Result<Vec<Value>, Stop> {
        if let Err(Unsupported(reason)) = solver.fits(&self.0) {
            return Err(Stop::Failed(reason));
        }
        answer_all(solver, &self.0, &budget.0)
    }
}

/// The built-in solver of this name, as `--solver` spells it, for [`Problem::solve_with`].
pub fn built_in_solver(name: &str) -> Option<Arc<dyn Solver>> {
    Some(Arc::new(BuiltIn(solve::built_in_solver(name)?)))
}
