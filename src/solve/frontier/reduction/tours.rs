//! Open and closed tours.

use super::{
    parts::{APEX, Reduction},
    reducer::Reducer,
};
use crate::grid::Vertex;
use crate::solve::frontier::graph::{Multigraph, Wanted, components};

impl Reducer<'_> {
    pub fn tours(&self, starts: &[Vertex], queries: usize) -> Reduction {
        let mut graph = self.graph(true);
        let squares = graph.vertices.len();
        if squares < 2 {
            return Reduction::constant(squares as u8, queries);
        }
        let apex = graph.add_vertex(APEX);
        let spokes: Vec<_> = (0..squares)
            .map(|vertex| graph.add_edge([apex, vertex], starts == [vertex]))
            .collect();
        match (in_one_component(graph), starts.len()) {
            (graphs, 0) => Reduction::total(graphs, 2, queries),
            (graphs, _) if graphs.is_empty() || queries == 1 => {
                Reduction::total(graphs, 1, queries)
            }
            (graphs, _) => {
                let spokes: Vec<_> = starts.iter().map(|&start| spokes[start]).collect();
                Reduction {
                    parts: graphs
                        .into_iter()
                        .map(|graph| (graph, Wanted::EachEdge))
                        .collect(),
                    assemble: Box::new(move |counts| {
                        spokes
                            .iter()
                            .map(|&edge| counts[0].edges[edge].clone())
                            .collect()
                    }),
                }
            }
        }
    }
}

/// `graph`, if one block holds all of it. Otherwise no cycle passes every vertex, and there is nothing to count.
pub fn in_one_component(graph: Multigraph) -> Vec<Multigraph> {
    let incidence = graph.incidence();
    let mut vertices = 0..graph.vertices.len();
    let is_whole = components(&graph, vertices.clone()).len() == 1
        && vertices.all(|vertex| incidence.at(vertex).len() > 1);
    if is_whole { vec![graph] } else { Vec::new() }
}
