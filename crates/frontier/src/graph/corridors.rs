//! Shrinks each corridor, a chain of vertices with two edges each, to one edge: a cycle uses all of it or none.
//!
//! ```text
//!   \           /        \   /
//!    a--o--o--b     ->    a-b
//!   /           \        /   \
//! ```
//!
//! Only the junctions stay, which have three edges or more. The new edge is forced if a cycle must touch any part of
//! its corridor.

use super::{
    counts::{Target, Wanted},
    multigraph::{Edge, EdgeId, Incidence, Multigraph, Vertex},
};

#[derive(Clone)]
pub struct ShrunkGraph {
    /// The junctions and the corridors between them. Empty if the component was one ring.
    pub graph: Multigraph,
    /// For each of its edges, the edges of the component that it stands for, from one end to the other.
    pub corridors: Vec<Vec<EdgeId>>,
    /// For each vertex of the component, its number here if it is a junction, and otherwise its corridor.
    vertices: Vec<Target>,
}

impl ShrunkGraph {
    /// `component` as it is, with no corridor shrunk.
    pub fn whole(component: &Multigraph) -> Self {
        Self {
            graph: component.clone(),
            corridors: (0..component.edges.len()).map(|edge| vec![edge]).collect(),
            vertices: (0..component.vertices.len()).map(Target::Vertex).collect(),
        }
    }

    /// Restates `wanted` in the edges of the shrunk graph, for a backward pass.
    pub fn translate(&self, wanted: &Wanted) -> Wanted {
        match wanted {
            _ if self.corridors.is_empty() => Wanted::Total,
            Wanted::Total | Wanted::Draws => wanted.clone(),
            _ => Wanted::Edges(self.in_corridors(wanted.edge_classes(), |corridor| corridor)),
        }
    }

    /// The classes of `wanted` in the shrunk graph, for forks.
    pub fn targets(&self, wanted: &Wanted) -> Vec<Vec<Target>> {
        let Wanted::Vertices { classes, .. } = wanted else {
            return self.in_corridors(wanted.edge_classes(), Target::Edge);
        };
        let targets =
            |class: &Vec<Vertex>| class.iter().map(|&vertex| self.vertices[vertex]).collect();
        classes.iter().map(targets).collect()
    }

    fn in_corridors<T>(&self, classes: &[Vec<EdgeId>], wrap: fn(EdgeId) -> T) -> Vec<Vec<T>> {
        let mut corridor_of = vec![0; self.corridors.iter().map(Vec::len).sum()];
        for (corridor, edges) in self.corridors.iter().enumerate() {
            for &edge in edges {
                corridor_of[edge] = corridor;
            }
        }
        let translate =
            |class: &Vec<EdgeId>| class.iter().map(|&edge| wrap(corridor_of[edge])).collect();
        classes.iter().map(translate).collect()
    }
}

/// `component` has no cut vertex, so no corridor returns to the vertex that it left.
pub fn shrink(component: &Multigraph) -> ShrunkGraph {
    let incidence = component.incidence();
    let mut graph = component.emptied();
    // The number of each junction in the shrunk graph.
    let mut numbers = vec![None; component.vertices.len()];
    for (vertex, &info) in component.vertices.iter().enumerate() {
        if is_junction(&incidence, vertex) {
            numbers[vertex] = Some(graph.add_vertex(info));
        }
    }

    let mut vertices = vec![Target::Edge(0); component.vertices.len()];
    let mut is_walked = vec![false; component.edges.len()];
    let mut corridors = Vec::new();
    for (origin, &number) in numbers.iter().enumerate() {
        let Some(from) = number else { continue };
        for &first_edge in incidence.at(origin) {
            if is_walked[first_edge] {
                continue;
            }
            let chain = follow_corridor(component, &incidence, origin, first_edge);
            for &edge in &chain.edges {
                is_walked[edge] = true;
                for end in component.edges[edge].ends {
                    vertices[end] =
                        numbers[end].map_or(Target::Edge(corridors.len()), Target::Vertex);
                }
            }
            let to = numbers[chain.far_end].expect("a corridor ends at a junction");
            graph.edges.push(Edge {
                ends: [from, to],
                forced: chain.forced,
                moves: component.moves_of(chain.edges.iter().copied()),
            });
            corridors.push(chain.edges);
        }
    }
    ShrunkGraph {
        graph,
        corridors,
        vertices,
    }
}

fn is_junction(incidence: &Incidence, vertex: Vertex) -> bool {
    incidence.at(vertex).len() > 2
}

struct EdgeChain {
    edges: Vec<EdgeId>,
    far_end: Vertex,
    /// Whether the chain holds a forced edge or a required vertex.
    forced: bool,
}

/// Leaves `vertex` by `edge`, and goes on to the next junction.
fn follow_corridor(
    component: &Multigraph,
    incidence: &Incidence,
    mut vertex: Vertex,
    mut edge: EdgeId,
) -> EdgeChain {
    let mut edges = Vec::new();
    let mut forced = false;
    loop {
        edges.push(edge);
        forced |= component.edges[edge].forced;
        vertex = component.edges[edge].other_end(vertex);
        if is_junction(incidence, vertex) {
            return EdgeChain {
                edges,
                far_end: vertex,
                forced,
            };
        }
        forced |= component.vertices[vertex].required;
        let both = incidence.at(vertex);
        edge = if both[0] == edge { both[1] } else { both[0] };
    }
}
