//! Prepares a maze once for many queries: peels its dead ends (`forest`) and contracts its corridors (`network`).
//!
//! A route climbs its tree to the core, follows a corridor to a junction, crosses the network, and does the same in
//! reverse. The network is searched from the goal: by A*, or by one flood when all starts share the goal.

mod forest;
mod network;

use std::{cmp::Reverse, collections::BinaryHeap};

use self::{
    forest::Forest,
    network::{Corridor, Network},
};
use super::{best_costs::BestCosts, cell_set::CellSet, common, heuristic::Heuristic};
use crate::{
    grid::{Cell, Cost, Steps},
    solve::{
        Answer, Budget, Info, Lease, Prepared, Problem, Query, Solver, Stop, Trace, Unsupported,
    },
};

pub struct Junction;

impl Solver for Junction {
    fn info(&self) -> Info {
        Info::built_in("junction")
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        common::answers_route(problem, "junction")
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let grid = &problem.grid;
        let mut bytes = grid.cell_count() * (6 + Forest::BYTES_PER_CELL);
        let mut lease = budget.reserve(bytes as u64)?;
        // The squares of a wide goal become junctions, so that a route meets none inside a tree or a corridor.
        let mut pinned = CellSet::new(grid);
        for &square in problem
            .goals
            .iter()
            .filter(|goal| goal.squares.len() > 1)
            .flat_map(|goal| &goal.squares)
        {
            pinned.insert(grid.cell(square));
        }
        let mut steps = Steps::new(grid, problem.moves);
        let forest = Forest::peel(grid, &mut steps, &pinned, budget)?;
        for cell in (0..grid.cell_count() as Cell)
            .filter(|&cell| Network::is_junction(&steps, &pinned, cell))
        {
            let corridors = steps.exits(cell).count_ones() as usize;
            bytes += Network::BYTES_PER_JUNCTION
                + BestCosts::BYTES_PER_NODE
                + corridors * size_of::<Corridor>();
        }
        lease.resize(bytes as u64)?;
        let network = Network::new(grid, steps, &pinned, budget)?;
        let costs = BestCosts::new(network.junctions.len());
        let mut search = PreparedJunction {
            problem,
            forest,
            network,
            costs,
            open: BinaryHeap::new(),
            flooded: false,
            _lease: lease,
        };
        if problem.queries.len() > 1 && problem.has_one_goal() {
            search.cross(problem.queries[0], &[], Heuristic::NONE, budget)?;
            search.flooded = true;
        }
        Ok(Box::new(search))
    }
}

struct PreparedJunction<'p> {
    problem: &'p Problem,
    forest: Forest,
    network: Network,
    /// From each junction to where the goal meets the core.
    costs: BestCosts,
    open: BinaryHeap<Reverse<(Cost, u32)>>,
    flooded: bool,
    _lease: Lease,
}

/// How a route gets from one root to the other.
enum Crossing {
    /// Both ends hang from the same root, and their ways meet at this cell.
    WithinTree(Cell),
    /// Both roots are on one corridor.
    Along(u8),
    /// By this corridor to the network, or from a root that is a junction itself.
    Network(Option<Corridor>),
}

