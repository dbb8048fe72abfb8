//! The search itself. Costs are floats, which are exact for whole numbers. No parents are stored: the route is read
//! back from the costs.

use std::sync::Arc;

use gridsweep_base::{Budget, Lease, Stop};
use rustc_hash::FxHashSet;

use super::{
    queue::{Queue, QueuedCell},
    table::CostTable,
};
use crate::{
    Problem,
    grid::{Cell, CellCosts, Cost, CostRuleExt, MovesExt, Steps, Terrain, directions},
};

/// A cell has its cost and its exits. The tenth byte covers the goal's bits and the queue.
const BYTES_PER_CELL: usize = 10;
const ROWS_PER_BAND: u32 = 256;
const CELLS_PER_CHECK: u64 = 1 << 16;

/// Whether a cell may be expanded again when a cheaper way to it is found.
#[derive(Clone, Copy, PartialEq)]
pub enum Reopening {
    /// With an estimate that is never too high, the route is the shortest.
    Allowed,
    Never,
}

/// Whether a search follows moves, or goes against them. A move and its reverse can differ in cost.
#[derive(Clone, Copy, PartialEq)]
pub enum SearchDirection {
    Forward,
    Backward,
}

/// The shape of a search. A wide one goes a band of rows at a time, which would lead a narrow one astray.
#[derive(Clone, Copy, PartialEq)]
pub enum Spread {
    Wide,
    Narrow,
}

pub struct CostSearch<'p> {
    pub problem: &'p Problem,
    terrain: Arc<Terrain>,
    steps: Steps,
    /// The length of a move in each direction.
    lengths: [f64; 8],
    /// The shares that a step of the search pays of the cell that it leaves, and of the cell that it enters.
    shares: [f64; 2],
    /// The number of directions, if every move goes to an adjacent cell and crosses no seam. Otherwise 0.
    short_steps: usize,
    reopening: Reopening,
    pub costs: CostTable,
    open: Queue,

    pub expanded: u64,
    _lease: Lease,
}

impl<'p> CostSearch<'p> {
    pub fn new(problem: &'p Problem, reopening: Reopening, budget: &Budget) -> Result<Self, Stop> {
        let grid = &problem.grid;
        let bytes =
            grid.cell_count() * BYTES_PER_CELL + Steps::bytes_of_lists(grid, problem.rules.moves);
        let lease = budget.reserve(bytes as u64)?;
        let steps = Steps::new(grid, problem.rules.moves);
        let diagonal = match problem.terrain() {
            _ if !problem.has_long_diagonals() => 1.0,
            Some(_) => std::f64::consts::SQRT_2,
            // Sums of this are exact, and the same as those of the solvers that work in fixed point.
            None => Cost::DIAGONAL.length(),
        };
        let lengths = std::array::from_fn(|direction| match steps.cost(direction as u8) {
            Cost::DIAGONAL => diagonal,
            _ => 1.0,
        });
        let terrain = match problem.terrain() {
            Some(terrain) => terrain.clone(),
            None => Arc::new(Terrain::all_ones(grid.cell_count())),
        };
        Ok(Self {
            problem,
            open: match reopening {
                Reopening::Allowed => Queue::with_buckets(terrain.typical),
                Reopening::Never => Queue::exact(),
            },
            terrain,
            short_steps: if problem.rules.moves.leaps() || steps.wraps() {
                0
            } else {
                problem.rules.moves.shifts().len()
            },
            steps,
            lengths,
            shares: problem.rules.cost_rule.unwrap_or_default().shares(),
            reopening,
            costs: CostTable::new(grid.cell_count()),
            expanded: 0,
            _lease: lease,
        })
    }

