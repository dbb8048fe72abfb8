//! Jump point search (Harabor and Grastien), on bit rows.
//!
//! It is A* that queues few cells. Of all equally short routes it follows only those that go diagonally first. Such a
//! route turns only where it has just passed the corner of a wall, at a jump point:
//!
//! ```text
//!    # # . /          going right, the walk must stop at J:
//!    > > J -          up and up-right could not be reached sooner
//! ```
//!
//! For each straight direction, one bit per cell marks the walls, these stops and the goal, so a jump of up to 56 cells
//! is one load and one bit scan (`stops`). Diagonal runs are never queued: the straight jumps from them are.

mod stops;

use std::{cmp::Reverse, collections::BinaryHeap};

use gridsweep_base::{Budget, Lease, Stop};

use self::stops::JumpStops;
use super::{best_costs::BestCosts, common, heuristic::Heuristic};
use crate::{
    Answer, Info, Prepared, Problem, Query, QueryExt, Solver, Trace, Unsupported, UnsupportedExt,
    grid::{
        Cell, Cost, Direction, DirectionSet, Moves, Shift, Square, SquareExt, Steps, directions,
    },
};

pub struct Jps;

impl Solver for Jps {
    fn info(&self) -> Info {
        Info::built_in("jps")
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        common::answers_flat_route(problem, "jps")?;
        Unsupported::unless(problem.rules.moves == Moves::Eight, "jps needs --moves 8")?;
        Unsupported::unless(
            !problem.grid.has_thin_walls(),
            "jps needs walls that are whole cells",
        )
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let grid = &problem.grid;
        // Each cell has a byte of exits, a parent, and four bits of stops, rounded up.
        let bytes_per_cell = 6 + BestCosts::BYTES_PER_NODE;
        let lease = budget.reserve((grid.cell_count() * bytes_per_cell) as u64)?;
        let steps = Steps::new(grid, Moves::Eight);
        Ok(Box::new(PreparedJps {
            problem,
            stops: [0, 1, 2, 3].map(|direction| JumpStops::new(grid, &steps, direction)),
            steps,
            costs: BestCosts::new(grid.cell_count()),
            parents: vec![0; grid.cell_count()],
            open: BinaryHeap::new(),
            heuristic: Heuristic::NONE,
            expanded: 0,
            _lease: lease,
        }))
    }
}

/// The shifts of [`Moves::Eight`], as a constant. Direction 4 + d lies between d and the next one clockwise:
///
/// ```text
/// 7 0 4
/// 3 . 1
/// 6 2 5
/// ```
const SHIFTS: [Shift; 8] = [
    (-1, 0),
    (0, 1),
    (1, 0),
    (0, -1),
    (-1, 1),
    (1, 1),
    (1, -1),
    (-1, -1),
];
const ALL_DIRECTIONS: DirectionSet = 0b1111_1111;
const NO_DIRECTIONS: DirectionSet = 0;

/// The directions in which a walk that arrived at `cell` going straight in `direction` has to turn: toward each side
/// that is open here and was not a step before, both squarely and diagonally forward.
///
/// ```text
/// # . .                    7 6 5 4 3 2 1 0
/// > x .      newly_open    0 0 0 1 0 0 0 1      going right (1), the side on the left (0) is newly open,
///            turns         0 0 0 1 0 0 0 1      so the walk turns up (0) and up-right (4)
/// ```
#[inline]
fn forced_turns(steps: &Steps, cell: Cell, direction: Direction) -> DirectionSet {
    let behind = steps.flat_target(cell, Steps::reverse(direction));
    let newly_open = steps.exits(cell) & !steps.exits(behind);
    let right = (direction + 1) % 4;
    let left = (direction + 3) % 4;
    let right_turns = 1 << right | diagonal_after(direction);
    let left_turns = 1 << left | diagonal_after(left);
    only_if_has(newly_open, right, right_turns) + only_if_has(newly_open, left, left_turns)
}

