//! A* with a ring of buckets in place of a heap.
//!
//! A* expands the open cell with the least estimate: its cost from the start, plus a lower bound on the rest. The
//! buckets give that order only roughly. So a cell that is later reached more cheaply is simply expanded again, and the
//! search ends only when the goal's bucket is empty, so the route is still the shortest.
//!
//! Moves of just two lengths allow fixed point and a small ring. On a grid with costs, `cost_search` does the work.

mod bucket_queue;

use gridsweep_base::{Budget, Lease, Stop};

use self::bucket_queue::{BucketQueue, OpenCell};
use super::{
    best_costs::BestCosts,
    cell_set::GoalCells,
    common,
    cost_search::{self, CostSearch, Reopening},
    heuristic::{Distance, Heuristic},
};
use crate::{
    Answer, Engine, Info, Prepared, Problem, Query, QueryExt, Solver, Trace, Unsupported,
    grid::{
        Cell, Cost, DirectionSet, MovesExt, Shift, SquareExt, Steps, TargetOf, WrapExt, directions,
    },
};

/// Up, right, down and left, for moves that do not leap.
const STRAIGHT_DIRECTIONS: DirectionSet = 0b0000_1111;

pub struct AStar;

impl Solver for AStar {
    fn info(&self) -> Info {
        Info {
            engine_on_costs: Some(Engine::CostSearch),
            ..Info::built_in("astar")
        }
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        common::answers_route_on_grid(problem, "astar")
    }

    fn supports_costs(&self) -> bool {
        true
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        if problem.terrain().is_some() {
            let search = CostSearch::new(problem, Reopening::Allowed, budget)?;
            return Ok(cost_search::prepared(search, Distance { weight: 1.0 }));
        }
        let grid = &problem.grid;
        // Each cell has a byte of exits and a bit of the goal set, rounded up.
        let bytes_per_cell = 2 + BestCosts::BYTES_PER_NODE;
        let lease = budget.reserve((grid.cell_count() * bytes_per_cell) as u64)?;
        let mut shifts = [(0, 0); 8];
        for (direction, shift) in problem.rules.moves.shifts().into_iter().enumerate() {
            shifts[direction] = shift;
        }
        Ok(Box::new(PreparedAStar {
            problem,
            steps: Steps::new(grid, problem.rules.moves),
            shifts,
            only_steps: !problem.rules.moves.leaps() && grid.wrap().is_none(),
            goal: GoalCells::new(grid),
            costs: BestCosts::new(grid.cell_count()),
            open: BucketQueue::new(),
            expanded: 0,
            _lease: lease,
        }))
    }
}

struct PreparedAStar<'p> {
    problem: &'p Problem,
    steps: Steps,
    /// The shift of each direction. The table always has eight entries, so indexing needs no bounds check.
    shifts: [Shift; 8],
    /// Whether no move leaps or crosses a seam.
    only_steps: bool,
    goal: GoalCells<'p>,
    /// The best cost from the start to each cell.
    costs: BestCosts,
    open: BucketQueue,
    expanded: u64,
    _lease: Lease,
}

