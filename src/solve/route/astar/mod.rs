//! A* with a ring of buckets in place of a heap.
//!
//! One move raises a cell's estimate (cost so far plus bound) by at most twice the move's cost, so all open estimates
//! lie within 2√2 of the least. The ring covers that span in 64 buckets, and pushing and popping take constant time.
//! A bucket is not sorted: a cell that is reached more cheaply is simply expanded again, and the search ends only
//! when the goal's bucket is empty, so the route is still the shortest.

mod bucket_queue;

use self::bucket_queue::{BucketQueue, OpenCell};
use super::{best_costs::BestCosts, cell_set::GoalCells, common, heuristic::Heuristic};
use crate::{
    grid::{Cell, Cost, Square, Steps, directions},
    solve::{
        Answer, Budget, Info, Lease, Prepared, Problem, Query, Solver, Stop, Trace, Unsupported,
    },
};

pub struct AStar;

impl Solver for AStar {
    fn info(&self) -> Info {
        Info::built_in("astar")
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        common::answers_route(problem, "astar")
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let (grid, shifts) = (&problem.grid, problem.moves.shifts());
        let _lease =
            budget.reserve((grid.cell_count() * (2 + BestCosts::BYTES_PER_NODE)) as u64)?;
        Ok(Box::new(PreparedAStar {
            problem,
            steps: Steps::new(grid, problem.moves),
            shifts: std::array::from_fn(|direction| shifts[direction % shifts.len()]),
            goal: GoalCells::new(grid),
            costs: BestCosts::new(grid.cell_count()),
            open: BucketQueue {
                buckets: std::array::from_fn(|_| Vec::new()),
                filled: 0,
                current: 0,
            },
            expanded: 0,
            _lease,
        }))
    }
}

struct PreparedAStar<'p> {
    problem: &'p Problem,
    steps: Steps,
    shifts: [(i32, i32); 8],
    goal: GoalCells<'p>,
    costs: BestCosts,
    open: BucketQueue,
    expanded: u64,
    _lease: Lease,
}

impl PreparedAStar<'_> {
    /// The nearest cell of the goal.
    fn search(&mut self, query: Query, budget: &Budget) -> Result<Option<Cell>, Stop> {
        let (grid, start) = (&self.problem.grid, query.square());
        let heuristic = Heuristic::new(self.problem.moves, self.problem.goal(query));
        let entry = |cost, cell, square: Square| OpenCell {
            cost,
            cell,
            row: square.row as u16,
            col: square.col as u16,
        };
        self.goal.set(grid, self.problem.goal(query));
        self.costs.clear();
        self.costs.improve(grid.cell(start), Cost::ZERO);
        self.open.restart(heuristic.cost_from(start));
        self.open.push(
            heuristic.cost_from(start),
            entry(Cost::ZERO, grid.cell(start), start),
        );
        self.expanded = 0;
        let (mut best, mut found) = (Cost::UNREACHED, None);
        while let Some(OpenCell {
            cost,
            cell,
            row,
            col,
        }) = self.open.pop(best)
        {
            let square = Square::new(row.into(), col.into());
            if cost != self.costs.of(cell)
                || found.is_some() && cost + heuristic.cost_from(square) >= best
            {
                continue;
            }
            if self.goal.has(cell) {
                (best, found) = (cost, Some(cell));
                continue;
            }
            self.expanded += 1;
            budget.check_sometimes(self.expanded)?;
            // Which neighbours gain is hard to predict, so find them all first, without a jump.
            let gains = |direction| {
                cost + self.steps.cost(direction)
                    < self.costs.of(self.steps.target(cell, direction))
            };
            let exits = self.steps.exits(cell);
            let gaining = match self.problem.moves.leaps() || exits < 16 {
                true => directions(exits).fold(0, |set, direction| {
                    set | u8::from(gains(direction)) << direction
                }),
                false => {
                    exits
                        & (0..8).fold(0, |set, direction| {
                            set | u8::from(gains(direction)) << direction
                        })
                }
            };
            for direction in directions(gaining) {
                let (next, cost) = (
                    self.steps.target(cell, direction),
                    cost + self.steps.cost(direction),
                );
                let square = square.shifted(self.shifts[usize::from(direction)]);
                self.costs.improve(next, cost);
                self.open.push(
                    cost + heuristic.cost_from(square),
                    entry(cost, next, square),
                );
            }
        }
        Ok(found)
    }
}

impl Prepared for PreparedAStar<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let end = self.search(query, budget)?;
        Ok(Answer::route(end.map(|end| self.costs.of(end).length())).with_nodes(self.expanded))
    }

    fn trace(&mut self, query: Query, budget: &Budget) -> Result<Option<Trace>, Stop> {
        let end = self.search(query, budget)?;
        let before = |&cell: &Cell| {
            directions(self.steps.exits(cell)).find_map(|direction| {
                let (previous, cost) = (
                    self.steps.target(cell, direction),
                    self.steps.cost(direction),
                );
                (self.costs.of(cell).0.checked_sub(cost.0) == Some(self.costs.of(previous).0))
                    .then_some(previous)
            })
        };
        let route: Vec<Cell> = std::iter::successors(end, before).collect();
        Ok(common::trace(
            &self.problem.grid,
            route.into_iter().rev(),
            self.costs.reached().iter().copied(),
        ))
    }
}
