//! Orders that finish one vertex after another. To finish a vertex is to decide all of its remaining edges.

use std::{cmp::Reverse, mem};

use gridsweep_base::sort_indices;

use crate::{
    graph::{EdgeId, Multigraph, Vertex},
    layers::SweepDirection,
};

pub fn line_by_line(graph: &Multigraph, direction: SweepDirection) -> Vec<EdgeId> {
    let place = |vertex: Vertex| {
        graph.vertices[vertex]
            .place
            .map(|position| direction.locate(position))
    };
    let mut edges: Vec<EdgeId> = (0..graph.edges.len()).collect();
    edges.sort_by_cached_key(|&edge| match graph.edges[edge].ends.map(place) {
        [Some(a), Some(b)] => (a.min(b), Some(a.max(b))),
        // An apex is never finished: that would put all its neighbours on the frontier. Its edge to a vertex goes
        // first, while a vertex on the rim of the board is still at an end of the frontier.
        [Some(only), None] | [None, Some(only)] => (only, None),
        [None, None] => ((u32::MAX, u32::MAX), None),
    });
    edges
}

/// Finishes each subtree of a depth-first search before its root, the largest subtree first. On a tree of n vertices the
/// frontier then has at most log2(n) + 1 of them, where the beam, which looks only one vertex ahead, loses its way.
pub fn subtree_by_subtree(graph: &Multigraph) -> Vec<EdgeId> {
    let count = graph.vertices.len();
    let mut tree = depth_first_tree(graph);
    let mut sizes = vec![1; count + 1];
    for &TreeEdge { child, parent } in tree.iter().rev() {
        sizes[parent] += sizes[child];
    }
    // A subtree fills a range of the order. Parents are larger than their children, so their ranges are known first.
    tree.sort_by_key(|edge| Reverse(sizes[edge.child]));
    let mut next_free = vec![0; count + 1];
    let mut vertices = vec![0; tree.len()];
    for TreeEdge { child, parent } in tree {
        next_free[child] = next_free[parent];
        next_free[parent] += sizes[child];
        vertices[next_free[parent] - 1] = child;
    }
    vertices.extend((0..count).filter(|&vertex| graph.vertices[vertex].place.is_none()));
    edges_of(graph, &vertices)
}

#[derive(Clone, Copy)]
struct TreeEdge {
    child: Vertex,
    parent: Vertex,
}

/// The vertices other than apexes, each before its children. The parent of a root is one past the last vertex.
fn depth_first_tree(graph: &Multigraph) -> Vec<TreeEdge> {
    let incidence = graph.incidence();
    let parent = graph.vertices.len();
    let mut stack = Vec::from_iter((0..parent).rev().map(|child| TreeEdge { child, parent }));
    let mut is_done = Vec::from_iter(graph.vertices.iter().map(|info| info.place.is_none()));
    let mut tree = Vec::new();
    while let Some(next) = stack.pop() {
        if mem::replace(&mut is_done[next.child], true) {
            continue;
        }
        tree.push(next);
        for &edge in incidence.at(next.child) {
            stack.push(TreeEdge {
                child: graph.edges[edge].other_end(next.child),
                parent: next.child,
            });
        }
    }
    tree
}

/// The edges in the order in which finishing `vertices` decides them.
pub fn edges_of(graph: &Multigraph, vertices: &[Vertex]) -> Vec<EdgeId> {
    let mut positions = vec![0; vertices.len()];
    for (position, &vertex) in vertices.iter().enumerate() {
        positions[vertex] = position;
    }
    let mut edges: Vec<EdgeId> = (0..graph.edges.len()).collect();
    sort_indices(&mut edges, &|edge| {
        let [a, b] = graph.edges[edge].ends.map(|end| positions[end]);
        a.min(b) * vertices.len() + a.max(b)
    });
    edges
}