    /// Forgets the last search, and begins one from `sources`.
    pub fn restart(
        &mut self,
        sources: impl IntoIterator<Item = Cell>,
        way: SearchDirection,
        spread: Spread,
    ) {
        self.costs.clear();
        self.open.restart(match spread {
            Spread::Wide => ROWS_PER_BAND * self.problem.grid.stride(),
            Spread::Narrow => Cell::MAX,
        });
        self.expanded = 0;
        self.shares = self.problem.rules.cost_rule.unwrap_or_default().shares();
        if way == SearchDirection::Backward {
            self.shares.reverse();
        }
        for cell in sources {
            self.costs.improve(cell, 0.0);
            self.open.push(0.0, QueuedCell { cost: 0.0, cell });
        }
    }

    /// Finds the cost of every cell that can be reached.
    pub fn flood(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.run(|_| 0.0, |_| false, budget).map(drop)
    }

    /// Searches until it has the nearest target, and returns that. `rest` estimates the cost from a cell to a target.
    pub fn run(
        &mut self,
        rest: impl Fn(Cell) -> f64,
        is_target: impl Fn(Cell) -> bool,
        budget: &Budget,
    ) -> Result<Option<Cell>, Stop> {
        match &self.terrain.clone().costs {
            CellCosts::Bytes(costs) => self.run_on(costs, rest, is_target, budget),
            CellCosts::Singles(costs) => self.run_on(costs, rest, is_target, budget),
            CellCosts::Doubles(costs) => self.run_on(costs, rest, is_target, budget),
        }
    }

    fn run_on<C: Copy + Into<f64>>(
        &mut self,
        cell_costs: &[C],
        rest: impl Fn(Cell) -> f64,
        is_target: impl Fn(Cell) -> bool,
        budget: &Budget,
    ) -> Result<Option<Cell>, Stop> {
        let mut nearest = None;
        let mut best_cost = f64::INFINITY;
        let mut batch = Vec::new();
        let mut next_check = CELLS_PER_CHECK;
        while self.open.take(best_cost, &mut batch) {
            for open in &batch {
                self.costs
                    .prefetch_around(open.cell, self.problem.grid.stride());
            }
            // Stale entries are dropped: their cells have since been queued again, at a lower cost.
            batch.retain(|open| open.cost == self.costs.of(open.cell));
            for open in &batch {
                if is_target(open.cell) && open.cost < best_cost {
                    nearest = Some(open.cell);
                    best_cost = open.cost;
                }
            }
            match (self.reopening, nearest) {
                (Reopening::Never, Some(_)) => break,
                (Reopening::Never, None) => {
                    batch.iter().for_each(|open| self.costs.close(open.cell))
                }
                // The rest of the target's bucket may still lead to a shorter route.
                (Reopening::Allowed, Some(_)) => {
                    batch.retain(|open| open.cost + rest(open.cell) < best_cost)
                }
                (Reopening::Allowed, None) => {}
            }
            self.expanded += batch.len() as u64;
            if self.expanded >= next_check {
                next_check = self.expanded + CELLS_PER_CHECK;
                budget.check()?;
            }
            match self.short_steps {
                4 => self.expand_steps::<4, C>(&batch, cell_costs, &rest),
                8 => self.expand_steps::<8, C>(&batch, cell_costs, &rest),
                _ => self.expand(&batch, &rest),
            }
        }
        Ok(nearest)
    }

    /// Opens each neighbour to which the way through a cell of `batch` is the cheapest so far.
    fn expand(&mut self, batch: &[QueuedCell], rest: &impl Fn(Cell) -> f64) {
        for here in batch {
            for (cell, length) in moves_from(self.problem, &self.steps, &self.lengths, here.cell) {
                let cost = here.cost
                    + length
                        * step_cost(
                            self.shares,
                            self.terrain.cost(here.cell),
                            self.terrain.cost(cell),
                        );
                if self.costs.improve(cell, cost) {
                    self.open.push(cost + rest(cell), QueuedCell { cost, cell });
                }
            }
        }
    }

