//! Orders that finish one vertex after another. To finish a vertex is to decide all of its remaining edges.

use gridsweep_base::sort_indices;

use crate::{
    graph::{EdgeId, Multigraph, Vertex},
    layers::SweepDirection,
};

pub fn line_by_line(graph: &Multigraph, direction: SweepDirection) -> Vec<EdgeId> {
    let place = |vertex: Vertex| {
        graph.vertices[vertex]
            .place
            .map(|position| direction.locate(position))
    };
    let mut edges: Vec<EdgeId> = (0..graph.edges.len()).collect();
    edges.sort_by_cached_key(|&edge| match graph.edges[edge].ends.map(place) {
        [Some(a), Some(b)] => (a.min(b), Some(a.max(b))),
        // An apex is never finished: that would put all its neighbours on the frontier. Its edge to a vertex goes
        // first, while a vertex on the rim of the board is still at an end of the frontier.
        [Some(only), None] | [None, Some(only)] => (only, None),
        [None, None] => ((u32::MAX, u32::MAX), None),
    });
    edges
}

/// The edges in the order in which finishing `vertices` decides them.
pub fn edges_of(graph: &Multigraph, vertices: &[Vertex]) -> Vec<EdgeId> {
    let mut positions = vec![0; vertices.len()];
    for (position, &vertex) in vertices.iter().enumerate() {
        positions[vertex] = position;
    }
    let mut edges: Vec<EdgeId> = (0..graph.edges.len()).collect();
    sort_indices(&mut edges, &|edge| {
        let [a, b] = graph.edges[edge].ends.map(|end| positions[end]);
        a.min(b) * vertices.len() + a.max(b)
    });
    edges
}
