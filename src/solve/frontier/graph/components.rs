//! Splits a graph at its cut vertices (Hopcroft and Tarjan's method, on an explicit stack).
//!
//! A cycle never leaves its block, and a route crosses each block between its ends exactly once.

use super::multigraph::{EdgeId, Multigraph};
use crate::grid::Vertex;

/// A largest set of edges that no single vertex separates. A bridge is a block of one edge.
pub struct Component {
    /// Its vertex nearest to where the search began.
    pub root: Vertex,
    pub edges: Vec<EdgeId>,
}

struct Visit {
    vertex: Vertex,
    entered_by: Option<EdgeId>,
    next_edge: usize,
    /// The earliest vertex that its subtree has an edge to.
    low: usize,
    edges_before: usize,
}

/// The blocks that can be reached from `origins`. Each comes before the block that holds its root.
pub fn components(graph: &Multigraph, origins: impl IntoIterator<Item = Vertex>) -> Vec<Component> {
    let incidence = graph.incidence();
    let mut arrival = vec![None; graph.vertices.len()];
    let (mut components, mut open_edges, mut clock) = (Vec::new(), Vec::new(), 0);
    let mut path: Vec<Visit> = Vec::new();
    for origin in origins {
        if arrival[origin].is_none() {
            arrival[origin] = Some(clock);
            path.push(Visit {
                vertex: origin,
                entered_by: None,
                next_edge: 0,
                low: clock,
                edges_before: 0,
            });
        }
        while let Some(visit) = path.last_mut() {
            if let Some(&edge) = incidence.at(visit.vertex).get(visit.next_edge) {
                visit.next_edge += 1;
                let vertex = graph.edges[edge].other_end(visit.vertex);
                match arrival[vertex] {
                    None => {
                        clock += 1;
                        arrival[vertex] = Some(clock);
                        let edges_before = open_edges.len();
                        path.push(Visit {
                            vertex,
                            entered_by: Some(edge),
                            next_edge: 0,
                            low: clock,
                            edges_before,
                        });
                        open_edges.push(edge);
                    }
                    Some(earlier)
                        if Some(earlier) < arrival[visit.vertex]
                            && Some(edge) != visit.entered_by =>
                    {
                        visit.low = visit.low.min(earlier);
                        open_edges.push(edge);
                    }
                    Some(_) => {}
                }
            } else if let (Some(child), Some(parent)) = (path.pop(), path.last_mut()) {
                parent.low = parent.low.min(child.low);
                if Some(child.low) >= arrival[parent.vertex] {
                    components.push(Component {
                        root: parent.vertex,
                        edges: open_edges.split_off(child.edges_before),
                    });
                }
            }
        }
    }
    components
}
