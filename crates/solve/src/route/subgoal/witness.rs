//! Finds the shortcuts that must replace a node when it is contracted (taken out of the graph).
//!
//! Two neighbours of the node need no shortcut if there is a *witness*: a path between them that avoids the node and is
//! at most as long. The search for a witness has a limit, so it may add a needless shortcut, which does no harm.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    corners::{Corners, Node},
    links::HalfLink,
};
use crate::{grid::Cost, route::best_costs::BestCosts};

/// One search stops once it has looked at this many arcs.
const MAX_ARCS: usize = 5000;

/// Two arcs of a node that form the only shortest path between their far ends.
pub type Shortcut = [HalfLink; 2];

pub struct WitnessSearch<'c> {
    corners: &'c Corners<'c>,
    costs: BestCosts,
    open: BinaryHeap<Reverse<(Cost, Node)>>,
}

impl<'c> WitnessSearch<'c> {
    pub fn new(corners: &'c Corners) -> Self {
        Self {
            corners,
            costs: BestCosts::new(corners.squares.len()),
            open: BinaryHeap::new(),
        }
    }

    /// The shortcuts that replace `node`. `is_leaving` marks the nodes that are being contracted, including `node`,
    /// and a witness may not pass through them.
    pub fn shortcuts(
        &mut self,
        node: Node,
        arcs: &[Vec<HalfLink>],
        is_leaving: &[bool],
    ) -> Vec<Shortcut> {
        let mut shortcuts = Vec::new();
        let mut around = arcs[node as usize].clone();
        // With the longest arc done first, the other searches need not go as far.
        around.sort_unstable_by_key(|arc| arc.cost);
        let mut unwitnessed = Vec::new();
        while let Some(first) = around.pop() {
            unwitnessed.clone_from(&around);
            self.search(first, &mut unwitnessed, arcs, is_leaving);
            shortcuts.extend(unwitnessed.iter().map(|&second| [first, second]));
        }
        shortcuts
    }

    /// Searches from the far end of `first`, and takes each arc out of `others` whose far end has a witness.
    fn search(
        &mut self,
        first: HalfLink,
        others: &mut Vec<HalfLink>,
        arcs: &[Vec<HalfLink>],
        is_leaving: &[bool],
    ) {
        self.costs.clear();
        self.costs.improve(first.to, Cost::ZERO);
        self.open.clear();
        self.open.push(Reverse((Cost::ZERO, first.to)));
        let mut arcs_seen = 0;
        while let Some(Reverse((cost, node))) = self.open.pop()
            && let Some(longest) = others.last()
            && arcs_seen < MAX_ARCS
        {
            let limit = first.cost + longest.cost;
            if cost >= limit {
                break;
            }
            if cost > self.costs.of(node) || !self.may_lead_to_witness(node, cost, first, others) {
                continue;
            }
            for arc in &arcs[node as usize] {
                let cost = cost + arc.cost;
                if cost <= limit
                    && !is_leaving[arc.to as usize]
                    && self.costs.improve(arc.to, cost)
                    && self.may_lead_to_witness(arc.to, cost, first, others)
                {
                    self.open.push(Reverse((cost, arc.to)));
                }
            }
            arcs_seen += arcs[node as usize].len();
            others.retain(|other| self.costs.of(other.to) > first.cost + other.cost);
        }
    }

    /// Whether a path that reaches `node` at `cost` could still become a witness, judged by distances without walls.
    #[inline]
    fn may_lead_to_witness(
        &self,
        node: Node,
        cost: Cost,
        first: HalfLink,
        others: &[HalfLink],
    ) -> bool {
        let square = |node: Node| self.corners.squares[node as usize];
        let here = square(node);
        let is_in_reach = |other: &HalfLink| {
            cost + self.corners.cost(here, square(other.to)) <= first.cost + other.cost
        };
        others.iter().any(is_in_reach)
    }
}
