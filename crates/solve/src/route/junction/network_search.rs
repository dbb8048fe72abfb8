//! A* over the network of junctions, from the goal toward the start.
//!
//! Either end may lie in a corridor, so it has up to two gates. The search begins at all of the goal's gates at once.
//! It cannot end at the first of the start's that it meets, since the other may be nearer to the start: it goes on
//! until no estimate is below the best whole route.

use std::{cmp::Reverse, collections::BinaryHeap};

use gridsweep_base::{Budget, Stop};

use super::network::{Gate, JunctionGraph, JunctionId};
use crate::{
    grid::{Cell, Cost},
    route::{best_costs::BestCosts, heuristic::Heuristic},
};

/// A junction that waits to be expanded. The least estimate goes first, and then the lowest number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OpenJunction {
    estimate: Cost,
    junction: JunctionId,
}

/// The tables of a search, which outlast it so that its route can be read.
pub struct JunctionSearch {
    /// The best cost from each junction to where the goal meets the core.
    costs: BestCosts,
    open: BinaryHeap<Reverse<OpenJunction>>,
}

impl JunctionSearch {
    pub fn new(network: &JunctionGraph) -> Self {
        Self {
            costs: BestCosts::new(network.junction_count()),
            open: BinaryHeap::new(),
        }
    }

    pub fn clear(&mut self) {
        self.costs.clear();
        self.open.clear();
    }

    /// Searches from `goal_gates` until the best way out by one of `start_gates` is certain. With no start gates, it
    /// reaches every junction that it can.
    pub fn run(
        &mut self,
        network: &JunctionGraph,
        goal_gates: &[Gate],
        start_gates: &[Gate],
        heuristic: Heuristic,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.clear();
        for gate in goal_gates {
            self.reach(network, &heuristic, gate.junction, gate.cost);
        }
        let mut best_cost = Cost::UNREACHED;
        let mut expanded = 0;
        while let Some(Reverse(OpenJunction { estimate, junction })) = self.open.pop() {
            if estimate >= best_cost {
                break;
            }
            let cost = self.costs.of(junction);
            // The junction has since been queued again, at a lower cost.
            if cost + heuristic.cost_from(network.square(junction)) != estimate {
                continue;
            }
            expanded += 1;
            budget.check_sometimes(expanded)?;
            for gate in start_gates {
                if gate.junction == junction {
                    best_cost = best_cost.min(cost + gate.cost);
                }
            }
            for corridor in network.corridors(junction) {
                self.reach(network, &heuristic, corridor.to, cost + corridor.cost);
            }
        }
        Ok(())
    }

    /// Opens `junction`, if `cost` is its best so far.
    #[inline(always)]
    fn reach(
        &mut self,
        network: &JunctionGraph,
        heuristic: &Heuristic,
        junction: JunctionId,
        cost: Cost,
    ) {
        if self.costs.improve(junction, cost) {
            let estimate = cost + heuristic.cost_from(network.square(junction));
            self.open.push(Reverse(OpenJunction { estimate, junction }));
        }
    }

    /// The cost from `junction` to the goal's root, or [`Cost::UNREACHED`].
    pub fn cost_to_goal(&self, junction: JunctionId) -> Cost {
        self.costs.of(junction)
    }

    /// The junctions that have a cost.
    pub fn reached(&self) -> &[JunctionId] {
        self.costs.reached()
    }

    /// The cells after `junction` on a shortest route to `goal_root`, or to a nearer junction of a wide goal.
    pub fn cells_to_goal(
        &self,
        network: &JunctionGraph,
        mut junction: JunctionId,
        goal_root: Cell,
    ) -> Vec<Cell> {
        let mut cells = Vec::new();
        while self.costs.of(junction) != Cost::ZERO {
            cells.extend(self.corridor_to_goal(network, junction, goal_root));
            match network.junction_at(cells[cells.len() - 1]) {
                Some(next) => junction = next,
                // The goal's root is inside this corridor.
                None => break,
            }
        }
        cells
    }

    /// The cells of the corridor by which a shortest route leaves `junction`. No parents are stored: it is one along
    /// which the cost to the goal falls by just the cost of walking it.
    fn corridor_to_goal(
        &self,
        network: &JunctionGraph,
        junction: JunctionId,
        goal_root: Cell,
    ) -> Vec<Cell> {
        let from = network.cell(junction);
        let mut cells = Vec::new();
        for direction in network.directions(from) {
            cells.clear();
            for here in network.walk(from, direction) {
                cells.push(here.cell);
                let beyond = if here.cell == goal_root {
                    Cost::ZERO
                } else if let Some(next) = network.junction_at(here.cell) {
                    self.costs.of(next)
                } else {
                    continue;
                };
                if self.costs.of(junction).checked_sub(here.cost) == Some(beyond) {
                    return cells;
                }
            }
        }
        unreachable!("each cost came from a neighbour")
    }
}
