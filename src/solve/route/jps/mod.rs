//! Jump point search (Harabor and Grastien), on bit rows.
//!
//! Of all equally short routes it follows only those that go diagonally first. Such a route turns only where it has
//! just passed the corner of a wall:
//!
//! ```text
//!    # # . /          going right, the walk must stop at J:
//!    > > J -          up and up-right could not be reached sooner
//! ```
//!
//! For each straight direction, one bit a cell marks the walls, these stops and the goal, so a jump of up to 56 cells
//! is one load and one bit scan. Diagonal runs are never queued: the straight jumps from them are.

mod stops;

use std::{cmp::Reverse, collections::BinaryHeap};

use self::stops::JumpStops;
use super::{best_costs::BestCosts, common, heuristic::Heuristic};
use crate::{
    grid::{Cell, Cost, Moves, Square, Steps, directions},
    solve::{
        Answer, Budget, Info, Lease, Prepared, Problem, Query, Solver, Stop, Trace, Unsupported,
    },
};

pub struct Jps;

impl Solver for Jps {
    fn info(&self) -> Info {
        Info::built_in("jps")
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        common::answers_route(problem, "jps")?;
        Unsupported::unless(problem.moves == Moves::Eight, "jps needs --moves 8")?;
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
        let _lease =
            budget.reserve((grid.cell_count() * (6 + BestCosts::BYTES_PER_NODE)) as u64)?;
        let steps = Steps::new(grid, Moves::Eight);
        Ok(Box::new(PreparedJps {
            problem,
            lanes: [0, 1, 2, 3].map(|direction| JumpStops::new(grid, &steps, direction)),
            steps,
            costs: BestCosts::new(grid.cell_count()),
            parents: vec![0; grid.cell_count()],
            open: BinaryHeap::new(),
            heuristic: Heuristic::NONE,
            expanded: 0,
            _lease,
        }))
    }
}

/// Directions 0 to 3 are up, right, down and left. Direction 4 + d lies between d and the next one clockwise.
const SHIFTS: [(i32, i32); 8] = [
    (-1, 0),
    (0, 1),
    (1, 0),
    (0, -1),
    (-1, 1),
    (1, 1),
    (1, -1),
    (-1, -1),
];

/// The directions in which a walk that arrived at `cell` going straight in `direction` has to turn.
#[inline]
fn forced_turns(steps: &Steps, cell: Cell, direction: u8) -> u8 {
    let newly_open =
        steps.exits(cell) & !steps.exits(steps.target(cell, Steps::reverse(direction)));
    let (right, left) = ((direction + 1) % 4, (direction + 3) % 4);
    (newly_open >> right & 1) * (1 << right | 16 << direction)
        + (newly_open >> left & 1) * (1 << left | 16 << left)
}

struct PreparedJps<'p> {
    problem: &'p Problem,
    steps: Steps,
    lanes: [JumpStops; 4],
    costs: BestCosts,
    parents: Vec<Cell>,
    open: BinaryHeap<Reverse<OpenJumpPoint>>,
    heuristic: Heuristic,
    expanded: u64,
    _lease: Lease,
}

/// An estimate, a square and the directions to try from it, packed so that entries compare in one instruction pair.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OpenJumpPoint(u128);

impl OpenJumpPoint {
    fn new(estimate: Cost, square: Square, onward: u8) -> Self {
        Self(
            u128::from(estimate.0) << 64
                | u128::from(square.row) << 32
                | u128::from(square.col) << 8
                | u128::from(onward),
        )
    }

    fn unpack(self) -> (Cost, Square, u8) {
        (
            Cost((self.0 >> 64) as u64),
            Square::new((self.0 >> 32) as u32, self.0 as u32 >> 8),
            self.0 as u8,
        )
    }
}

