//! Routes to a goal.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{
    parts::{APEX, Reduction},
    reducer::Reducer,
};
use crate::grid::{Square, Vertex};
use crate::solve::frontier::graph::{CycleCounts, VertexInfo, Wanted, components};

impl Reducer<'_> {
    /// The routes from a vertex are its routes to the root of its block, times the routes from that root.
    pub fn routes(&self, starts: Vec<Vertex>, goal: &[Square]) -> Reduction {
        let mut graph = self.graph(false);
        let sink = graph.add_vertex(VertexInfo {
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

        let mut is_needed = vec![false; graph.vertices.len()];
        starts.iter().for_each(|&start| is_needed[start] = true);
        let (mut parts, mut legs) = (Vec::new(), Vec::new());
        for component in components(&graph, [sink]) {
            let ends = component
                .edges
                .iter()
                .flat_map(|&edge| graph.edges[edge].ends);
            let mut entries: Vec<Vertex> = ends
                .filter(|&end| end != component.root && is_needed[end])
                .collect();
            entries.sort_unstable();
            entries.dedup();
            is_needed[component.root] |= !entries.is_empty();
            if entries.is_empty() || component.edges.len() == 1 {
                legs.extend(
                    entries
                        .into_iter()
                        .map(|from| (from, component.root, Ways::One)),
                );
                continue;
            }
            let (mut part, numbers) = graph.subgraph(&component.edges);
            let apex = part.add_vertex(APEX);
            part.add_edge([apex, numbers[&component.root]], true);
            for &from in &entries {
                let edge = part.add_edge([apex, numbers[&from]], false);
                let ways = if entries.len() == 1 {
                    Ways::Total(parts.len())
                } else {
                    Ways::Edge(parts.len(), edge)
                };
                legs.push((from, component.root, ways));
            }
            parts.push((
                part,
                if entries.len() == 1 {
                    Wanted::Total
                } else {
                    Wanted::EachEdge
                },
            ));
        }
        let assemble = move |counts: &[CycleCounts]| {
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
