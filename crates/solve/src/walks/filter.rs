//! The walks that `--via` and `--distinct` keep.

use gridsweep_frontier::graph::{Multigraph, VertexInfo};

use super::space::WalkSpace;
use crate::{
    Problem, QuestionExt,
    frontier::blocks_with_required,
    grid::{Square, Symmetry, Vertex},
};

/// A vertex that a walk must visit.
pub struct Via {
    pub vertex: Vertex,
    /// The fewest moves to it from each vertex.
    pub distances: Vec<u32>,
}

impl Via {
    pub fn new(space: &WalkSpace, vertex: Vertex) -> Self {
        Self {
            vertex,
            distances: space.distances_to(|other| other == vertex),
        }
    }
}

/// Whether each required vertex that `walk` has not visited lies on some way from its head over free vertices to an end.
///
/// To reach a vertex is not enough, as the only way out of it may be the way in. So an edge from the end back to the
/// head closes each such way into a cycle, and the vertex must be in the biconnected component of that edge.
pub fn may_visit_all(space: &WalkSpace, walk: &[Vertex], is_free: &[bool]) -> bool {
    let ahead = space.via.iter().filter(|via| !walk.contains(&via.vertex));
    // A walk can only arrive at a vertex where it stops.
    let ahead = Vec::from_iter(ahead.filter(|via| !space.stops_at(via.vertex)));
    if ahead.is_empty() {
        return true;
    }
    let optional = VertexInfo {
        required: false,
        place: None,
    };
    let mut graph = Multigraph {
        vertices: vec![optional; space.len()],
        ..Multigraph::default()
    };
    for via in ahead {
        graph.vertices[via.vertex].required = true;
    }
    let (head, end) = (walk[walk.len() - 1], graph.add_vertex(optional));
    graph.add_edge([end, head], true);
    for vertex in (0..space.len()).filter(|&vertex| is_free[vertex] || vertex == head) {
        if space.is_end(vertex) && space.passes_ends() {
            graph.add_edge([vertex, end], false);
        }
        for next in space.neighbours(vertex) {
            if space.stops_at(next) {
                graph.add_edge([vertex, end], false);
            } else if is_free[next] && (next > vertex || vertex == head) {
                graph.add_edge([vertex, next], false);
            }
        }
    }
    !blocks_with_required(graph).is_empty()
}

/// One walk of each class of symmetric walks: the first in order of their squares, of those that visit the required ones.
pub struct Representatives {
    symmetries: Vec<Symmetry>,
    via: Vec<Square>,
}

impl Representatives {
    pub fn of(problem: &Problem) -> Self {
        Self {
            symmetries: Symmetry::all_of(&problem.grid),
            via: problem.via.clone(),
        }
    }

    /// A closed `walk` must begin and end on the first of its squares.
    pub fn contains(&self, space: &WalkSpace, walk: &[Vertex]) -> bool {
        let walk = space.squares_of(walk);
        let mut image = Vec::with_capacity(walk.len());
        for symmetry in &self.symmetries {
            image.clear();
            image.extend(walk.iter().map(|&square| symmetry.apply(square)));
            if space.question.is_closed() {
                begin_on_first_square(&mut image);
            }
            let is_earlier = image < walk || image.iter().rev().lt(&walk);
            if is_earlier && self.via.iter().all(|square| image.contains(square)) {
                return false;
            }
        }
        true
    }
}

/// `cycle` has its start at both ends.
fn begin_on_first_square(cycle: &mut Vec<Square>) {
    cycle.pop();
    let first = (0..cycle.len()).min_by_key(|&index| cycle[index]);
    cycle.rotate_left(first.unwrap_or(0));
    cycle.push(cycle[0]);
}