impl PreparedJunction<'_> {
    /// The nearest junctions of a cell of the core, with the cost to each.
    fn gates(&self, cell: Cell) -> Vec<(u32, Cost, Option<Corridor>)> {
        match self.network.number(cell) {
            Some(junction) => vec![(junction, Cost::ZERO, None)],
            None => self
                .network
                .ways_out(cell)
                .map(|corridor| (corridor.to, corridor.cost, Some(corridor)))
                .collect(),
        }
    }

    fn goal_cells(&self, query: Query) -> impl Iterator<Item = Cell> + use<'_> {
        self.problem
            .goal(query)
            .iter()
            .map(|&square| self.problem.grid.cell(square))
    }

    /// Searches the network from the goal until the best way to one of `gates` is certain.
    fn cross(
        &mut self,
        query: Query,
        gates: &[(u32, Cost, Option<Corridor>)],
        heuristic: Heuristic,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let seeds: Vec<_> = self
            .goal_cells(query)
            .flat_map(|cell| self.gates(self.forest.root(cell).0))
            .collect();
        let Self {
            network,
            costs,
            open,
            ..
        } = self;
        let to_go = |junction: u32| heuristic.cost_from(network.junctions[junction as usize].1);
        costs.clear();
        open.clear();
        let seeds = seeds
            .into_iter()
            .filter(|&(junction, cost, _)| costs.improve(junction, cost));
        open.extend(seeds.map(|(junction, cost, _)| Reverse((cost + to_go(junction), junction))));
        let (mut best, mut expanded) = (Cost::UNREACHED, 0);
        while let Some(Reverse((estimate, junction))) = open.pop().filter(|entry| entry.0.0 < best)
        {
            let cost = costs.of(junction);
            if cost + to_go(junction) != estimate {
                continue;
            }
            expanded += 1;
            budget.check_sometimes(expanded)?;
            best = gates
                .iter()
                .filter(|gate| gate.0 == junction)
                .fold(best, |best, gate| best.min(cost + gate.1));
            for corridor in network.corridors(junction) {
                if costs.improve(corridor.to, cost + corridor.cost) {
                    open.push(Reverse((
                        cost + corridor.cost + to_go(corridor.to),
                        corridor.to,
                    )));
                }
            }
        }
        Ok(())
    }

    fn search(&mut self, query: Query, budget: &Budget) -> Result<Option<(Cost, Crossing)>, Stop> {
        let start = self.problem.grid.cell(query.square());
        let (root, to_root) = self.forest.root(start);
        let only_goal = self
            .goal_cells(query)
            .next()
            .filter(|_| self.problem.goal(query).len() == 1);
        let (goal_root, from_root) = only_goal.map(|goal| self.forest.root(goal)).unzip();
        let from_root = from_root.unwrap_or(Cost::ZERO);
        if let Some(goal) = only_goal.filter(|_| goal_root == Some(root)) {
            let common_ancestor = self.forest.common_ancestor(start, goal);
            if !self.flooded {
                self.costs.clear();
            }
            let cost = Cost((to_root + from_root).0 - 2 * self.forest.root(common_ancestor).1.0);
            return Ok(Some((cost, Crossing::WithinTree(common_ancestor))));
        }
        let gates = self.gates(root);
        if !self.flooded {
            self.cross(
                query,
                &gates,
                Heuristic::new(self.problem.moves, &[self.problem.grid.square(root)]),
                budget,
            )?;
        }
        let reached = gates
            .into_iter()
            .filter(|gate| self.costs.of(gate.0) != Cost::UNREACHED);
        let across = reached.map(|(junction, cost, corridor)| {
            (cost + self.costs.of(junction), Crossing::Network(corridor))
        });
        let along = self.network.directions(root).filter_map(|direction| {
            let (_, cost) = self
                .network
                .walk(root, direction)
                .find(|&(cell, _)| Some(cell) == goal_root)?;
            Some((cost, Crossing::Along(direction)))
        });
        let best = along.chain(across).min_by_key(|&(cost, _)| cost);
        Ok(best.map(|(cost, crossing)| (to_root + cost + from_root, crossing)))
    }

    /// Extends `route`, which ends on a junction, down the costs of the last search to the goal's root.
    fn descend(&self, route: &mut Vec<Cell>, goal_root: Cell) {
        while let Some(&here) = route.last()
            && let Some(left) = self
                .network
                .number(here)
                .map(|junction| self.costs.of(junction))
            && left != Cost::ZERO
        {
            let arrives = |&(cell, cost): &(Cell, Cost)| {
                let beyond = self
                    .network
                    .number(cell)
                    .map_or(Cost::UNREACHED, |junction| self.costs.of(junction));
                left.0.checked_sub(cost.0) == Some(if cell == goal_root { 0 } else { beyond.0 })
            };
            let way = self.network.directions(here).find_map(|direction| {
                Some(
                    self.network.walk(here, direction).take(
                        self.network
                            .walk(here, direction)
                            .position(|at| arrives(&at))?
                            + 1,
                    ),
                )
            });
            route.extend(
                way.expect("each cost came from a neighbour")
                    .map(|(cell, _)| cell),
            );
        }
    }
}

impl Prepared for PreparedJunction<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let length = self.search(query, budget)?.map(|(cost, _)| cost.length());
        let sharers = if self.flooded {
            self.problem.queries.len()
        } else {
            1
        };
        Ok(Answer::route(length).with_nodes(self.costs.reached().len().div_ceil(sharers) as u64))
    }

    fn trace(&mut self, query: Query, budget: &Budget) -> Result<Option<Trace>, Stop> {
        let crossing = self.search(query, budget)?.map(|(_, crossing)| crossing);
        let mut route = Vec::new();
        if let (Some(crossing), Some(goal)) = (crossing, self.goal_cells(query).next()) {
            let start = self.problem.grid.cell(query.square());
            let (root, goal_root) = match crossing {
                Crossing::WithinTree(common_ancestor) => (common_ancestor, common_ancestor),
                _ => (self.forest.root(start).0, self.forest.root(goal).0),
            };
            route.extend(self.forest.climb(start, root).into_iter().chain([root]));
            let cells = |direction| self.network.walk(root, direction).map(|(cell, _)| cell);
            match crossing {
                Crossing::WithinTree(_) => {}
                Crossing::Along(way) => route.extend(
                    cells(way)
                        .take_while(|&cell| cell != goal_root)
                        .chain([goal_root]),
                ),
                Crossing::Network(corridor) => {
                    route.extend(
                        corridor
                            .into_iter()
                            .flat_map(|corridor| cells(corridor.direction)),
                    );
                    self.descend(&mut route, goal_root);
                }
            }
            route.extend(self.forest.climb(goal, goal_root).into_iter().rev());
        }
        let tried = self
            .costs
            .reached()
            .iter()
            .map(|&junction| self.network.junctions[junction as usize].0);
        let tried: Vec<Cell> = tried.collect();
        Ok(Some(common::trace(&self.problem.grid, &route, &tried)))
    }
}
