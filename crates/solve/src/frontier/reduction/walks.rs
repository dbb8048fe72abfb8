//! The walks of one query, each as one cycle of one graph. Lengths and random draws need that: the other reductions
//! multiply the counts of their parts, or subtract them.

use gridsweep_frontier::graph::{Multigraph, components};

use super::parts::APEX;
use crate::grid::{Square, Vertex};

#[derive(Default)]
pub struct WalkGraphs {
    pub graphs: Vec<Multigraph>,
    /// Whether a cycle stands for two walks, one in each direction.
    pub both_ways: bool,
    /// The walks that are too short to be cycles: the start alone, or out and straight back.
    pub short_walks: Vec<Vec<Square>>,
}

/// The graphs of the cycles through `start`, or of all cycles if there is no start.
pub fn of_cycles(mut graph: Multigraph, start: Option<Vertex>) -> Vec<Multigraph> {
    let mut origins = 0..graph.vertices.len();
    if let Some(start) = start {
        graph.vertices[start].required = true;
        origins = start..start + 1;
    }
    let mut graphs = Vec::new();
    for component in components(&graph, origins) {
        if !component.is_bridge() && start.is_none_or(|start| component.root == start) {
            graphs.push(graph.subgraph(&component.edges).graph);
        }
    }
    graphs
}

/// The graph of the routes from `start`, which is not on `goal`.
pub fn of_routes(mut graph: Multigraph, start: Vertex, goal: &[Vertex]) -> Vec<Multigraph> {
    let mut is_goal = vec![false; graph.vertices.len()];
    for &vertex in goal {
        is_goal[vertex] = true;
    }
    graph
        .edges
        .retain(|edge| edge.ends.iter().any(|&end| !is_goal[end]));
    // A route may not pass over the goal. So each move onto it gets a vertex of its own, which leads only to the apex.
    let apex = graph.add_vertex(APEX);
    for edge in 0..graph.edges.len() {
        for side in 0..2 {
            let end = graph.edges[edge].ends[side];
            if is_goal[end] {
                let arrival = graph.add_vertex(graph.vertices[end]);
                graph.edges[edge].ends[side] = arrival;
                graph.add_edge([arrival, apex], false);
            }
        }
    }
    let spoke = graph.add_edge([apex, start], true);
    let mut graphs = Vec::new();
    for component in components(&graph, [apex]) {
        if !component.is_bridge() && component.edges.contains(&spoke) {
            graphs.push(graph.subgraph(&component.edges).graph);
        }
    }
    graphs
}
