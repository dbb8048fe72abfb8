//! Breadth-first search, from the goal outward, so that one flood serves every start that shares the goal. It ends
//! when the last of them is reached.
//!
//! The shortest routes from a cell are the sum of those from its neighbours one step nearer. Only two rings of these
//! counts are alive at a time.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::common;
use crate::{
    grid::{Cell, Steps},
    solve::{
        Answer, Budget, Count, Info, Lease, Prepared, Problem, Query, Question, Solver, Stop,
        Trace, Unsupported,
    },
};

pub struct Bfs;

impl Solver for Bfs {
    fn info(&self) -> Info {
        Info::built_in("bfs")
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        Unsupported::unless(
            !problem.question.counts_walks(),
            "bfs answers only route and shortest-routes",
        )?;
        let costs_differ =
            problem.question == Question::Route && problem.moves.has_long_diagonals();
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
        let lease = budget.reserve((grid.cell_count() * 5 + grid.open_count() * 4) as u64)?;
        let mut starts: FxHashMap<_, Vec<Cell>> = FxHashMap::default();
        problem.queries.iter().for_each(|query| {
            starts
                .entry(query.goal)
                .or_default()
                .push(grid.cell(query.square()))
        });
        let mut flood = PreparedBfs {
            problem,
            steps: Steps::new(grid, problem.moves),
            starts,
            flooded_for: None,
            levels: vec![UNREACHED; grid.cell_count()],
            queue: Vec::new(),
            routes: FxHashMap::default(),
            _lease: lease,
            counts_lease: budget.reserve(0)?,
        };
        if let Some(&query) = problem.queries.first().filter(|_| problem.has_one_goal()) {
            flood.flood(query, budget)?;
        }
        Ok(Box::new(flood))
    }
}

/// Zero, so that a new table costs nothing until it is touched.
const UNREACHED: u32 = 0;

struct PreparedBfs<'p> {
    problem: &'p Problem,
    steps: Steps,
    /// The starts of each goal.
    starts: FxHashMap<Option<u32>, Vec<Cell>>,
    flooded_for: Option<u32>,
    /// One more than each cell's distance from the goal.
    levels: Vec<u32>,
    /// Every cell reached, ring by ring.
    queue: Vec<Cell>,
    /// The shortest routes from each start.
    routes: FxHashMap<Cell, BigUint>,
    _lease: Lease,
    counts_lease: Lease,
}

impl PreparedBfs<'_> {
    fn flood(&mut self, query: Query, budget: &Budget) -> Result<(), Stop> {
        if self.flooded_for == query.goal {
            return Ok(());
        }
        self.flooded_for = None;
        self.queue
            .drain(..)
            .for_each(|cell| self.levels[cell as usize] = UNREACHED);
        self.queue.extend(
            self.problem
                .goal(query)
                .iter()
                .map(|&square| self.problem.grid.cell(square)),
        );
        self.queue
            .iter()
            .for_each(|&cell| self.levels[cell as usize] = 1);
        let mut next = 0;
        for &start in &self.starts[&query.goal] {
            while self.levels[start as usize] == UNREACHED
                && let Some(&cell) = self.queue.get(next)
            {
                next += 1;
                budget.check_sometimes(next as u64)?;
                let level = self.levels[cell as usize] + 1;
                for neighbour in self.steps.neighbours(cell) {
                    if self.levels[neighbour as usize] == UNREACHED {
                        self.levels[neighbour as usize] = level;
                        self.queue.push(neighbour);
                    }
                }
            }
        }
        if self.problem.question == Question::ShortestRoutes {
            self.count_routes(query, budget)?;
        }
        self.flooded_for = query.goal;
        Ok(())
    }

    fn count_routes(&mut self, query: Query, budget: &Budget) -> Result<(), Stop> {
        let mut routes: FxHashMap<_, _> = self.starts[&query.goal]
            .iter()
            .map(|&start| (start, BigUint::ZERO))
            .collect();
        let (mut inner, mut outer) = (FxHashMap::<Cell, BigUint>::default(), FxHashMap::default());
        let (mut counted, mut kept_bytes) = (0, 0);
        for level in self
            .queue
            .chunk_by(|&a, &b| self.levels[a as usize] == self.levels[b as usize])
        {
            for &cell in level {
                counted += 1;
                budget.check_sometimes(counted)?;
                let nearer = self
                    .steps
                    .neighbours(cell)
                    .filter_map(|neighbour| inner.get(&neighbour));
                let count: BigUint = if inner.is_empty() {
                    1u8.into()
                } else {
                    nearer.sum()
                };
                if let Some(of_start) = routes.get_mut(&cell) {
                    of_start.clone_from(&count);
                    kept_bytes += size_of::<(Cell, BigUint)>() + count.bits() as usize / 8;
                }
                outer.insert(cell, count);
            }
            self.counts_lease.cover(kept_bytes)?;
            std::mem::swap(&mut inner, &mut outer);
            outer.clear();
        }
        self.routes = routes;
        Ok(())
    }
}

impl Prepared for PreparedBfs<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        self.flood(query, budget)?;
        let start = self.problem.grid.cell(query.square());
        let mut answer = Answer::route(self.levels[start as usize].checked_sub(1).map(f64::from));
        if let Some(routes) = self.routes.get(&start) {
            answer.count = Count(routes.clone());
        }
        Ok(answer.with_nodes(self.queue.len().div_ceil(self.starts[&query.goal].len()) as u64))
    }

    fn trace(&mut self, query: Query, budget: &Budget) -> Result<Option<Trace>, Stop> {
        self.flood(query, budget)?;
        let level = |cell: Cell| self.levels[cell as usize];
        let start =
            Some(self.problem.grid.cell(query.square())).filter(|&start| level(start) != UNREACHED);
        let nearer = |&cell: &Cell| {
            self.steps
                .neighbours(cell)
                .find(|&next| level(cell) > 1 && level(next) == level(cell) - 1)
        };
        Ok(common::trace(
            &self.problem.grid,
            std::iter::successors(start, nearer),
            self.queue.iter().copied(),
        ))
    }
}