    /// [`CostSearch::expand`] for short steps, which at worst land on the ring of wall.
    ///
    /// The cells of a batch lie all over the grid, and which neighbours improve is hard to predict. So a chunk of them is
    /// tried without a branch or a store, which lets the processor wait for many cache misses at once.
    #[inline(always)]
    fn expand_steps<const STEPS: usize, C: Copy + Into<f64>>(
        &mut self,
        batch: &[QueuedCell],
        cell_costs: &[C],
        rest: &impl Fn(Cell) -> f64,
    ) {
        let (shares, lengths) = (self.shares, self.lengths);
        let offsets: [Cell; STEPS] =
            std::array::from_fn(|direction| self.steps.flat_target(0, direction as u8));
        let step = |here: &QueuedCell, direction: usize| {
            let cell = here.cell.wrapping_add(offsets[direction]);
            let straight = step_cost(
                shares,
                cell_costs[here.cell as usize].into(),
                cell_costs[cell as usize].into(),
            );
            let cost = here.cost
                + if STEPS == 4 {
                    straight
                } else {
                    lengths[direction] * straight
                };
            QueuedCell { cost, cell }
        };
        for chunk in batch.chunks(u64::BITS as usize / STEPS) {
            // A bit for each step from each cell of the chunk.
            let mut improving = 0u64;
            for here in chunk.iter().rev() {
                let mut of_cell = 0;
                for direction in 0..STEPS {
                    let next = step(here, direction);
                    of_cell |=
                        u8::from(self.costs.is_improved_by(next.cell, next.cost)) << direction;
                }
                improving = improving << STEPS | u64::from(of_cell & self.steps.exits(here.cell));
            }
            while improving != 0 {
                let bit = improving.trailing_zeros() as usize;
                improving &= improving - 1;
                let next = step(&chunk[bit / STEPS], bit % STEPS);
                if self.costs.improve(next.cell, next.cost) {
                    self.open.push(next.cost + rest(next.cell), next);
                }
            }
        }
    }

    /// The cells from `end` back to a source. Among cells that cost 0 this can go astray, so it is a depth-first search.
    pub fn way_back(&self, end: Cell, is_source: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let mut way = vec![end];
        let mut seen = FxHashSet::from_iter([end]);
        while let Some(&cell) = way.last()
            && !is_source(cell)
        {
            match self.predecessors(cell).find(|&before| seen.insert(before)) {
                Some(before) => way.push(before),
                None => way.truncate(way.len() - 1),
            }
        }
        way
    }

    /// The neighbours through which `cell` has its cost.
    fn predecessors(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        moves_from(self.problem, &self.steps, &self.lengths, cell).filter_map(
            move |(before, length)| {
                let cost = self.costs.of(before)
                    + length
                        * step_cost(
                            self.shares,
                            self.terrain.cost(before),
                            self.terrain.cost(cell),
                        );
                let fits = match self.reopening {
                    // A neighbour's cost may have dropped by a rounding error after it was last expanded.
                    Reopening::Allowed => cost <= self.costs.of(cell),
                    Reopening::Never => cost == self.costs.of(cell),
                };
                fits.then_some(before)
            },
        )
    }
}

/// The neighbours of `cell`, each with the length of the move to it. On a graph that is the weight of the edge.
fn moves_from(
    problem: &Problem,
    steps: &Steps,
    lengths: &[f64; 8],
    cell: Cell,
) -> impl Iterator<Item = (Cell, f64)> {
    let by_direction = directions(steps.exits(cell)).map(move |direction| {
        (
            steps.target(cell, direction),
            lengths[usize::from(direction)],
        )
    });
    let listed = steps.listed(cell).iter().map(move |&next| {
        let [from, to] = [cell, next].map(|cell| problem.grid.square(cell));
        (next, problem.weight(from, to).unwrap_or(1.0))
    });
    by_direction.chain(listed)
}

/// The cost of a straight step between cells of these costs.
#[inline(always)]
fn step_cost(shares: [f64; 2], left: f64, entered: f64) -> f64 {
    shares[0] * left + shares[1] * entered
}
