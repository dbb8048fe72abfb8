//! Breadth-first search, from the goal outward, so that one flood fill serves every start that shares the goal. It ends
//! when the last of them is reached.
//!
//! The cells at one distance from the goal form a level, and a shortest route goes down one level with each step. So
//! the shortest routes from a cell are the sum of those from its neighbours one level down, and only two levels of
//! these counts are alive at a time.

use gridsweep_base::{Budget, Count, CountExt, Lease, Stop};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::common;
use crate::{
    Answer, Info, Prepared, Problem, Query, QueryExt, Question, QuestionExt, Solver, Trace,
    Unsupported, UnsupportedExt, Value, ValueExt,
    grid::{Cell, MovesExt, Steps, directions},
};

pub struct Bfs;

impl Solver for Bfs {
    fn info(&self) -> Info {
        Info::built_in("bfs")
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        Unsupported::unless(
            !problem.rules.question.counts_walks(),
            "bfs answers only route and shortest-routes",
        )?;
        let costs_differ =
            problem.rules.question == Question::Route && problem.rules.moves.has_long_diagonals();
        Unsupported::unless(
            !costs_differ,
            "bfs needs moves of equal cost, and a diagonal costs √2",
        )
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let grid = &problem.grid;
        // A cell has a byte of exits and a level. An open one may also be in the queue.
        let lease = budget.reserve(
            (grid.cell_count() * 5
                + grid.open_count() * 4
                + Steps::bytes_of_lists(grid, problem.rules.moves)) as u64,
        )?;
        let mut starts: FxHashMap<_, Vec<Cell>> = FxHashMap::default();
        for query in &problem.queries {
            let start = grid.cell(query.square());
            starts.entry(query.goal).or_default().push(start);
        }
        let mut prepared = PreparedBfs {
            problem,
            steps: Steps::new(grid, problem.rules.moves),
            starts,
            flooded_for: None,
            levels: vec![UNREACHED; grid.cell_count()],
            queue: Vec::new(),
            route_counts: FxHashMap::default(),
            _lease: lease,
            counts_lease: budget.reserve(0)?,
        };
        // A flood that serves every query is shared work, and is timed as such.
        if problem.has_one_goal()
            && let Some(&query) = problem.queries.first()
        {
            prepared.ensure_flooded(query, budget)?;
        }
        Ok(Box::new(prepared))
    }
}

/// The level of a cell that the flood has not reached. Zero, so that a new table costs nothing until it is touched.
const UNREACHED: u32 = 0;
const GOAL_LEVEL: u32 = 1;

struct PreparedBfs<'p> {
    problem: &'p Problem,
    steps: Steps,
    /// The starts of each goal, by [`Query::goal`].
    starts: FxHashMap<Option<u32>, Vec<Cell>>,
    /// The goal whose finished flood the fields below hold.
    flooded_for: Option<u32>,
    /// One more than each cell's distance from the goal.
    levels: Vec<u32>,
    /// Every cell reached, level by level.
    queue: Vec<Cell>,
    /// The number of shortest routes from each start, if that is the question.
    route_counts: FxHashMap<Cell, BigUint>,
    _lease: Lease,
    counts_lease: Lease,
}

/// The starts that share the goal of `query`. Where they are not known, a wall stands in, so that the flood covers all.
fn starts_of(starts: &FxHashMap<Option<u32>, Vec<Cell>>, query: Query) -> &[Cell] {
    const WALL: Cell = 0;
    starts.get(&query.goal).map_or(&[WALL], Vec::as_slice)
}