/// The set of the one diagonal that follows `straight` clockwise.
#[inline]
fn diagonal_after(straight: Direction) -> DirectionSet {
    0b1_0000 << straight
}

/// `turns` if `set` has `direction`, and otherwise nothing. It multiplies by the bit, since an `if` on it would be hard
/// to predict.
#[inline]
fn only_if_has(set: DirectionSet, direction: Direction, turns: DirectionSet) -> DirectionSet {
    (set >> direction & 1) * turns
}

struct PreparedJps<'p> {
    problem: &'p Problem,
    steps: Steps,
    /// The stops for each straight direction.
    stops: [JumpStops; 4],
    /// The best cost from the start to each jump point.
    costs: BestCosts,
    /// The jump point before each one that has a cost. The start is its own parent.
    parents: Vec<Cell>,
    open: BinaryHeap<Reverse<OpenJumpPoint>>,
    heuristic: Heuristic,
    expanded: u64,
    _lease: Lease,
}

/// A jump point that waits to be expanded, packed so that the heap compares two in one instruction pair.
///
/// ```text
/// | estimate: 64 bits | row: 32 | col: 24 | onward: 8 |
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OpenJumpPoint(u128);

impl OpenJumpPoint {
    fn new(estimate: Cost, square: Square, onward: DirectionSet) -> Self {
        Self(
            u128::from(estimate.0) << 64
                | u128::from(square.row) << 32
                | u128::from(square.col) << 8
                | u128::from(onward),
        )
    }

    fn estimate(self) -> Cost {
        Cost((self.0 >> 64) as u64)
    }

    fn square(self) -> Square {
        Square::new((self.0 >> 32) as u32, self.0 as u32 >> 8)
    }

    /// The directions to try from this jump point.
    fn onward(self) -> DirectionSet {
        self.0 as DirectionSet
    }
}

