//! Weighted A*: the heuristic is multiplied by `w`. That finds a route sooner, at most `w` times the shortest's length.
//!
//! No cell is expanded twice. With a consistent heuristic the bound holds all the same.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{best_costs::BestCosts, cell_set::GoalCells, common, heuristic::Heuristic};
use crate::{
    grid::{Cell, Cost, Direction, Steps, directions},
    solve::{
        Answer, Budget, Info, Lease, Prepared, Problem, Query, Solver, Stop, Trace, Unsupported,
    },
};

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
        Info::built_in("weighted").within(self.weight)
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        common::answers_route_on_grid(problem, "weighted")
    }

    fn with_parameter(&self, name: &str, value: &str) -> Option<Result<Box<dyn Solver>, String>> {
        (name == "w").then(|| match value.parse() {
            Ok(weight @ 1.0..=MAX_WEIGHT) => Ok(Box::new(Self { weight }) as Box<dyn Solver>),
            _ => Err(format!("it must be a number from 1 to {MAX_WEIGHT}")),
        })
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let grid = &problem.grid;
        // Each cell has its exits, its `Visit`, a bit of the goal set, and an entry in the heap.
        let bytes_per_cell = 4 + BestCosts::BYTES_PER_NODE + size_of::<(Cost, Cell)>();
        Ok(Box::new(PreparedWeighted {
            _lease: budget.reserve((grid.cell_count() * bytes_per_cell) as u64)?,
            problem,
            weight: self.weight,
            steps: Steps::new(grid, problem.moves),
            goal: GoalCells::new(grid),
            costs: BestCosts::new(grid.cell_count()),
            visits: vec![Visit::default(); grid.cell_count()],
            open: BinaryHeap::new(),
            expanded: 0,
        }))
    }
}

/// The search's state for one cell. It is valid only while the cell has a cost.
#[derive(Clone, Copy, Default)]
struct Visit {
    came_by: Direction,
    is_expanded: bool,
}

struct PreparedWeighted<'p> {
    problem: &'p Problem,
    weight: f64,
    steps: Steps,
    goal: GoalCells<'p>,
    costs: BestCosts,
    visits: Vec<Visit>,
    open: BinaryHeap<Reverse<(Cost, Cell)>>,
    expanded: u64,
    _lease: Lease,
}

impl PreparedWeighted<'_> {
    /// Runs the search, and returns the first cell of the goal that it reaches.
    fn search(&mut self, query: Query, budget: &Budget) -> Result<Option<Cell>, Stop> {
        let grid = &self.problem.grid;
        let heuristic = Heuristic::of(self.problem, query);
        let start = grid.cell(query.square());
        self.goal.set(grid, self.problem.goal(query));
        self.costs.clear();
        self.costs.improve(start, Cost::ZERO);
        self.visits[start as usize] = Visit::default();
        self.open.clear();
        self.open.push(Reverse((Cost::ZERO, start)));
        self.expanded = 0;
        while let Some(Reverse((_, cell))) = self.open.pop() {
            if self.goal.has(cell) {
                return Ok(Some(cell));
            }
            if !self.visits[cell as usize].is_expanded {
                self.expanded += 1;
                budget.check_sometimes(self.expanded)?;
                self.expand(cell, &heuristic);
            }
        }
        Ok(None)
    }

    fn expand(&mut self, cell: Cell, heuristic: &Heuristic) {
        self.visits[cell as usize].is_expanded = true;
        for came_by in directions(self.steps.exits(cell)) {
            let next = self.steps.target(cell, came_by);
            let cost = self.costs.of(cell) + self.steps.cost(came_by);
            let is_expanded =
                self.costs.of(next) != Cost::UNREACHED && self.visits[next as usize].is_expanded;
            if !is_expanded && self.costs.improve(next, cost) {
                self.visits[next as usize] = Visit {
                    came_by,
                    is_expanded,
                };
                let rest = heuristic.cost_from(self.problem.grid.square(next));
                let estimate = cost + Cost((rest.0 as f64 * self.weight) as u64);
                self.open.push(Reverse((estimate, next)));
            }
        }
    }

    fn route_to(&self, end: Option<Cell>) -> Vec<Cell> {
        let before = |&cell: &Cell| {
            let back = Steps::reverse(self.visits[cell as usize].came_by);
            (self.costs.of(cell) != Cost::ZERO).then(|| self.steps.target(cell, back))
        };
        let mut route: Vec<Cell> = std::iter::successors(end, before).collect();
        route.reverse();
        route
    }
}

impl Prepared for PreparedWeighted<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let end = self.search(query, budget)?;
        let length = end.map(|end| self.costs.of(end).length());
        Ok(common::answer(self.problem, length, self.expanded, || {
            self.route_to(end)
        }))
    }

    fn trace(&mut self, query: Query, budget: &Budget) -> Result<Option<Trace>, Stop> {
        let end = self.search(query, budget)?;
        Ok(Some(common::trace(
            &self.problem.grid,
            &self.route_to(end),
            self.costs.reached(),
        )))
    }
}
