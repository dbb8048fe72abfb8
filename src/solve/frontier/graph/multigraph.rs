//! The engine's whole view of the world: a graph with parallel edges, whose single cycles are to be counted.

use rustc_hash::FxHashMap;

use crate::grid::{Square, Vertex};

pub type EdgeId = usize;

#[derive(Clone, Copy, Debug)]
pub struct VertexInfo {
    /// Whether a cycle must pass here to count.
    pub required: bool,
    /// Where it would be drawn, if anywhere. Only a hint: counts do not depend on it.
    pub place: Option<Square>,
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub ends: [Vertex; 2],
    /// Whether a cycle must use it to count.
    pub forced: bool,
}

impl Edge {
    pub fn other_end(self, end: Vertex) -> Vertex {
        self.ends[0] ^ self.ends[1] ^ end
    }
}

#[derive(Clone, Debug, Default)]
pub struct Multigraph {
    pub vertices: Vec<VertexInfo>,
    pub edges: Vec<Edge>,
    /// Whether few edges cross, so that few of the ways to pair the path ends can occur.
    pub nearly_planar: bool,
}

impl Multigraph {
    pub fn add_vertex(&mut self, node: VertexInfo) -> Vertex {
        self.vertices.push(node);
        self.vertices.len() - 1
    }

    pub fn add_edge(&mut self, ends: [Vertex; 2], forced: bool) -> EdgeId {
        self.edges.push(Edge { ends, forced });
        self.edges.len() - 1
    }

    /// The graph of `edges` alone, with the number that each of its vertices has there.
    pub fn subgraph(&self, edges: &[EdgeId]) -> (Multigraph, FxHashMap<Vertex, Vertex>) {
        let mut part = Multigraph {
            nearly_planar: self.nearly_planar,
            ..Multigraph::default()
        };
        let mut numbers = FxHashMap::default();
        for edge in edges.iter().map(|&edge| self.edges[edge]) {
            let ends = edge.ends.map(|end| {
                *numbers
                    .entry(end)
                    .or_insert_with(|| part.add_vertex(self.vertices[end]))
            });
            part.add_edge(ends, edge.forced);
        }
        (part, numbers)
    }

    pub fn incidence(&self) -> Incidence {
        let mut firsts = vec![0; self.vertices.len() + 1];
        self.edges
            .iter()
            .flat_map(|edge| edge.ends)
            .for_each(|end| firsts[end] += 1);
        (1..firsts.len()).for_each(|vertex| firsts[vertex] += firsts[vertex - 1]);
        let mut edges = vec![0; 2 * self.edges.len()];
        for (id, edge) in self.edges.iter().enumerate().rev() {
            for end in edge.ends {
                firsts[end] -= 1;
                edges[firsts[end]] = id;
            }
        }
        Incidence { firsts, edges }
    }
}

/// The edges at each vertex.
pub struct Incidence {
    firsts: Vec<usize>,
    edges: Vec<EdgeId>,
}

impl Incidence {
    pub fn at(&self, vertex: Vertex) -> &[EdgeId] {
        &self.edges[self.firsts[vertex]..self.firsts[vertex + 1]]
    }
}
