//! Searches upward from one end of a query, as far as the core.
//!
//! Upward arcs form no cycle, so taking the nodes from the least important gives each its final cost. Whether an arc
//! improves on a cost is hard to predict, so nothing branches on it: no parents are kept, and every node that an arc
//! reaches is marked.

use super::{
    corners::{Corners, Node},
    hierarchy::Hierarchy,
    links::{DirectedLink, FAR},
};
use crate::grid::{Cost, Square};

pub struct Climb {
    costs: Vec<Cost>,
    /// A bit for each node that has been reached, and not yet expanded.
    open: Vec<u64>,
    /// The nodes that have a cost, in the core and below it, the least important first.
    pub in_core: Vec<Node>,
    pub below_core: Vec<Node>,
    /// The subgoals that the end sees. They have a cost too, even if no route goes on from them.
    pub seen: Vec<Node>,
    /// The squares of the subgoals in `seen`, as pairs: the square of the end, and the subgoal that it sees.
    sightings: Vec<[Square; 2]>,
}

impl Climb {
    pub fn new(nodes: usize) -> Self {
        Self {
            costs: vec![FAR; nodes],
            open: vec![0; nodes.div_ceil(64)],
            in_core: Vec::new(),
            below_core: Vec::new(),
            seen: Vec::new(),
            sightings: Vec::new(),
        }
    }

    /// Forgets the last climb, and climbs from the squares of `end`.
    pub fn run(&mut self, end: &[Square], corners: &Corners, hierarchy: &Hierarchy) {
        for node in self
            .in_core
            .drain(..)
            .chain(self.below_core.drain(..))
            .chain(self.seen.drain(..))
        {
            self.costs[node as usize] = FAR;
        }
        self.sightings.clear();
        for &square in end {
            if corners.is_subgoal(square) {
                self.sightings.push([square, square]);
            } else {
                corners.for_each_seen(square, |seen| self.sightings.push([square, seen]));
            }
        }
        for &[square, seen] in &self.sightings {
            let node = corners.node_at(seen);
            self.seen.push(node);
            let known = &mut self.costs[node as usize];
            *known = corners.cost(square, seen).min(*known);
            let goes_on = hierarchy.arrivals[node as usize].allow(square, seen);
            self.open[node as usize / 64] |= u64::from(goes_on) << (node % 64);
        }

        for word in (0..self.open.len()).rev() {
            while let Some(bit) = self.open[word].checked_ilog2() {
                self.open[word] ^= 1 << bit;
                self.leave(64 * word as Node + bit, hierarchy);
            }
        }
    }

    #[inline]
    fn leave(&mut self, node: Node, hierarchy: &Hierarchy) {
        if hierarchy.core.has(node) {
            return self.in_core.push(node);
        }
        self.below_core.push(node);
        let cost = self.cost(node);
        let arcs = hierarchy.arcs_up(node);
        // Stall on demand: if it is cheaper to come down to this node, no shortest path goes up through it.
        if arcs.iter().all(|arc| self.cost(arc.to) + arc.cost >= cost) {
            for arc in arcs {
                self.offer(arc.to, cost + arc.cost);
            }
        }
    }

    #[inline]
    fn offer(&mut self, node: Node, cost: Cost) {
        let known = &mut self.costs[node as usize];
        *known = Cost(known.0.min(cost.0));
        self.open[node as usize / 64] |= 1 << (node % 64);
    }

    #[inline]
    pub fn cost(&self, node: Node) -> Cost {
        self.costs[node as usize]
    }

    /// Recovers the path to `node` from the costs, since no parents are stored. It pushes the links onto `path`, the last
    /// one first, and returns the square and the subgoal where the path begins.
    pub fn unwind_to_source(
        &self,
        mut node: Node,
        corners: &Corners,
        hierarchy: &Hierarchy,
        path: &mut Vec<DirectedLink>,
    ) -> [Square; 2] {
        let mut below = self.below_core.iter().rev();
        loop {
            let cost = self.cost(node);
            let subgoal = corners.squares[node as usize];
            let is_sighting = |&&[square, seen]: &&[Square; 2]| {
                seen == subgoal && corners.cost(square, seen) == cost
            };
            if let Some(&sighting) = self.sightings.iter().find(is_sighting) {
                return sighting;
            }
            let arc_from = |&from: &Node| {
                let rest = cost.checked_sub(self.cost(from))?;
                let arc = hierarchy
                    .arcs_up(from)
                    .iter()
                    .find(|arc| arc.to == node && arc.cost == rest)?;
                Some((from, arc.way))
            };
            let (from, way) = below.find_map(arc_from).expect("a cost came by some arc");
            path.push(way);
            node = from;
        }
    }
}
