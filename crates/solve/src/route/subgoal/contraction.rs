//! Contracts the least important nodes: removes them, and adds shortcuts so that the others keep their distances.
//!
//! Contraction goes in rounds. The nodes that look less important than all their neighbours find their shortcuts, in
//! parallel. That updates their priorities, and those that are still the least important are contracted.
//!
//! Two neighbours of a contracted node need no shortcut if there is a *witness*: a path between them that avoids
//! the node and is at most as long. The search for one has a limit, so it may add a needless shortcut, which does no harm.

use std::{cmp::Reverse, collections::BinaryHeap, sync::Mutex};

use gridsweep_base::{Budget, Lease, Stop};
use rayon::prelude::*;

use super::{
    corners::{Corners, Node},
    links::{HalfLink, Links},
};
use crate::{grid::Cost, route::best_costs::BestCosts};

/// How many nodes have their arcs found between two checks of the budget.
const NODES_PER_BATCH: usize = 1024;
/// In each round, only the least important 1 in this many nodes can be candidates.
const NODES_PER_CANDIDATE: usize = 3;
/// What each arc of a node, and each level below it, adds to its priority. A node that many see is best kept for the core.
const CROWDING_WEIGHT: f32 = 0.3;
/// The memory for a node's list of arcs, its priority, and its part of the hierarchy and of a query.
const BYTES_PER_NODE: usize = 128;

pub struct Contraction {
    /// The arcs of each node. A contracted node keeps its arcs to the nodes that remained at the time.
    pub arcs: Vec<Vec<HalfLink>>,
    pub links: Links,
    /// The contracted nodes, in the order of their contraction.
    pub gone: Vec<Node>,
    pub left: Vec<Node>,
    pub lease: Lease,
    /// How many nodes lie below each in the hierarchy, on the longest way down.
    levels: Vec<u32>,
    /// The [`Contraction::growth`] of each node when it was last a candidate.
    growths: Vec<f32>,
    is_leaving: Vec<bool>,
}

impl Contraction {
    /// The graph of the subgoals that see each other.
    pub fn new(corners: &Corners, budget: &Budget) -> Result<Self, Stop> {
        let count = corners.squares.len();
        let bytes_per_node =
            BYTES_PER_NODE + rayon::current_num_threads() * BestCosts::BYTES_PER_NODE;
        let mut graph = Self {
            lease: budget.reserve((count * bytes_per_node) as u64)?,
            arcs: vec![Vec::new(); count],
            links: Links::default(),
            gone: Vec::new(),
            left: (0..count as Node).collect(),
            levels: vec![0; count],
            growths: vec![0.0; count],
            is_leaving: vec![false; count],
        };
        for batch in graph.left.clone().chunks(NODES_PER_BATCH) {
            budget.check()?;
            let seen_from = |&node: &Node| {
                let mut seen = Vec::new();
                let square = corners.squares[node as usize];
                corners.for_each_seen(square, |other| {
                    if other < square {
                        seen.push((corners.node_at(other), corners.cost(square, other)));
                    }
                });
                seen
            };
            let seen: Vec<_> = batch.par_iter().map(seen_from).collect();
            graph.reserve_links(seen.iter().map(Vec::len).sum())?;
            for (&node, seen) in batch.iter().zip(seen) {
                for (to, cost) in seen {
                    let ends = [node, to].map(|end| corners.squares[end as usize]);
                    let way = graph.links.add_direct(ends);
                    graph.join(node, HalfLink { cost, to, way });
                }
            }
        }
        Ok(graph)
    }

    /// Contracts nodes until only `core_size` are left.
    pub fn leave_only(
        &mut self,
        core_size: usize,
        corners: &Corners,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let searches: Vec<Mutex<WitnessSearch>> = (0..rayon::current_num_threads())
            .map(|_| Mutex::new(WitnessSearch::new(corners)))
            .collect();
        while self.left.len() > core_size {
            let mut candidates = self.candidates();
            candidates.truncate(self.left.len() - core_size);
            for &node in &candidates {
                self.is_leaving[node as usize] = true;
            }
            let find = |&node: &Node| {
                budget.check()?;
                let search = &searches[rayon::current_thread_index().unwrap_or(0)];
                let mut search = search.lock().expect("no worker panics");
                Ok(search.shortcuts(node, &self.arcs, &self.is_leaving))
            };
            let needs: Vec<Vec<Shortcut>> =
                candidates.par_iter().map(find).collect::<Result<_, _>>()?;
            for (node, shortcuts) in candidates.into_iter().zip(needs) {
                self.growths[node as usize] = self.growth(node, &shortcuts);
                if self.is_least_of_its_neighbours(node) {
                    self.take_out(node, &shortcuts)?;
                } else {
                    self.is_leaving[node as usize] = false;
                }
            }
            self.left.retain(|&node| !self.is_leaving[node as usize]);
        }
        Ok(())
    }

