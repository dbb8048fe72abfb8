//! Chooses the reduction for a question.

use num_bigint::BigUint;

use super::{parts::Reduction, tours::in_one_component};
use crate::{
    grid::{MoveGraph, Vertex},
    solve::{
        Problem, Query, Question, Start,
        frontier::graph::{Multigraph, VertexInfo, components},
    },
};

pub struct Reducer<'p> {
    pub problem: &'p Problem,
    pub moves: MoveGraph,
}

impl<'p> Reducer<'p> {
    pub fn new(problem: &'p Problem) -> Self {
        Self {
            problem,
            moves: MoveGraph::new(&problem.grid, problem.moves),
        }
    }

    /// `queries` share their goal. Except for closed tours, they all start on squares or all start anywhere.
    pub fn reduce(&self, queries: &[Query]) -> Reduction {
        let starts: Vec<Vertex> = queries
            .iter()
            .filter_map(|query| self.vertex(query.start))
            .collect();
        match self.problem.question {
            _ if queries.is_empty() => Reduction::constant(0, 0),
            Question::ClosedTours => {
                Reduction::total(in_one_component(self.graph(true)), 1, queries.len())
            }
            Question::Tours => self.tours(&starts, queries.len()),
            Question::Routes => self.routes(starts, self.problem.goal(queries[0])),
            _ if starts.is_empty() => {
                Reduction::total(self.components_avoiding(Start::Any), 1, queries.len())
            }
            _ => self.cycles(starts, queries),
        }
    }

    /// The number of cycles that do not touch `start`: all of them, for [`Start::Any`].
    pub fn cycles_avoiding(&self, start: Start) -> Reduction {
        Reduction::total(self.components_avoiding(start), 1, 1)
    }

    /// The parts of the graph without `start` that hold cycles.
    fn components_avoiding(&self, start: Start) -> Vec<Multigraph> {
        let mut graph = self.graph(false);
        if let Some(start) = self.vertex(start) {
            graph.edges.retain(|edge| !edge.ends.contains(&start));
        }
        let with_cycles = components(&graph, 0..graph.vertices.len())
            .into_iter()
            .filter(|component| component.edges.len() > 1);
        with_cycles
            .map(|component| graph.subgraph(&component.edges).0)
            .collect()
    }

    /// A round trip is a cycle in either direction, or a move and its way back.
    pub fn answer_from_cycles(&self, query: Query, cycles: BigUint) -> BigUint {
        match self.problem.question {
            Question::RoundTrips => cycles * 2u8 + self.problem.moves_from(query.square()).count(),
            _ => cycles,
        }
    }

    fn vertex(&self, start: Start) -> Option<Vertex> {
        start.square().map(|square| self.moves.vertex(square))
    }

    pub fn graph(&self, required: bool) -> Multigraph {
        let vertices = self
            .moves
            .squares()
            .iter()
            .map(|&square| VertexInfo {
                required,
                place: Some(square),
            })
            .collect();
        let mut graph = Multigraph {
            vertices,
            edges: Vec::new(),
            nearly_planar: self.problem.moves.is_planar(),
        };
        for &ends in self.moves.edges() {
            graph.add_edge(ends, false);
        }
        graph
    }
}