impl PreparedBfs<'_> {
    /// Fills the tables for the goal of `query`, unless they already hold it.
    fn ensure_flooded(&mut self, query: Query, budget: &Budget) -> Result<(), Stop> {
        if self.flooded_for == query.goal {
            return Ok(());
        }
        // If the budget runs out half way, the tables are not valid for any goal.
        self.flooded_for = None;
        if self.steps.wraps() || !self.problem.rules.moves.has_directions() {
            self.flood::<false>(query, budget)?;
        } else {
            self.flood::<true>(query, budget)?;
        }
        if self.problem.rules.question == Question::ShortestRoutes {
            self.count_routes(query, budget)?;
        }
        self.flooded_for = query.goal;
        Ok(())
    }

    /// Spreads from the goal until all of its starts have a level, or no cell is left to reach.
    fn flood<const IS_FLAT: bool>(&mut self, query: Query, budget: &Budget) -> Result<(), Stop> {
        for &cell in &self.queue {
            self.levels[cell as usize] = UNREACHED;
        }
        self.queue.clear();
        for &square in self.problem.goal(query) {
            let cell = self.problem.grid.cell(square);
            self.levels[cell as usize] = GOAL_LEVEL;
            self.queue.push(cell);
        }
        let mut expanded = 0;
        for &start in starts_of(&self.starts, query) {
            while self.levels[start as usize] == UNREACHED
                && let Some(&cell) = self.queue.get(expanded)
            {
                expanded += 1;
                budget.check_sometimes(expanded as u64)?;
                let next_level = self.levels[cell as usize] + 1;
                let mut reach = |neighbour: Cell| {
                    if self.levels[neighbour as usize] == UNREACHED {
                        self.levels[neighbour as usize] = next_level;
                        self.queue.push(neighbour);
                    }
                };
                if IS_FLAT {
                    for direction in directions(self.steps.exits(cell)) {
                        reach(self.steps.flat_target(cell, direction));
                    }
                } else {
                    self.steps.neighbours(cell).for_each(reach);
                }
            }
        }
        Ok(())
    }

    /// Counts the shortest routes from every cell of the flood, and keeps the counts of the starts.
    fn count_routes(&mut self, query: Query, budget: &Budget) -> Result<(), Stop> {
        let starts = starts_of(&self.starts, query);
        let mut route_counts: FxHashMap<Cell, BigUint> =
            starts.iter().map(|&start| (start, BigUint::ZERO)).collect();
        let mut level_below: FxHashMap<Cell, BigUint> = FxHashMap::default();
        let mut this_level = FxHashMap::default();
        let mut counted = 0;
        let mut kept_bytes = 0;
        let same_level = |&a: &Cell, &b: &Cell| self.levels[a as usize] == self.levels[b as usize];
        for cells in self.queue.chunk_by(same_level) {
            for &cell in cells {
                counted += 1;
                budget.check_sometimes(counted)?;
                let count: BigUint = if level_below.is_empty() {
                    // A cell of the goal has the one route of no moves.
                    1u8.into()
                } else {
                    let neighbours = self.steps.neighbours(cell);
                    neighbours
                        .filter_map(|neighbour| level_below.get(&neighbour))
                        .sum()
                };
                if let Some(kept) = route_counts.get_mut(&cell) {
                    kept.clone_from(&count);
                    kept_bytes += size_of::<(Cell, BigUint)>() + count.bits() as usize / 8;
                }
                this_level.insert(cell, count);
            }
            self.counts_lease.cover(kept_bytes)?;
            std::mem::swap(&mut level_below, &mut this_level);
            this_level.clear();
        }
        self.route_counts = route_counts;
        Ok(())
    }

    /// The moves from `cell` to the goal, if the flood reached it.
    fn distance(&self, cell: Cell) -> Option<u32> {
        match self.levels[cell as usize] {
            UNREACHED => None,
            level => Some(level - GOAL_LEVEL),
        }
    }

    /// A shortest route from `start` to the goal, or no cells if there is none.
    fn route_from(&self, start: Cell) -> Vec<Cell> {
        let Some(length) = self.distance(start) else {
            return Vec::new();
        };
        let mut route = vec![start];
        let mut cell = start;
        for distance in (0..length).rev() {
            cell = self
                .steps
                .neighbours(cell)
                .find(|&neighbour| self.distance(neighbour) == Some(distance))
                .expect("each level came from a neighbour");
            route.push(cell);
        }
        route
    }
}

impl Prepared for PreparedBfs<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        self.ensure_flooded(query, budget)?;
        let start = self.problem.grid.cell(query.square());
        let length = self.distance(start).map(f64::from);
        // The starts that share a flood share its nodes.
        let nodes = self
            .queue
            .len()
            .div_ceil(starts_of(&self.starts, query).len());
        let mut answer = common::answer(self.problem, length, nodes as u64, || {
            self.route_from(start)
        });
        if let Some(count) = self.route_counts.get(&start) {
            answer.value = Value::new(
                self.problem.rules.question,
                Count::from_big(count.clone()),
                length,
            );
        }
        Ok(answer)
    }

    fn trace(&mut self, query: Query, budget: &Budget) -> Result<Option<Trace>, Stop> {
        self.ensure_flooded(query, budget)?;
        let grid = &self.problem.grid;
        let route = self.route_from(grid.cell(query.square()));
        Ok(Some(common::trace(grid, &route, &self.queue)))
    }
}
