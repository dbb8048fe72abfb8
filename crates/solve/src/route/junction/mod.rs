//! Prepares a maze once for many queries: peels its dead ends (`forest`) and contracts its corridors (`network`).
//!
//! A route climbs its tree to the core, follows a corridor to a junction, crosses the network, and does the same in
//! reverse. The network is searched from the goal: by A*, or by one flood when all starts share the goal.
//!
//! ```text
//! start --tree-- root --corridor-- gate --network-- gate --corridor-- root --tree-- goal
//! ```
//!
//! Two kinds of route never reach the network: those within one tree, and those along one corridor.

mod forest;
mod network;
mod network_search;

use gridsweep_base::{Budget, Lease, Stop};

use self::{
    forest::Forest,
    network::{Corridor, Gate, JunctionGraph},
    network_search::JunctionSearch,
};
use super::{best_costs::BestCosts, cell_set::CellSet, common, heuristic::Heuristic};
use crate::{
    Answer, Info, Prepared, Problem, Query, QueryExt, Solver, Trace, Unsupported,
    grid::{Cell, Cost, Direction, Grid, Steps},
};

pub struct Junction;

impl Solver for Junction {
    fn info(&self) -> Info {
        Info::built_in("junction")
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        common::answers_flat_route(problem, "junction")
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let grid = &problem.grid;
        // Each cell has a byte of exits, a junction's number, and a bit for being pinned, rounded up.
        let cell_bytes = grid.cell_count() * (6 + Forest::BYTES_PER_CELL);
        let mut lease = budget.reserve(cell_bytes as u64)?;
        let pinned = cells_of_wide_goals(problem);
        let mut steps = Steps::new(grid, problem.rules.moves);
        let forest = Forest::peel(grid, &mut steps, &pinned, budget)?;

        // The size of the network is known only now that the dead ends are gone.
        lease.resize((cell_bytes + network_bytes(grid, &steps, &pinned)) as u64)?;
        let network = JunctionGraph::new(grid, steps, &pinned, budget)?;
        let mut prepared = PreparedJunction {
            problem,
            forest,
            search: JunctionSearch::new(&network),
            network,
            main_goal: problem.main_goal().filter(|_| problem.queries.len() > 1),
            is_flooded: false,
            _lease: lease,
        };
        if problem.queries.len() > 1 && problem.has_one_goal() {
            prepared.flood(problem.queries[0], budget)?;
        }
        Ok(Box::new(prepared))
    }
}

/// The cells of the wide goals: those with several squares. They are made junctions, so that a route meets none inside
/// a tree or a corridor.
fn cells_of_wide_goals(problem: &Problem) -> CellSet {
    let mut cells = CellSet::new(&problem.grid);
    for goal in problem.goals.listed() {
        if goal.squares.len() > 1 {
            for &square in &goal.squares {
                cells.insert(problem.grid.cell(square));
            }
        }
    }
    cells
}

/// The memory that the network and a search of it will take.
fn network_bytes(grid: &Grid, steps: &Steps, pinned: &CellSet) -> usize {
    let mut bytes = 0;
    for cell in 0..grid.cell_count() as Cell {
        if JunctionGraph::is_junction(steps, pinned, cell) {
            let corridors = steps.exits(cell).count_ones() as usize;
            bytes += JunctionGraph::BYTES_PER_JUNCTION
                + BestCosts::BYTES_PER_NODE
                + corridors * size_of::<Corridor>();
        }
    }
    bytes
}

struct PreparedJunction<'p> {
    problem: &'p Problem,
    forest: Forest,
    network: JunctionGraph,
    search: JunctionSearch,
    /// The goal that most queries share, which is worth one flood for them all.
    main_goal: Option<u32>,
    /// Whether `search` holds the cost from every junction to that goal.
    is_flooded: bool,
    _lease: Lease,
}

/// A route in outline, from which its cells can be worked out.
#[derive(Clone, Copy)]
struct RouteOutline {
    cost: Cost,
    crossing: Crossing,
}

/// How a route gets from the start's tree to the goal's.
#[derive(Clone, Copy)]
enum Crossing {
    /// Both ends hang from the same root, and their ways up meet at `turn`.
    WithinTree { turn: Cell },
    /// Both roots are on one corridor.
    AlongCorridor { first_step: Direction },
    /// The route enters the network by this gate of the start's root.
    ThroughNetwork(Gate),
}

