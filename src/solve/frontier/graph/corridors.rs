//! Shrinks each corridor, a chain of vertices with two edges each, to one edge: a cycle uses all of it or none.

use super::multigraph::{EdgeId, Multigraph};

pub struct ShrunkGraph {
    /// Empty if the block was one ring.
    pub graph: Multigraph,
    /// For each of its edges, the edges of the block that it stands for, from one end to the other.
    pub corridors: Vec<Vec<EdgeId>>,
}

/// `block` has no cut vertex, so no corridor returns to the vertex that it left.
pub fn shrink(component: &Multigraph) -> ShrunkGraph {
    let incidence = component.incidence();
    let mut graph = Multigraph {
        nearly_planar: component.nearly_planar,
        ..Multigraph::default()
    };
    let junctions: Vec<_> = (0..component.vertices.len())
        .map(|vertex| {
            (incidence.at(vertex).len() > 2).then(|| graph.add_vertex(component.vertices[vertex]))
        })
        .collect();
    let mut walked = vec![false; component.edges.len()];
    let mut corridors = Vec::new();
    for (origin, from) in junctions
        .iter()
        .enumerate()
        .filter_map(|(vertex, &number)| Some((vertex, number?)))
    {
        for &first in incidence.at(origin) {
            if walked[first] {
                continue;
            }
            let (mut corridor, mut edge, mut vertex, mut forced) =
                (Vec::new(), first, origin, false);
            let to = loop {
                walked[edge] = true;
                corridor.push(edge);
                forced |= component.edges[edge].forced;
                vertex = component.edges[edge].other_end(vertex);
                if let Some(junction) = junctions[vertex] {
                    break junction;
                }
                forced |= component.vertices[vertex].required;
                edge ^= incidence.at(vertex)[0] ^ incidence.at(vertex)[1];
            };
            graph.add_edge([from, to], forced);
            corridors.push(corridor);
        }
    }
    ShrunkGraph { graph, corridors }
}
