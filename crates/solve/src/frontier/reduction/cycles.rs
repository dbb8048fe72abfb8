//! Cycles. Each lies within one biconnected component, so the components are counted apart and added up. A start that
//! is a cut vertex gets cycles from each component that holds it.

use gridsweep_frontier::graph::{CycleCounts, EdgeId, Multigraph, Subgraph, Wanted, components};
use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::{
    parts::{GraphPart, Reduction},
    symmetries::Symmetries,
    walks,
};
use crate::grid::Vertex;

/// Every query gets all cycles of `graph`.
pub fn total(graph: Multigraph, queries: usize) -> Reduction {
    Reduction::total(walks::of_cycles(graph, None), 1, queries)
}

/// The cycles through each of `starts`.
pub fn through(graph: &Multigraph, starts: Vec<Vertex>, symmetries: &Symmetries) -> Reduction {
    let mut is_start = vec![false; graph.vertices.len()];
    for &start in &starts {
        is_start[start] = true;
    }
    let mut parts = Vec::new();
    let mut starts_by_part = Vec::new();
    for component in components(graph, starts.iter().copied()) {
        if component.is_bridge() {
            continue;
        }
        let mut subgraph = graph.subgraph(&component.edges);
        let held = held_starts(&subgraph, &is_start);
        let wanted = match &held[..] {
            [] => continue,
            // Once the only start is required, the total is its count, and it needs neither a fork nor a backward pass.
            [only] => {
                subgraph.graph.vertices[only.number].required = true;
                Wanted::Total
            }
            _ => {
                let edges = held.iter().flat_map(|start| &start.edges);
                let needed: FxHashSet<EdgeId> = edges.copied().collect();
                let graph = &subgraph.graph;
                let classes =
                    symmetries.classes(graph, 0..graph.edges.len(), |edge| needed.contains(&edge));
                let numbers = Vec::from_iter(held.iter().map(|start| start.number));
                Wanted::vertices(graph, &numbers, classes)
            }
        };
        parts.push(GraphPart {
            graph: subgraph.graph,
            wanted,
        });
        starts_by_part.push(held);
    }

    let assemble = move |counts: &[CycleCounts]| {
        let mut cycles = vec![BigUint::ZERO; is_start.len()];
        for (held, counts) in starts_by_part.iter().zip(counts) {
            add_cycles_of_part(held, counts, &mut cycles);
        }
        starts.iter().map(|&start| cycles[start].clone()).collect()
    };
    Reduction {
        parts,
        assemble: Box::new(assemble),
    }
}

/// A start that lies in a part.
struct HeldStart {
    /// The start's number in the whole graph.
    vertex: Vertex,
    /// Its number in the part, and its edges there.
    number: Vertex,
    edges: Vec<EdgeId>,
}

fn held_starts(subgraph: &Subgraph, is_start: &[bool]) -> Vec<HeldStart> {
    let incidence = subgraph.graph.incidence();
    let mut held = Vec::new();
    for (&vertex, &number) in &subgraph.numbers {
        if is_start[vertex] {
            let edges = incidence.at(number).to_vec();
            held.push(HeldStart {
                vertex,
                number,
                edges,
            });
        }
    }
    held
}

fn add_cycles_of_part(held: &[HeldStart], counts: &CycleCounts, cycles: &mut [BigUint]) {
    if let [only] = held {
        cycles[only.vertex] += &counts.total;
        return;
    }
    for start in held {
        cycles[start.vertex] += &counts.vertices[start.number];
    }
}
