//! Guesses whether a graph is a mesh in the plane. Counts do not depend on the guess, but their speed does.

use rustc_hash::FxHashSet;

use super::multigraph::{EdgeId, Incidence, Multigraph};

const SAMPLED_EDGES: usize = 100;
/// The faces of a mesh have no more sides than a hexagon.
const MAX_FACE: usize = 6;
/// Only this many edges of a hub are followed, since it may reach the whole graph.
const MAX_DEGREE: usize = 64;

/// Whether most edges lie on a small face, and the edges are no more than Euler's formula allows with such faces.
pub fn looks_planar(graph: &Multigraph) -> bool {
    let (vertices, edges) = (graph.vertices.len(), graph.edges.len());
    if edges == 0 || edges + 6 > 3 * vertices {
        return false;
    }
    let incidence = graph.incidence();
    let sample = (0..edges).step_by(edges.div_ceil(SAMPLED_EDGES));
    let faces = Vec::from_iter(
        sample
            .clone()
            .filter_map(|edge| shortest_cycle(graph, &incidence, edge)),
    );
    let Some(&sides) = faces.iter().min() else {
        return false;
    };
    4 * faces.len() >= 3 * sample.len() && edges * (sides - 2) <= sides * (vertices - 2)
}

/// The length of the shortest cycle through `edge`, if that could be a face.
fn shortest_cycle(graph: &Multigraph, incidence: &Incidence, edge: EdgeId) -> Option<usize> {
    let [from, to] = graph.edges[edge].ends;
    let mut seen = FxHashSet::from_iter([from]);
    let mut level = vec![from];
    for length in 2..=MAX_FACE {
        for vertex in std::mem::take(&mut level) {
            let others = incidence
                .at(vertex)
                .iter()
                .take(MAX_DEGREE)
                .filter(|&&other| other != edge);
            let neighbours = others.map(|&other| graph.edges[other].other_end(vertex));
            level.extend(neighbours.filter(|&next| seen.insert(next)));
        }
        if seen.contains(&to) {
            return Some(length);
        }
    }
    None
}
