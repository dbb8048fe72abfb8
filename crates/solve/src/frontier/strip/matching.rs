//! Finds the edges that a shorter board has in common with the trunk.

use gridsweep_base::sort_indices;
use gridsweep_frontier::{
    graph::{Degrees, EdgeId, Multigraph, Position},
    layers::first_closing_step,
};
use rustc_hash::FxHashMap;

use crate::grid::Vertex;

/// The identity of a vertex, which holds across boards of different lengths.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum VertexId {
    At(Position),
    /// The number of an added vertex among the added ones.
    Added(usize),
}

fn ids_of(graph: &Multigraph) -> impl Iterator<Item = VertexId> {
    let mut added = 0;
    graph.vertices.iter().map(move |vertex| match vertex.place {
        Some(position) => VertexId::At(position),
        None => {
            added += 1;
            VertexId::Added(added)
        }
    })
}

/// The trunk's graph and order, for looking things up.
pub struct Matcher {
    vertices: FxHashMap<VertexId, Vertex>,
    degrees: Vec<Degrees>,
    /// The two vertices of each step, the lower first, and whether its edge is forced.
    steps: Vec<([Vertex; 2], bool)>,
    /// The first step between two vertices.
    positions: FxHashMap<[Vertex; 2], usize>,
    first_closing_step: usize,
}

/// How another graph follows the trunk.
pub struct Match {
    /// The graph's edges in the trunk's order, and then those that the trunk lacks.
    pub order: Vec<EdgeId>,
    /// The number of steps for which the trunk's layers hold all of the graph's states, and close the same cycles.
    pub shared: usize,
    /// The graph's number for each vertex of the trunk that it has.
    pub numbers: Vec<Option<Vertex>>,
}

impl Matcher {
    pub fn new(trunk: &Multigraph, order: &[EdgeId]) -> Self {
        let steps = Vec::from_iter(
            order
                .iter()
                .map(|&edge| (sorted(trunk.edges[edge].ends), trunk.edges[edge].forced)),
        );
        Self {
            vertices: ids_of(trunk).zip(0..).collect(),
            degrees: Degrees::all(trunk),
            positions: steps
                .iter()
                .enumerate()
                .rev()
                .map(|(position, &(ends, _))| (ends, position))
                .collect(),
            steps,
            first_closing_step: first_closing_step(trunk, order),
        }
    }

    pub fn follow(&self, graph: &Multigraph) -> Match {
        let mut numbers = vec![None; self.degrees.len()];
        let mut in_trunk = Vec::new();
        for (vertex, id) in ids_of(graph).enumerate() {
            // No two vertices may stand for the same one.
            let twin = self
                .vertices
                .get(&id)
                .copied()
                .filter(|&twin| numbers[twin].is_none());
            if let Some(twin) = twin {
                numbers[twin] = Some(vertex);
            }
            in_trunk.push(twin);
        }
        let ends_in_trunk = |edge: EdgeId| {
            let [one, other] = graph.edges[edge].ends;
            Some(sorted([in_trunk[one]?, in_trunk[other]?]))
        };
        let mut order = Vec::from_iter(0..graph.edges.len());
        sort_indices(&mut order, &|edge| {
            ends_in_trunk(edge)
                .and_then(|ends| self.positions.get(&ends).copied())
                .unwrap_or(usize::MAX)
        });

        let degrees = Degrees::all(graph);
        let is_covered = |vertex: Vertex| {
            in_trunk[vertex].is_some_and(|twin| self.degrees[twin].extends(degrees[vertex]))
        };
        let mut shared = 0;
        for (&id, &(ends, forced)) in order.iter().zip(&self.steps) {
            let edge = graph.edges[id];
            if ends_in_trunk(id) != Some(ends)
                || edge.forced != forced
                || !edge.ends.into_iter().all(is_covered)
            {
                break;
            }
            shared += 1;
        }
        let closing = first_closing_step(graph, &order);
        if closing != self.first_closing_step {
            shared = shared.min(closing).min(self.first_closing_step);
        }
        Match {
            order,
            shared,
            numbers,
        }
    }
}

fn sorted([one, other]: [Vertex; 2]) -> [Vertex; 2] {
    [one.min(other), one.max(other)]
}
