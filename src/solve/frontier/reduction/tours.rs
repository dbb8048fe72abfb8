//! Tours. A closed tour is a cycle on which every vertex is required. An open tour becomes one through an apex that
//! has a spoke to every vertex: the two spokes that the cycle uses are at the tour's ends.

use super::parts::{APEX, GraphPart, Reduction};
use crate::{
    grid::Vertex,
    solve::frontier::graph::{CycleCounts, EdgeId, Multigraph, Wanted, components},
};

/// Every query gets the number of closed tours.
pub fn closed(mut graph: Multigraph, queries: usize) -> Reduction {
    require_every_vertex(&mut graph);
    if !is_biconnected(&graph) {
        return Reduction::constant(0, queries);
    }
    Reduction::total(vec![graph], 1, queries)
}

/// The tours from each of `starts`. If there are no starts, every query gets the tours from anywhere.
pub fn open(mut graph: Multigraph, starts: &[Vertex], queries: usize) -> Reduction {
    let squares = graph.vertices.len();
    if squares < 2 {
        // A lone square is a tour, though one spoke makes no cycle.
        return Reduction::constant(squares as u8, queries);
    }
    require_every_vertex(&mut graph);
    let apex = graph.add_vertex(APEX);
    let mut spokes = Vec::new();
    for vertex in 0..squares {
        // Once the only start's spoke is forced, the total is its count, and no backward pass is needed.
        let forced = starts == [vertex];
        spokes.push(graph.add_edge([apex, vertex], forced));
    }
    if !is_biconnected(&graph) {
        return Reduction::constant(0, queries);
    }

    if starts.is_empty() {
        // A cycle is a tour in each direction.
        Reduction::total(vec![graph], 2, queries)
    } else if queries == 1 {
        Reduction::total(vec![graph], 1, queries)
    } else {
        cycles_on(graph, starts.iter().map(|&start| spokes[start]).collect())
    }
}

/// The tours from each of `starts` that end on `goal`. A cycle comes back from the goal through a second apex.
///
/// ```text
/// start ~~ every square ~~ goal
///   |                       |
///  apex ================= finish      = is forced
/// ```
pub fn to_goal(mut graph: Multigraph, starts: &[Vertex], goal: &[Vertex]) -> Reduction {
    require_every_vertex(&mut graph);
    let apex = graph.add_vertex(APEX);
    let finish = graph.add_vertex(APEX);
    graph.add_edge([apex, finish], true);
    for &vertex in goal {
        graph.add_edge([finish, vertex], false);
    }
    let mut spokes = Vec::new();
    for &start in starts {
        spokes.push(graph.add_edge([apex, start], false));
    }
    if !is_biconnected(&graph) {
        Reduction::constant(0, starts.len())
    } else if starts.len() == 1 {
        Reduction::total(vec![graph], 1, 1)
    } else {
        cycles_on(graph, spokes)
    }
}

/// Each query gets the cycles on one of `edges`.
fn cycles_on(graph: Multigraph, edges: Vec<EdgeId>) -> Reduction {
    let assemble = move |counts: &[CycleCounts]| {
        let cycles = &counts[0].edges;
        edges.iter().map(|&edge| cycles[edge].clone()).collect()
    };
    Reduction {
        parts: vec![GraphPart {
            graph,
            wanted: Wanted::EachEdge,
        }],
        assemble: Box::new(assemble),
    }
}

fn require_every_vertex(graph: &mut Multigraph) {
    for vertex in &mut graph.vertices {
        vertex.required = true;
    }
}

/// Whether one component, which is no bridge, holds all of `graph`. Otherwise no cycle passes every vertex.
fn is_biconnected(graph: &Multigraph) -> bool {
    let incidence = graph.incidence();
    let mut vertices = 0..graph.vertices.len();
    components(graph, vertices.clone()).len() == 1
        && vertices.all(|vertex| incidence.at(vertex).len() > 1)
}
