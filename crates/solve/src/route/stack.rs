//! The textbook maze walk. Step to the first unvisited neighbour (up, right, down, left) and push it; where there is
//! none, pop.
//!
//! The walk resumes from the cell on top of the stack and leaves it there. Popping that cell too, as a widespread
//! version does, drops junctions from the route and never tries their third branch.

use gridsweep_base::{Budget, Lease, Stop};

use super::{
    cell_set::{CellSet, GoalCells},
    common,
};
use crate::{
    Answer, Info, Prepared, Problem, Query, QueryExt, Solver, Trace, Unsupported,
    grid::{Cell, Cost, MovesExt, Steps},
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
        // A cell has a byte of exits and two bits. An open one may also be in `tried` and on the stack.
        let bytes = grid.cell_count() * 5 / 4 + grid.open_count() * 8;
        let lease =
            budget.reserve((bytes + Steps::bytes_of_lists(grid, problem.rules.moves)) as u64)?;
        Ok(Box::new(PreparedStack {
            problem,
            steps: Steps::new(grid, problem.rules.moves),
            goal: GoalCells::new(grid),
            visited: CellSet::new(grid),
            tried: Vec::new(),
            stack: Vec::new(),
            _lease: lease,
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
    /// The route so far, without its last cell.
    stack: Vec<Cell>,
    _lease: Lease,
}

impl PreparedStack<'_> {
    /// The cells of the last walk's stack, if it `found` the goal.
    fn route(&self, found: bool) -> Vec<Cell> {
        if !found {
            return Vec::new();
        }
        [&self.stack, &self.tried[self.tried.len() - 1..]].concat()
    }

    /// Walks from the start, and returns whether the goal was reached.
    fn walk(&mut self, query: Query, budget: &Budget) -> Result<bool, Stop> {
        self.goal.set(&self.problem.grid, self.problem.goal(query));
        for &cell in &self.tried {
            self.visited.remove(cell);
        }
        self.tried.clear();
        self.stack.clear();

        let mut here = self.problem.grid.cell(query.square());
        loop {
            self.visited.insert(here);
            self.tried.push(here);
            budget.check_sometimes(self.tried.len() as u64)?;
            if self.goal.has(here) {
                return Ok(true);
            }
            // Back up until there is a way on.
            let onward = loop {
                if let Some(next) = self.first_unvisited(here) {
                    break next;
                }
                let Some(previous) = self.stack.pop() else {
                    return Ok(false);
                };
                here = previous;
            };
            self.stack.push(here);
            here = onward;
        }
    }

    fn first_unvisited(&self, cell: Cell) -> Option<Cell> {
        self.steps
            .neighbours(cell)
            .find(|&next| !self.visited.has(next))
    }

    fn route_cost(&self) -> Cost {
        let moves = self.stack.len() as u32;
        if !self.problem.rules.moves.has_long_diagonals() {
            return Cost::STRAIGHT.times(moves);
        }
        let is_diagonal = |cells: &&[Cell; 2]| {
            let [from, to] = cells.map(|cell| self.problem.grid.square(cell));
            from.row != to.row && from.col != to.col
        };
        let diagonals = self.route(true).array_windows().filter(is_diagonal).count() as u32;
        Cost::STRAIGHT.times(moves - diagonals) + Cost::DIAGONAL.times(diagonals)
    }
}

impl Prepared for PreparedStack<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let found = self.walk(query, budget)?;
        let length = found.then(|| self.route_cost().length());
        let nodes = self.tried.len() as u64;
        Ok(common::answer(self.problem, length, nodes, || {
            self.route(found)
        }))
    }

    fn trace(&mut self, query: Query, budget: &Budget) -> Result<Option<Trace>, Stop> {
        let grid = &self.problem.grid;
        let found = self.walk(query, budget)?;
        let route = self.route(found);
        Ok(Some(common::trace(grid, &route, &self.tried)))
    }
}