    /// The nodes to try in the next round. No two are neighbours.
    fn candidates(&self) -> Vec<Node> {
        let mut nodes = self.left.clone();
        let count = nodes.len().div_ceil(NODES_PER_CANDIDATE);
        nodes.select_nth_unstable_by_key(count - 1, |&node| self.priority(node));
        let least = nodes[..count].par_iter().copied();
        let mut candidates: Vec<Node> = least
            .filter(|&node| self.is_least_of_its_neighbours(node))
            .collect();
        candidates.sort_unstable();
        candidates
    }

    /// A node's priority: the lower it is, the sooner the node is contracted. No two are equal.
    fn priority(&self, node: Node) -> (u32, u32) {
        let node_index = node as usize;
        let crowding = self.levels[node_index] as usize + self.arcs[node_index].len();
        let priority = CROWDING_WEIGHT * crowding as f32 + self.growths[node_index];
        // The bits of positive floats order as the floats do. Ties are broken by a hash, or a row of equal nodes would
        // lose only one per round.
        (priority.to_bits(), node.wrapping_mul(0x9e37_79b9))
    }

    fn is_least_of_its_neighbours(&self, node: Node) -> bool {
        let own = self.priority(node);
        self.arcs[node as usize]
            .iter()
            .all(|arc| own < self.priority(arc.to))
    }

    /// The arcs that contracting `node` adds per arc removed, plus the same ratio for the hops that they stand for.
    fn growth(&self, node: Node, shortcuts: &[Shortcut]) -> f32 {
        let removed = &self.arcs[node as usize];
        let hops = |arc: &HalfLink| self.links.hops(arc.way) as f32;
        let added_hops: f32 = shortcuts.as_flattened().iter().map(hops).sum();
        let removed_hops: f32 = removed.iter().map(hops).sum();
        shortcuts.len() as f32 / (removed.len() as f32).max(1.0)
            + added_hops / removed_hops.max(1.0)
    }

    fn take_out(&mut self, node: Node, shortcuts: &[Shortcut]) -> Result<(), Stop> {
        self.reserve_links(shortcuts.len())?;
        let around = std::mem::take(&mut self.arcs[node as usize]);
        for arc in &around {
            let neighbour = arc.to as usize;
            self.arcs[neighbour].retain(|back| back.to != node);
            self.levels[neighbour] = self.levels[neighbour].max(self.levels[node as usize] + 1);
        }
        self.arcs[node as usize] = around;
        self.gone.push(node);

        for &[first, second] in shortcuts {
            let cost = first.cost + second.cost;
            let from = &mut self.arcs[first.to as usize];
            // Another node of this round may have added as good a shortcut.
            if let Some(old) = from.iter().position(|arc| arc.to == second.to) {
                if from[old].cost <= cost {
                    continue;
                }
                from.swap_remove(old);
                self.arcs[second.to as usize].retain(|arc| arc.to != first.to);
            }
            let way = self.links.add_shortcut([first.way.reversed(), second.way]);
            self.join(
                first.to,
                HalfLink {
                    cost,
                    to: second.to,
                    way,
                },
            );
        }
        Ok(())
    }

    fn join(&mut self, from: Node, arc: HalfLink) {
        self.arcs[from as usize].push(arc);
        self.arcs[arc.to as usize].push(HalfLink {
            cost: arc.cost,
            to: from,
            way: arc.way.reversed(),
        });
    }

    fn reserve_links(&mut self, count: usize) -> Result<(), Stop> {
        self.lease.grow((count * Links::BYTES_EACH) as u64)
    }
}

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