impl PreparedJps<'_> {
    /// Runs the search, and returns the nearest square of the goal.
    fn search(&mut self, query: Query, budget: &Budget) -> Result<Option<Square>, Stop> {
        // No jump may pass over the goal, so its squares are stops for as long as this search lasts.
        let goal = self.problem.goal(query);
        let mut were_stops = Vec::with_capacity(goal.len());
        for &square in goal {
            were_stops.push(
                self.stops
                    .each_mut()
                    .map(|stops| stops.replace(square, true)),
            );
        }
        // No `?` here: the stops must be put back even if the budget runs out.
        let end = self.explore(query.square(), goal, budget);
        for (&square, by_direction) in goal.iter().zip(were_stops) {
            for (stops, was_stop) in self.stops.iter_mut().zip(by_direction) {
                stops.replace(square, was_stop);
            }
        }
        end
    }

    /// A* over the jump points.
    fn explore(
        &mut self,
        start: Square,
        goal: &[Square],
        budget: &Budget,
    ) -> Result<Option<Square>, Stop> {
        let grid = &self.problem.grid;
        self.heuristic = Heuristic::new(Moves::Eight, goal);
        self.expanded = 0;
        self.costs.clear();
        self.open.clear();
        self.reach(start, Cost::ZERO, grid.cell(start), ALL_DIRECTIONS);
        while let Some(Reverse(point)) = self.open.pop() {
            let square = point.square();
            let cell = grid.cell(square);
            let to_go = self.heuristic.cost_from(square);
            let cost = self.costs.of(cell);
            // The point has since been queued again, at a lower cost.
            if cost + to_go != point.estimate() {
                continue;
            }
            // The first test is the cheap one, and holds only within the goal's rectangle.
            if to_go == Cost::ZERO && goal.binary_search(&square).is_ok() {
                return Ok(Some(square));
            }
            self.expanded += 1;
            budget.check_sometimes(self.expanded)?;
            for direction in directions(point.onward() & self.steps.exits(cell)) {
                match direction {
                    0..4 => self.jump(square, direction, cost, cell),
                    _ => self.run_diagonally(square, direction, cost, goal),
                }
            }
        }
        Ok(None)
    }

    /// Steps along a diagonal as far as it is open. From each cell it jumps in the two straight directions that make up
    /// the diagonal.
    fn run_diagonally(
        &mut self,
        mut square: Square,
        direction: Direction,
        mut cost: Cost,
        goal: &[Square],
    ) {
        let parent = self.problem.grid.cell(square);
        let mut cell = parent;
        while self.steps.exits(cell) >> direction & 1 != 0 {
            square = square.shifted(SHIFTS[usize::from(direction)]);
            cell = self.steps.flat_target(cell, direction);
            cost = cost + Cost::DIAGONAL;
            if goal.binary_search(&square).is_ok() {
                self.reach(square, cost, parent, NO_DIRECTIONS);
                return;
            }
            self.jump(square, direction % 4, cost, parent);
            self.jump(square, (direction + 1) % 4, cost, parent);
        }
    }

    /// Goes straight from `from`, which was reached at `cost`, to the next stop, and opens it unless it is a wall.
    #[inline(always)]
    fn jump(&mut self, from: Square, direction: Direction, cost: Cost, parent: Cell) {
        // The remainder changes no straight direction, and avoids the bounds checks.
        let index = usize::from(direction % 4);
        let distance = self.stops[index].distance(from);
        let (down, right) = SHIFTS[index];
        let to = from.shifted((down * distance as i32, right * distance as i32));
        let cell = self.problem.grid.cell(to);
        // A wall has no exits.
        if self.steps.exits(cell) != NO_DIRECTIONS {
            let onward = 1 << direction | forced_turns(&self.steps, cell, direction);
            self.reach(to, cost + Cost::STRAIGHT.times(distance), parent, onward);
        }
    }

    /// Opens `square`, if `cost` is its best so far.
    #[inline]
    fn reach(&mut self, square: Square, cost: Cost, parent: Cell, onward: DirectionSet) {
        let cell = self.problem.grid.cell(square);
        if self.costs.improve(cell, cost) {
            self.parents[cell as usize] = parent;
            let estimate = cost + self.heuristic.cost_from(square);
            self.open
                .push(Reverse(OpenJumpPoint::new(estimate, square, onward)));
        }
    }

    /// The jump points of the route that was found, from the start to `end`.
    fn jump_points_to(&self, end: Square) -> Vec<Square> {
        let grid = &self.problem.grid;
        let mut points = vec![end];
        let mut cell = grid.cell(end);
        while self.parents[cell as usize] != cell {
            cell = self.parents[cell as usize];
            points.push(grid.square(cell));
        }
        points.reverse();
        points
    }

    /// Every cell of the route that was found, from the start to `end`.
    fn route_to(&self, end: Square) -> Vec<Cell> {
        let grid = &self.problem.grid;
        let points = self.jump_points_to(end);
        let mut here = points[0];
        let mut route = vec![grid.cell(here)];
        for point in points {
            // Heading straight for the next jump point goes diagonally first, as the search did.
            while here != point {
                let down = point.row.cmp(&here.row) as i32;
                let right = point.col.cmp(&here.col) as i32;
                here = here.shifted((down, right));
                route.push(grid.cell(here));
            }
        }
        route
    }
}

impl Prepared for PreparedJps<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let end = self.search(query, budget)?;
        let length = end.map(|end| self.costs.of(self.problem.grid.cell(end)).length());
        let route = || end.map(|end| self.route_to(end)).unwrap_or_default();
        Ok(common::answer(self.problem, length, self.expanded, route))
    }

    fn trace(&mut self, query: Query, budget: &Budget) -> Result<Option<Trace>, Stop> {
        let route = match self.search(query, budget)? {
            Some(end) => self.route_to(end),
            None => Vec::new(),
        };
        let tried = self.costs.reached();
        Ok(Some(common::trace(&self.problem.grid, &route, tried)))
    }
}
