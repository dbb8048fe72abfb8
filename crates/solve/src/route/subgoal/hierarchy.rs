//! The finished hierarchy. Nodes are numbered from the most important, so an arc that leads up leads to a lower number.
//!
//! For every shortest path there is an equally short one that only goes up, crosses the core, and only goes down.

use gridsweep_base::{Budget, Lease, Stop};
use rayon::prelude::*;

use super::{
    contraction::Contraction,
    core_table::CoreTable,
    corners::{Corners, Node},
    headings::Arrivals,
    links::{HalfLink, Links},
};

pub struct Hierarchy {
    pub core: CoreTable,
    pub links: Links,
    /// For each node, the headings with which a route can arrive and go on by an arc up or across the core.
    pub arrivals: Vec<Arrivals>,
    /// Where each node's arcs begin in `upward`. The core's nodes have none.
    firsts: Vec<u32>,
    upward: Vec<HalfLink>,
    _lease: Lease,
}

impl Hierarchy {
    /// Builds the hierarchy, and renumbers the subgoals of `corners` by importance.
    pub fn new(corners: &mut Corners, budget: &Budget) -> Result<Self, Stop> {
        let mut graph = Contraction::new(corners, budget)?;
        graph.leave_only(
            CoreTable::best_size(graph.left.len(), budget),
            corners,
            budget,
        )?;

        let ranked: Vec<Node> = graph
            .left
            .iter()
            .chain(graph.gone.iter().rev())
            .copied()
            .collect();
        let mut numbers = vec![0; ranked.len()];
        for (number, &node) in (0..).zip(&ranked) {
            numbers[node as usize] = number;
        }
        corners.number(
            ranked
                .iter()
                .map(|&node| corners.squares[node as usize])
                .collect(),
        );

        let arrivals_at = |(&node, &subgoal): (&Node, _)| {
            let nexts = graph.arcs[node as usize]
                .iter()
                .map(|arc| graph.links.first_stop(arc.way));
            Arrivals::new(subgoal, nexts, corners.grid, corners.moves)
        };
        let arrivals = ranked
            .par_iter()
            .zip(&corners.squares)
            .map(arrivals_at)
            .collect();

        let mut core_arcs = Vec::new();
        let mut firsts = vec![0];
        let mut upward = Vec::new();
        for node in ranked {
            let mut arcs = std::mem::take(&mut graph.arcs[node as usize]);
            for arc in &mut arcs {
                arc.to = numbers[arc.to as usize];
            }
            if core_arcs.len() < graph.left.len() {
                core_arcs.push(arcs);
            } else {
                upward.append(&mut arcs);
            }
            firsts.push(upward.len() as u32);
        }
        let core = CoreTable::new(&core_arcs, budget)?;
        Ok(Self {
            core,
            links: graph.links,
            arrivals,
            firsts,
            upward,
            _lease: graph.lease,
        })
    }

    #[inline]
    pub fn arcs_up(&self, node: Node) -> &[HalfLink] {
        &self.upward[self.firsts[node as usize] as usize..self.firsts[node as usize + 1] as usize]
    }
}
