//! Orders that finish one vertex after another.

use crate::grid::Vertex;
use crate::solve::frontier::graph::{EdgeId, Multigraph};

/// The edges in the order in which finishing `vertices` decides them.
pub fn edges_of(graph: &Multigraph, vertices: &[Vertex]) -> Vec<EdgeId> {
    let mut turn = vec![0; vertices.len()];
    vertices
        .iter()
        .enumerate()
        .for_each(|(position, &vertex)| turn[vertex] = position);
    let mut edges: Vec<EdgeId> = (0..graph.edges.len()).collect();
    edges.sort_by_cached_key(|&edge| {
        let [a, b] = graph.edges[edge].ends.map(|end| turn[end]);
        (a.min(b), a.max(b))
    });
    edges
}

/// Finishes the vertices in the order of their places.
pub fn sweep(graph: &Multigraph, key: fn(u32, u32) -> (u32, u32)) -> Vec<EdgeId> {
    let mut vertices: Vec<usize> = (0..graph.vertices.len()).collect();
    let place = |vertex: usize| {
        graph.vertices[vertex]
            .place
            .map(|place| key(place.row, place.col))
    };
    vertices.sort_by_key(|&vertex| (place(vertex).is_none(), place(vertex)));
    edges_of(graph, &vertices)
}
