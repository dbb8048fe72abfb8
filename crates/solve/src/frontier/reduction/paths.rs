//! Paths. An apex has an edge, or *spoke*, to every vertex. So a cycle through it is a path of at least one move, and
//! the two spokes that it uses are at the path's ends.

use gridsweep_frontier::graph::{CycleCounts, EdgeId, Multigraph, components};
use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::{
    parts::{APEX, GraphPart, Reduction},
    symmetries::Symmetries,
};
use crate::grid::Vertex;

/// The graphs whose cycles are the paths from `start`. Without a start, each cycle is a path in both directions.
pub fn graphs(mut graph: Multigraph, start: Option<Vertex>) -> Vec<Multigraph> {
    let first_spoke = add_apex(&mut graph);
    let forced = start.map(|start| first_spoke + start);
    if let Some(spoke) = forced {
        graph.edges[spoke].forced = true;
    }
    let mut graphs = Vec::new();
    for component in components(&graph, [graph.vertices.len() - 1]) {
        if !component.is_bridge() && forced.is_none_or(|spoke| component.edges.contains(&spoke)) {
            graphs.push(graph.subgraph(&component.edges).graph);
        }
    }
    graphs
}

/// The paths from each of `starts`. If there are no starts, every query gets the paths from anywhere.
pub fn from(
    mut graph: Multigraph,
    starts: &[Vertex],
    queries: usize,
    symmetries: &Symmetries,
) -> Reduction {
    match *starts {
        [] => return Reduction::total(graphs(graph, None), 2, queries),
        [start] => return Reduction::total(graphs(graph, Some(start)), 1, queries),
        _ => {}
    }
    let first_spoke = add_apex(&mut graph);
    let asked: FxHashSet<EdgeId> = starts.iter().map(|start| first_spoke + start).collect();
    // For each vertex that has a move: its part, and its spoke there.
    let mut spoke_of = vec![None; graph.vertices.len()];
    let mut parts = Vec::new();
    for component in components(&graph, [graph.vertices.len() - 1]) {
        let edges = &component.edges;
        if component.is_bridge() || !edges.iter().any(|edge| asked.contains(edge)) {
            continue;
        }
        let spokes: Vec<EdgeId> = (0..edges.len())
            .filter(|&edge| edges[edge] >= first_spoke)
            .collect();
        for &spoke in &spokes {
            spoke_of[edges[spoke] - first_spoke] = Some((parts.len(), spoke));
        }
        let graph = graph.subgraph(edges).graph;
        let wanted = symmetries.wanted(&graph, spokes, |spoke| asked.contains(&edges[spoke]));
        parts.push(GraphPart { graph, wanted });
    }

    let spokes: Vec<Option<(usize, EdgeId)>> =
        starts.iter().map(|&start| spoke_of[start]).collect();
    let assemble = move |counts: &[CycleCounts]| {
        let paths_on = |spoke: &Option<(usize, EdgeId)>| match *spoke {
            Some((part, edge)) => counts[part].edges[edge].clone(),
            None => BigUint::ZERO,
        };
        spokes.iter().map(paths_on).collect()
    };
    Reduction {
        parts,
        assemble: Box::new(assemble),
    }
}

/// Adds an apex with a spoke to every vertex. Returns the first vertex's spoke; the others follow it in order.
fn add_apex(graph: &mut Multigraph) -> EdgeId {
    let first_spoke = graph.edges.len();
    let apex = graph.add_vertex(APEX);
    for vertex in 0..apex {
        graph.add_edge([apex, vertex], false);
    }
    first_spoke
}
