//! All that the engine knows of a problem: a graph that may have parallel edges. A cycle counts if it passes every
//! required vertex and uses every forced edge.

use std::collections::VecDeque;

use gridsweep_base::LengthRange;
use rustc_hash::FxHashMap;

pub type EdgeId = usize;

/// No range of lengths reaches this, and a length within one can still be added to it.
const TOO_MANY_MOVES: u32 = 1 << 31;

#[derive(Clone, Copy, Debug)]
pub struct VertexInfo {
    /// Whether a cycle must pass here to count.
    pub required: bool,
    /// The vertex's position, if it has one. Only a hint: counts do not depend on it.
    pub place: Option<Position>,
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub ends: [Vertex; 2],
    /// Whether a cycle must use this edge to count.
    pub forced: bool,
    /// What the edge adds to the length of a cycle.
    pub moves: u32,
}

impl Edge {
    pub fn other_end(self, end: Vertex) -> Vertex {
        // `end` cancels itself, and leaves the other.
        self.ends[0] ^ self.ends[1] ^ end
    }
}

#[derive(Clone, Debug, Default)]
pub struct Multigraph {
    pub vertices: Vec<VertexInfo>,
    pub edges: Vec<Edge>,
    /// Whether few edges cross, so that few of the ways to pair the path ends can occur.
    pub nearly_planar: bool,
    /// The lengths that count, if cycles are counted by length.
    pub lengths: Option<LengthRange>,
}

impl Multigraph {
    pub fn add_vertex(&mut self, info: VertexInfo) -> Vertex {
        self.vertices.push(info);
        self.vertices.len() - 1
    }

    /// What the `edges` together add to the length of a cycle.
    pub fn moves_of(&self, edges: impl IntoIterator<Item = EdgeId>) -> u32 {
        let moves = edges.into_iter().map(|edge| self.edges[edge].moves);
        moves.fold(0, u32::saturating_add).min(TOO_MANY_MOVES)
    }

    /// Adds an edge of length 0, such as an edge of an apex.
    pub fn add_edge(&mut self, ends: [Vertex; 2], forced: bool) -> EdgeId {
        self.edges.push(Edge {
            ends,
            forced,
            moves: 0,
        });
        self.edges.len() - 1
    }

    /// An empty graph with the same settings.
    pub fn emptied(&self) -> Multigraph {
        Multigraph {
            vertices: Vec::new(),
            edges: Vec::new(),
            ..*self
        }
    }

    /// The graph of `edges` alone.
    pub fn subgraph(&self, edges: &[EdgeId]) -> Subgraph {
        let mut graph = self.emptied();
        let mut numbers = FxHashMap::default();
        for &edge in edges {
            let edge = self.edges[edge];
            let ends = edge.ends.map(|end| {
                *numbers
                    .entry(end)
                    .or_insert_with(|| graph.add_vertex(self.vertices[end]))
            });
            graph.edges.push(Edge { ends, ..edge });
        }
        Subgraph { graph, numbers }
    }

    /// The fewest edges from any of `sources` to each vertex, or `u32::MAX`.
    pub fn distances_from(&self, sources: &[Vertex]) -> Vec<u32> {
        let incidence = self.incidence();
        let mut distances = vec![u32::MAX; self.vertices.len()];
        for &source in sources {
            distances[source] = 0;
        }
        let mut queue = VecDeque::from(sources.to_vec());
        while let Some(vertex) = queue.pop_front() {
            for &edge in incidence.at(vertex) {
                let next = self.edges[edge].other_end(vertex);
                if distances[next] == u32::MAX {
                    distances[next] = distances[vertex] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    pub fn incidence(&self) -> Incidence {
        // A counting sort. `firsts` holds each vertex's degree, then the end of its range, and finally its beginning.
        let mut firsts = vec![0; self.vertices.len() + 1];
        for edge in &self.edges {
            for end in edge.ends {
                firsts[end] += 1;
            }
        }
        for vertex in 1..firsts.len() {
            firsts[vertex] += firsts[vertex - 1];
        }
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

pub struct Subgraph {
    pub graph: Multigraph,
    /// Maps a vertex of the whole graph to its number in this one.
    pub numbers: FxHashMap<Vertex, Vertex>,
}

/// The number of a vertex, from 0.
pub type Vertex = usize;

/// Where a vertex lies in a drawing of its graph. It is only a hint for ordering the edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub row: u32,
    pub col: u32,
}

/// The edges at each vertex.
pub struct Incidence {
    /// Where each vertex's edges begin in `edges`.
    firsts: Vec<usize>,
    edges: Vec<EdgeId>,
}

impl Incidence {
    pub fn at(&self, vertex: Vertex) -> &[EdgeId] {
        &self.edges[self.firsts[vertex]..self.firsts[vertex + 1]]
    }
}
