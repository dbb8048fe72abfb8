//! Routes to a goal.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{
    parts::{APEX, Reduction},
    reducer::Asker,
};
use crate::grid::{Square, Vertex};
use crate::solve::frontier::graph::{Counts, Node, Want, blocks};

impl Asker<'_> {
    /// The routes from a vertex are its routes to the root of its block, times the routes from that root.
    pub fn routes(&self, starts: Vec<Vertex>, goal: &[Square]) -> Reduction {
        let mut graph = self.graph(false);
        let sink = graph.add_node(Node {
            required: false,
            place: goal.first().copied().filter(|_| goal.len() == 1),
        });
        let mut merged: Vec<Vertex> = (0..sink).collect();
        goal.iter()
            .for_each(|&square| merged[self.moves.vertex(square)] = sink);
        graph
            .edges
            .iter_mut()
            .for_each(|edge| edge.ends = edge.ends.map(|end| merged[end]));
        graph.edges.retain(|edge| edge.ends != [sink, sink]);
        let starts: Vec<Vertex> = starts.into_iter().map(|start| merged[start]).collect();

        let mut is_needed = vec![false; graph.nodes.len()];
        starts.iter().for_each(|&start| is_needed[start] = true);
        let (mut parts, mut legs) = (Vec::new(), Vec::new());
        for block in blocks(&graph, [sink]) {
            let ends = block.edges.iter().flat_map(|&edge| graph.edges[edge].ends);
            let mut entries: Vec<Vertex> = ends
                .filter(|&end| end != block.root && is_needed[end])
                .collect();
            entries.sort_unstable();
            entries.dedup();
            is_needed[block.root] |= !entries.is_empty();
            if entries.is_empty() || block.edges.len() == 1 {
                legs.extend(
                    entries
                        .into_iter()
                        .map(|from| (from, block.root, Ways::One)),
                );
                continue;
            }
            let (mut part, numbers) = graph.subgraph(&block.edges);
            let apex = part.add_node(APEX);
            part.add_edge([apex, numbers[&block.root]], true);
            for &from in &entries {
                let edge = part.add_edge([apex, numbers[&from]], false);
                let ways = if entries.len() == 1 {
                    Ways::Total(parts.len())
                } else {
                    Ways::Edge(parts.len(), edge)
                };
                legs.push((from, block.root, ways));
            }
            parts.push((
                part,
                if entries.len() == 1 {
                    Want::Total
                } else {
                    Want::EachEdge
                },
            ));
        }
        let assemble = move |counts: &[Counts]| {
            let mut routes = FxHashMap::from_iter([(sink, BigUint::from(1u8))]);
            for &(from, to, ways) in legs.iter().rev() {
                let from_here = match ways {
                    Ways::One => routes[&to].clone(),
                    Ways::Total(part) => &routes[&to] * &counts[part].total,
                    Ways::Edge(part, edge) => &routes[&to] * &counts[part].edges[edge],
                };
                routes.insert(from, from_here);
            }
            starts
                .iter()
                .map(|start| routes.get(start).cloned().unwrap_or_default())
                .collect()
        };
        Reduction {
            parts,
            assemble: Box::new(assemble),
        }
    }
}

/// Where to read the number of ways across one block.
#[derive(Clone, Copy)]
enum Ways {
    One,
    Total(usize),
    Edge(usize, usize),
}
