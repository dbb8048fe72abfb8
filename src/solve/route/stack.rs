//! The textbook maze walk. Step to the first unvisited neighbour (up, right, down, left) and push it; where there is
//! none, pop.
//!
//! The walk resumes from the cell on top of the stack and leaves it there. Popping that cell too, as a widespread
//! version does, drops junctions from the route and never tries their third branch.

use super::{
    cell_set::{CellSet, GoalCells},
    common,
};
use crate::{
    grid::{Cell, Cost, Steps, directions},
    solve::{
        Answer, Budget, Info, Lease, Prepared, Problem, Query, Solver, Stop, Trace, Unsupported,
    },
};

pub struct Stack;

impl Solver for Stack {
    fn info(&self) -> Info {
        Info::built_in("stack").any_route()
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        common::answers_route(problem, "stack")
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let grid = &problem.grid;
        let _lease = budget.reserve((grid.cell_count() * 5 / 4 + grid.open_count() * 5) as u64)?;
        Ok(Box::new(PreparedStack {
            problem,
            steps: Steps::new(grid, problem.moves),
            goal: GoalCells::new(grid),
            visited: CellSet::new(grid),
            tried: Vec::new(),
            stack: Vec::new(),
            _lease,
        }))
    }
}

struct PreparedStack<'p> {
    problem: &'p Problem,
    steps: Steps,
    goal: GoalCells<'p>,
    visited: CellSet,
    /// The cells marked as visited, so that the next query can unmark them.
    tried: Vec<Cell>,
    /// The route so far, as the direction of each step.
    stack: Vec<u8>,
    _lease: Lease,
}

impl PreparedStack<'_> {
    /// Whether the goal was reached.
    fn walk(&mut self, query: Query, budget: &Budget) -> Result<bool, Stop> {
        self.goal.set(&self.problem.grid, self.problem.goal(query));
        self.tried
            .drain(..)
            .for_each(|cell| self.visited.flip(cell));
        self.stack.clear();
        let mut here = self.problem.grid.cell(query.square());
        loop {
            self.visited.flip(here);
            self.tried.push(here);
            budget.check_sometimes(self.tried.len() as u64)?;
            if self.goal.has(here) {
                return Ok(true);
            }
            let onward = loop {
                let is_new =
                    |&direction: &u8| !self.visited.has(self.steps.target(here, direction));
                if let Some(direction) = directions(self.steps.exits(here)).find(is_new) {
                    break direction;
                }
                let Some(came) = self.stack.pop() else {
                    return Ok(false);
                };
                here = self.steps.target(here, Steps::reverse(came));
            };
            self.stack.push(onward);
            here = self.steps.target(here, onward);
        }
    }
}

impl Prepared for PreparedStack<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let found = self.walk(query, budget)?;
        let cost = self.stack.iter().fold(Cost::ZERO, |cost, &direction| {
            cost + self.steps.cost(direction)
        });
        Ok(Answer::route(found.then(|| cost.length())).with_nodes(self.tried.len() as u64))
    }

    fn trace(&mut self, query: Query, budget: &Budget) -> Result<Option<Trace>, Stop> {
        let start = self.walk(query, budget)?.then(|| self.tried[0]);
        let mut stack = self.stack.iter();
        let route =
            std::iter::successors(start, |&cell| Some(self.steps.target(cell, *stack.next()?)));
        Ok(common::trace(
            &self.problem.grid,
            route,
            self.tried.iter().copied(),
        ))
    }
}