impl PreparedAStar<'_> {
    /// Runs the search, and returns the nearest cell of the goal.
    fn search(&mut self, query: Query, budget: &Budget) -> Result<Option<Cell>, Stop> {
        if self.steps.wraps() {
            self.search_by(query, Steps::target, budget)
        } else {
            self.search_by(query, Steps::flat_target, budget)
        }
    }

    fn search_by(
        &mut self,
        query: Query,
        target: impl TargetOf,
        budget: &Budget,
    ) -> Result<Option<Cell>, Stop> {
        let heuristic = Heuristic::of(self.problem, query);
        self.restart(query, &heuristic);
        let mut nearest = None;
        let mut best_cost = Cost::UNREACHED;
        while let Some(here) = self.open.pop(best_cost) {
            // The cell has since been queued again, at a lower cost.
            if here.cost != self.costs.of(here.cell) {
                continue;
            }
            // This cell shares the goal's bucket, but cannot lead to a shorter route.
            if nearest.is_some() && here.cost + heuristic.cost_from(here.square()) >= best_cost {
                continue;
            }
            if self.goal.has(here.cell) {
                nearest = Some(here.cell);
                best_cost = here.cost;
                continue;
            }
            self.expanded += 1;
            budget.check_sometimes(self.expanded)?;
            self.expand(here, target, &heuristic);
        }
        Ok(nearest)
    }

    /// Forgets the last search, and opens the start of `query`.
    fn restart(&mut self, query: Query, heuristic: &Heuristic) {
        let grid = &self.problem.grid;
        let square = query.square();
        let cell = grid.cell(square);
        let estimate = heuristic.cost_from(square);
        self.goal.set(grid, self.problem.goal(query));
        self.costs.clear();
        self.costs.improve(cell, Cost::ZERO);
        self.open.restart(estimate);
        self.open
            .push(estimate, OpenCell::new(Cost::ZERO, cell, square));
        self.expanded = 0;
    }

    /// Opens each neighbour to which the way through `here` is the cheapest so far.
    #[inline(always)]
    fn expand(&mut self, here: OpenCell, target: impl TargetOf, heuristic: &Heuristic) {
        let from = here.square();
        for direction in directions(self.improving_directions(here, target)) {
            let cost = here.cost + self.steps.cost(direction);
            let cell = target(&self.steps, here.cell, direction);
            let square = from.shifted(self.shifts[usize::from(direction)]);
            self.costs.improve(cell, cost);
            let estimate = cost + heuristic.cost_from(square);
            self.open.push(estimate, OpenCell::new(cost, cell, square));
        }
    }

    /// The exits of `here` that lower a neighbour's cost. They are hard to predict, so this gathers them as bits,
    /// without branching on any.
    #[inline(always)]
    fn improving_directions(&self, here: OpenCell, target: impl TargetOf) -> DirectionSet {
        let bit_if_improving = |direction, next| {
            let cost = here.cost + self.steps.cost(direction);
            let known = self.costs.of(next);
            u8::from(cost < known) << direction
        };
        let exits = self.steps.exits(here.cell);
        let mut improving = 0;
        // With many exits it is quicker to try all eight directions, in a loop that unrolls. That is only safe for
        // steps, which at worst land on the ring of wall: a leap could land outside the table.
        if !self.only_steps || exits & !STRAIGHT_DIRECTIONS == 0 {
            for direction in directions(exits) {
                improving |= bit_if_improving(direction, target(&self.steps, here.cell, direction));
            }
        } else {
            for direction in 0..8 {
                improving |=
                    bit_if_improving(direction, self.steps.flat_target(here.cell, direction));
            }
            improving &= exits;
        }
        improving
    }

    fn route_to(&self, end: Option<Cell>) -> Vec<Cell> {
        let mut route: Vec<Cell> =
            std::iter::successors(end, |&cell| self.predecessor(cell)).collect();
        route.reverse();
        route
    }

    /// The cell before `cell` on a shortest route. No parents are stored: it is a neighbour whose cost is less by just
    /// the move between them. The start has none.
    fn predecessor(&self, cell: Cell) -> Option<Cell> {
        for direction in directions(self.steps.exits(cell)) {
            let neighbour = self.steps.target(cell, direction);
            let cost_before = self.costs.of(cell).checked_sub(self.steps.cost(direction));
            if cost_before == Some(self.costs.of(neighbour)) {
                return Some(neighbour);
            }
        }
        None
    }
}

impl Prepared for PreparedAStar<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let end = self.search(query, budget)?;
        let length = end.map(|end| self.costs.of(end).length());
        Ok(common::answer(self.problem, length, self.expanded, || {
            self.route_to(end)
        }))
    }

    fn trace(&mut self, query: Query, budget: &Budget) -> Result<Option<Trace>, Stop> {
        let end = self.search(query, budget)?;
        let route = self.route_to(end);
        let tried = self.costs.reached();
        Ok(Some(common::trace(&self.problem.grid, &route, tried)))
    }
}