impl PreparedJps<'_> {
    /// The nearest square of the goal.
    fn search(&mut self, query: Query, budget: &Budget) -> Result<Option<Square>, Stop> {
        let goal = self.problem.goal(query);
        let stopped: Vec<_> = goal
            .iter()
            .map(|&at| self.lanes.each_mut().map(|lanes| lanes.replace(at, true)))
            .collect();
        let end = self.explore(query.square(), goal, budget);
        for (&square, stopped) in goal.iter().zip(stopped) {
            (0..4).for_each(|direction| {
                _ = self.lanes[direction].replace(square, stopped[direction])
            });
        }
        end
    }

    fn explore(
        &mut self,
        start: Square,
        goal: &[Square],
        budget: &Budget,
    ) -> Result<Option<Square>, Stop> {
        let grid = &self.problem.grid;
        (self.heuristic, self.expanded) = (Heuristic::new(Moves::Eight, goal), 0);
        self.costs.clear();
        self.open.clear();
        self.reach(start, Cost::ZERO, grid.cell(start), 0xff);
        while let Some(Reverse(entry)) = self.open.pop() {
            let (estimate, square, onward) = entry.unpack();
            let (cell, to_go) = (grid.cell(square), self.heuristic.cost_from(square));
            let cost = self.costs.of(cell);
            if cost + to_go != estimate {
                continue;
            }
            if to_go == Cost::ZERO && goal.binary_search(&square).is_ok() {
                return Ok(Some(square));
            }
            self.expanded += 1;
            budget.check_sometimes(self.expanded)?;
            for direction in directions(onward & self.steps.exits(cell)) {
                match direction {
                    0..4 => self.jump(square, direction, cost, cell),
                    _ => self.run_diagonally(square, direction, cost, goal),
                }
            }
        }
        Ok(None)
    }

    fn run_diagonally(
        &mut self,
        mut square: Square,
        direction: u8,
        mut cost: Cost,
        goal: &[Square],
    ) {
        let parent = self.problem.grid.cell(square);
        let mut cell = parent;
        while self.steps.exits(cell) >> direction & 1 != 0 {
            (square, cell) = (
                square.shifted(SHIFTS[usize::from(direction)]),
                self.steps.target(cell, direction),
            );
            cost = cost + Cost::DIAGONAL;
            if goal.binary_search(&square).is_ok() {
                return self.reach(square, cost, parent, 0);
            }
            self.jump(square, direction % 4, cost, parent);
            self.jump(square, (direction + 1) % 4, cost, parent);
        }
    }

    #[inline(always)]
    fn jump(&mut self, from: Square, direction: u8, cost: Cost, parent: Cell) {
        let distance = self.lanes[usize::from(direction % 4)].distance(from);
        let (down, right) = SHIFTS[usize::from(direction % 4)];
        let to = from.shifted((down * distance as i32, right * distance as i32));
        let cell = self.problem.grid.cell(to);
        // A wall has no exits.
        if self.steps.exits(cell) != 0 {
            let onward = 1 << direction | forced_turns(&self.steps, cell, direction);
            self.reach(to, cost + Cost::STRAIGHT.times(distance), parent, onward);
        }
    }

    #[inline]
    fn reach(&mut self, square: Square, cost: Cost, parent: Cell, onward: u8) {
        let cell = self.problem.grid.cell(square);
        if self.costs.improve(cell, cost) {
            self.parents[cell as usize] = parent;
            self.open.push(Reverse(OpenJumpPoint::new(
                cost + self.heuristic.cost_from(square),
                square,
                onward,
            )));
        }
    }
}

impl Prepared for PreparedJps<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let end = self
            .search(query, budget)?
            .map(|end| self.problem.grid.cell(end));
        Ok(Answer::route(end.map(|end| self.costs.of(end).length())).with_nodes(self.expanded))
    }

    fn trace(&mut self, query: Query, budget: &Budget) -> Result<Option<Trace>, Stop> {
        let grid = &self.problem.grid;
        let end = self.search(query, budget)?;
        let parent = |&square: &Square| {
            Some(grid.square(self.parents[grid.cell(square) as usize])).filter(|&at| at != square)
        };
        let jump_points: Vec<Square> = std::iter::successors(end, parent).collect();
        let mut route = Vec::from_iter(jump_points.last().copied());
        for to in jump_points.into_iter().rev() {
            // Heading straight for the next jump point goes diagonally first.
            while let Some(&at) = route.last().filter(|&&at| at != to) {
                route.push(at.shifted((to.row.cmp(&at.row) as i32, to.col.cmp(&at.col) as i32)));
            }
        }
        Ok(Some(Trace::new(
            route,
            self.costs
                .reached()
                .iter()
                .map(|&cell| grid.square(cell))
                .collect(),
        )))
    }
}
