//! Walks that must visit some squares. They have the graphs of all walks, with those vertices required.

use gridsweep_frontier::graph::{Multigraph, components};

use super::{parts::square_at, reducer::Reducer, walks::WalkGraphs};
use crate::{Problem, Query, grid::Square};

/// The graphs for the walks of `query` that visit all of `via`, which is sorted. It replaces the problem's own filters.
pub fn walk_graphs(problem: &Problem, query: Query, via: &[Square]) -> WalkGraphs {
    let mut unfiltered = problem.with_queries(vec![query]);
    unfiltered.via.clear();
    unfiltered.rules.is_distinct = false;
    let mut walks = Reducer::new(&unfiltered).walk_graphs(query);
    if via.is_empty() {
        return walks;
    }
    walks
        .short_walks
        .retain(|walk| via.iter().all(|square| walk.contains(square)));
    let graphs = walks.graphs.into_iter();
    let visiting = graphs.flat_map(|graph| visiting(graph, via, problem.goal(query)));
    walks.graphs = visiting.collect();
    walks
}

/// The graphs of the cycles of `graph` that visit all of `via`.
fn visiting(mut graph: Multigraph, via: &[Square], goal: &[Square]) -> Vec<Multigraph> {
    let places = graph.vertices.iter().map(|vertex| vertex.place);
    let squares = Vec::from_iter(places.map(|place| place.map(square_at)));
    let is_goal = |square: Square| goal.binary_search(&square).is_ok();
    for &wanted in via {
        if is_goal(wanted) {
            // A goal has a vertex for each move onto it. A route must use one of them, if no other goal is left.
            let is_other_goal =
                |end: usize| squares[end].is_some_and(|square| square != wanted && is_goal(square));
            graph
                .edges
                .retain(|edge| !edge.ends.into_iter().any(is_other_goal));
        } else if let Some(vertex) = squares.iter().position(|&square| square == Some(wanted)) {
            graph.vertices[vertex].required = true;
        } else {
            return Vec::new();
        }
    }
    blocks_with_required(graph)
}

/// The biconnected components that have a cycle, every required vertex and every forced edge.
pub fn blocks_with_required(graph: Multigraph) -> Vec<Multigraph> {
    let demands = |graph: &Multigraph| {
        let required = graph.vertices.iter().filter(|vertex| vertex.required);
        required.count() + graph.edges.iter().filter(|edge| edge.forced).count()
    };
    let all_demands = demands(&graph);
    let mut blocks = Vec::new();
    for component in components(&graph, 0..graph.vertices.len()) {
        if !component.is_bridge() {
            blocks.push(graph.subgraph(&component.edges).graph);
            blocks.pop_if(|block| demands(block) < all_demands);
        }
    }
    blocks
}
