//! The distances between all of the most important nodes, the *core*. Most of a search would be spent among them.

use std::{cmp::Reverse, collections::BinaryHeap};

use gridsweep_base::{Budget, Lease, Stop};
use rayon::prelude::*;

use super::{
    corners::Node,
    links::{DirectedLink, FAR, HalfLink},
};
use crate::grid::Cost;

/// The core's size is this many times the square root of the node count, so that its table grows as the graph does.
const SIZE_FACTOR: usize = 24;
const LARGEST: usize = 2048;
const BYTES_PER_PAIR: usize = size_of::<Cost>() + size_of::<Hop>();

/// The shortest paths between all nodes of the core, which have the lowest numbers.
pub struct CoreTable {
    size: usize,
    /// The distances: a row for each node of the core, with an entry for each other.
    costs: Vec<Cost>,
    last_hops: Vec<Hop>,
    _lease: Lease,
}

/// The last arc of a shortest path.
#[derive(Clone, Copy, Default)]
struct Hop {
    from: Node,
    way: DirectedLink,
}

impl CoreTable {
    /// The core's size for a graph of `nodes` nodes. The table takes at most a quarter of the memory that is left.
    pub fn best_size(nodes: usize, budget: &Budget) -> usize {
        let fitting = (budget.free_bytes() / 4 / BYTES_PER_PAIR as u64).isqrt() as usize;
        (SIZE_FACTOR * nodes.isqrt())
            .min(LARGEST)
            .min(fitting)
            .min(nodes)
    }

    /// Builds the table from the arcs of each node of the core.
    pub fn new(arcs: &[Vec<HalfLink>], budget: &Budget) -> Result<Self, Stop> {
        let size = arcs.len();
        let mut table = Self {
            _lease: budget.reserve((size * size * BYTES_PER_PAIR) as u64)?,
            size,
            costs: vec![FAR; size * size],
            last_hops: vec![Hop::default(); size * size],
        };
        let costs = table.costs.par_chunks_mut(size.max(1));
        let rows = costs.zip(table.last_hops.par_chunks_mut(size.max(1)));
        rows.enumerate()
            .try_for_each(|(source, (costs, last_hops))| {
                fill_row(source as Node, arcs, costs, last_hops);
                budget.check()
            })?;
        Ok(table)
    }

    #[inline]
    pub fn has(&self, node: Node) -> bool {
        (node as usize) < self.size
    }

    /// The cost from `node` to each node of the core.
    #[inline]
    pub fn costs_from(&self, node: Node) -> &[Cost] {
        &self.costs[node as usize * self.size..][..self.size]
    }

    /// Pushes the links of a shortest path onto `path`, the last one first.
    pub fn unwind_path(&self, from: Node, mut to: Node, path: &mut Vec<DirectedLink>) {
        let last_hops = &self.last_hops[from as usize * self.size..];
        while to != from {
            let hop = last_hops[to as usize];
            path.push(hop.way);
            to = hop.from;
        }
    }
}

/// Fills the row of `source` by Dijkstra's algorithm.
fn fill_row(source: Node, arcs: &[Vec<HalfLink>], costs: &mut [Cost], last_hops: &mut [Hop]) {
    costs[source as usize] = Cost::ZERO;
    let mut open = BinaryHeap::from([Reverse((Cost::ZERO, source))]);
    while let Some(Reverse((cost, from))) = open.pop() {
        if cost > costs[from as usize] {
            continue;
        }
        for arc in &arcs[from as usize] {
            let cost = cost + arc.cost;
            if cost < costs[arc.to as usize] {
                costs[arc.to as usize] = cost;
                last_hops[arc.to as usize] = Hop { from, way: arc.way };
                open.push(Reverse((cost, arc.to)));
            }
        }
    }
}
