//! Orders that finish one vertex after another. To finish a vertex is to decide all of its remaining edges.

use crate::{
    grid::{Square, Vertex},
    solve::frontier::graph::{EdgeId, Multigraph},
};

pub fn row_by_row(graph: &Multigraph) -> Vec<EdgeId> {
    by_place(graph, |place| (place.row, place.col))
}

pub fn column_by_column(graph: &Multigraph) -> Vec<EdgeId> {
    by_place(graph, |place| (place.col, place.row))
}

fn by_place(graph: &Multigraph, key: fn(Square) -> (u32, u32)) -> Vec<EdgeId> {
    let mut vertices: Vec<Vertex> = (0..graph.vertices.len()).collect();
    vertices.sort_by_key(|&vertex| {
        // A vertex without a place goes last: finishing an apex would put all its neighbours on the frontier.
        let place = graph.vertices[vertex].place;
        (place.is_none(), place.map(key))
    });
    edges_of(graph, &vertices)
}

/// The edges in the order in which finishing `vertices` decides them.
pub fn edges_of(graph: &Multigraph, vertices: &[Vertex]) -> Vec<EdgeId> {
    let mut positions = vec![0; vertices.len()];
    for (position, &vertex) in vertices.iter().enumerate() {
        positions[vertex] = position;
    }
    let mut edges: Vec<EdgeId> = (0..graph.edges.len()).collect();
    edges.sort_by_cached_key(|&edge| {
        let [a, b] = graph.edges[edge].ends.map(|end| positions[end]);
        (a.min(b), a.max(b))
    });
    edges
}