impl PreparedJunction<'_> {
    /// Finds the cost from every junction to the goal of `query`.
    fn flood(&mut self, query: Query, budget: &Budget) -> Result<(), Stop> {
        let goal_gates = self.goal_gates(query);
        self.search
            .run(&self.network, &goal_gates, &[], Heuristic::NONE, budget)?;
        self.is_flooded = true;
        Ok(())
    }

    /// The gates of the roots of the goal's cells.
    fn goal_gates(&self, query: Query) -> Vec<Gate> {
        let mut gates = Vec::new();
        for &square in self.problem.goal(query) {
            let root = self.forest.root(self.problem.grid.cell(square));
            gates.extend(self.network.gates(root));
        }
        gates
    }

    /// The goal's cell, if it has just one. Only such a goal can lie inside a tree or a corridor.
    fn lone_goal(&self, query: Query) -> Option<Cell> {
        match self.problem.goal(query) {
            &[square] => Some(self.problem.grid.cell(square)),
            _ => None,
        }
    }

    fn shortest_route(
        &mut self,
        query: Query,
        budget: &Budget,
    ) -> Result<Option<RouteOutline>, Stop> {
        if query.goal != self.main_goal {
            self.is_flooded = false;
        } else if !self.is_flooded {
            self.flood(query, budget)?;
        }
        let start = self.problem.grid.cell(query.square());
        let start_root = self.forest.root(start);
        let mut cost_in_trees = self.forest.cost_to_root(start);
        let mut best = None;

        if let Some(goal) = self.lone_goal(query) {
            let goal_root = self.forest.root(goal);
            if goal_root == start_root {
                if !self.is_flooded {
                    // This query tries no junction, so it must not report those of the last one.
                    self.search.clear();
                }
                return Ok(Some(self.within_tree(start, goal)));
            }
            cost_in_trees = cost_in_trees + self.forest.cost_to_root(goal);
            best = self.along_corridor(start_root, goal_root);
        }

        let start_gates = self.network.gates(start_root);
        if !self.is_flooded {
            let goal_gates = self.goal_gates(query);
            let target = self.problem.grid.square(start_root);
            let heuristic = Heuristic::new(self.problem.rules.moves, &[target]);
            self.search
                .run(&self.network, &goal_gates, &start_gates, heuristic, budget)?;
        }
        for gate in start_gates {
            let beyond = self.search.cost_to_goal(gate.junction);
            if beyond != Cost::UNREACHED {
                keep_cheaper(
                    &mut best,
                    gate.cost + beyond,
                    Crossing::ThroughNetwork(gate),
                );
            }
        }

        if let Some(route) = &mut best {
            route.cost = route.cost + cost_in_trees;
        }
        Ok(best)
    }

    /// The one route between two cells of a tree.
    fn within_tree(&self, start: Cell, goal: Cell) -> RouteOutline {
        let turn = self.forest.common_ancestor(start, goal);
        let above_turn = self.forest.cost_to_root(turn);
        let up = self.forest.cost_to_root(start) - above_turn;
        let down = self.forest.cost_to_root(goal) - above_turn;
        RouteOutline {
            cost: up + down,
            crossing: Crossing::WithinTree { turn },
        }
    }

    /// The shortest route from one root to the other that passes no junction. On a ring there are two to choose from.
    fn along_corridor(&self, start_root: Cell, goal_root: Cell) -> Option<RouteOutline> {
        let mut best = None;
        for first_step in self.network.directions(start_root) {
            let mut corridor = self.network.walk(start_root, first_step);
            if let Some(end) = corridor.find(|here| here.cell == goal_root) {
                keep_cheaper(&mut best, end.cost, Crossing::AlongCorridor { first_step });
            }
        }
        best
    }

    /// Every cell of the route that was just found for `query`.
    fn route_cells(&self, query: Query, crossing: Crossing) -> Vec<Cell> {
        let grid = &self.problem.grid;
        let start = grid.cell(query.square());
        // Any cell of a wide goal will do here: it is a junction, so there is no tree to come down.
        let goal = grid.cell(self.problem.goal(query)[0]);
        let (start_top, goal_top) = match crossing {
            Crossing::WithinTree { turn } => (turn, turn),
            _ => (self.forest.root(start), self.forest.root(goal)),
        };

        let mut route = self.forest.climb(start, start_top);
        route.push(start_top);
        match crossing {
            Crossing::WithinTree { .. } => {}
            Crossing::AlongCorridor { first_step } => {
                for here in self.network.walk(start_top, first_step) {
                    route.push(here.cell);
                    if here.cell == goal_top {
                        break;
                    }
                }
            }
            Crossing::ThroughNetwork(gate) => {
                if let Some(first_step) = gate.first_step {
                    let corridor = self.network.walk(start_top, first_step);
                    route.extend(corridor.map(|here| here.cell));
                }
                route.extend(
                    self.search
                        .cells_to_goal(&self.network, gate.junction, goal_top),
                );
            }
        }
        route.extend(self.forest.climb(goal, goal_top).into_iter().rev());
        route
    }
}

/// Replaces `best` if this route is cheaper. Of routes that cost the same, the first is kept.
fn keep_cheaper(best: &mut Option<RouteOutline>, cost: Cost, crossing: Crossing) {
    if best.is_none_or(|best| cost < best.cost) {
        *best = Some(RouteOutline { cost, crossing });
    }
}

impl Prepared for PreparedJunction<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let route = self.shortest_route(query, budget)?;
        let length = route.map(|route| route.cost.length());
        let mut nodes = self.search.reached().len();
        if self.is_flooded {
            // The queries that share a flood share its nodes.
            nodes = nodes.div_ceil(self.problem.queries.len());
        }
        let cells = || {
            route
                .map(|outline| self.route_cells(query, outline.crossing))
                .unwrap_or_default()
        };
        Ok(common::answer(self.problem, length, nodes as u64, cells))
    }

    fn trace(&mut self, query: Query, budget: &Budget) -> Result<Option<Trace>, Stop> {
        let route = match self.shortest_route(query, budget)? {
            Some(outline) => self.route_cells(query, outline.crossing),
            None => Vec::new(),
        };
        let reached = self.search.reached().iter();
        let tried: Vec<Cell> = reached
            .map(|&junction| self.network.cell(junction))
            .collect();
        Ok(Some(common::trace(&self.problem.grid, &route, &tried)))
    }
}
