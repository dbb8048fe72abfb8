//! Turns each question into counting cycles.
//!
//! | question | graph | answer for the start v |
//! |---|---|---|
//! | cycles | the move graph | half the sum over v's edges |
//! | closed tours | the same, every vertex required | the total |
//! | tours | the same, and an apex joined to every vertex | the edge from the apex to v |
//! | routes | the goals merged; an apex joined to the starts and, by force, to the goal | the edge from the apex to v |

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::graph::{Counts, Multigraph, Node, Want, blocks};
use crate::{
    grid::{MoveGraph, Square, Vertex},
    solve::{Problem, Query, Question, Start},
};

const APEX: Node = Node {
    required: true,
    place: None,
};

/// Makes a count for each query from the counts of the parts.
pub type Assemble = Box<dyn Fn(&[Counts]) -> Vec<BigUint> + Send>;

/// Graphs without cut vertices, and how their cycles give the answers.
pub struct Reduction {
    pub parts: Vec<(Multigraph, Want)>,
    pub assemble: Assemble,
}

impl Reduction {
    fn constant(count: u8, queries: usize) -> Self {
        Self {
            parts: Vec::new(),
            assemble: Box::new(move |_| vec![count.into(); queries]),
        }
    }

    /// Every query gets `factor` times the cycles of all `graphs`.
    fn total(graphs: Vec<Multigraph>, factor: u8, queries: usize) -> Self {
        let sum = |counts: &[Counts]| counts.iter().map(|counts| &counts.total).sum::<BigUint>();
        Self {
            parts: graphs
                .into_iter()
                .map(|graph| (graph, Want::Total))
                .collect(),
            assemble: Box::new(move |counts| vec![sum(counts) * factor; queries]),
        }
    }
}

pub struct Asker<'p> {
    problem: &'p Problem,
    moves: MoveGraph,
}

impl<'p> Asker<'p> {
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
                Reduction::total(in_one_block(self.graph(true)), 1, queries.len())
            }
            Question::Tours => self.tours(&starts, queries.len()),
            Question::Routes => self.routes(starts, self.problem.goal(queries[0])),
            _ if starts.is_empty() => {
                Reduction::total(self.blocks_avoiding(Start::Any), 1, queries.len())
            }
            _ => self.cycles(starts, queries),
        }
    }

    /// The number of cycles that do not touch `start`: all of them, for [`Start::Any`].
    pub fn cycles_avoiding(&self, start: Start) -> Reduction {
        Reduction::total(self.blocks_avoiding(start), 1, 1)
    }

    /// The parts of the graph without `start` that hold cycles.
    fn blocks_avoiding(&self, start: Start) -> Vec<Multigraph> {
        let mut graph = self.graph(false);
        if let Some(start) = self.vertex(start) {
            graph.edges.retain(|edge| !edge.ends.contains(&start));
        }
        let with_cycles = blocks(&graph, 0..graph.nodes.len())
            .into_iter()
            .filter(|block| block.edges.len() > 1);
        with_cycles
            .map(|block| graph.subgraph(&block.edges).0)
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

    fn graph(&self, required: bool) -> Multigraph {
        let nodes = self
            .moves
            .squares()
            .iter()
            .map(|&square| Node {
                required,
                place: Some(square),
            })
            .collect();
        let mut graph = Multigraph {
            nodes,
            edges: Vec::new(),
            nearly_planar: self.problem.moves.is_planar(),
        };
        for &ends in self.moves.edges() {
            graph.add_edge(ends, false);
        }
        graph
    }

    fn cycles(&self, starts: Vec<Vertex>, queries: &[Query]) -> Reduction {
        let graph = self.graph(false);
        let mut is_start = vec![false; graph.nodes.len()];
        starts.iter().for_each(|&start| is_start[start] = true);
        // Each part, with the edges in it of each start that it holds.
        let (mut parts, mut readings) = (Vec::new(), Vec::new());
        for block in blocks(&graph, starts.iter().copied())
            .into_iter()
            .filter(|block| block.edges.len() > 1)
        {
            let (mut part, numbers) = graph.subgraph(&block.edges);
            let incidence = part.incidence();
            let held = numbers.iter().filter(|&(&vertex, _)| is_start[vertex]);
            let held: Vec<_> = held
                .map(|(&vertex, &number)| (vertex, incidence.at(number).to_vec()))
                .collect();
            match held[..] {
                [] => continue,
                [(only, _)] => part.nodes[numbers[&only]].required = true,
                _ => {}
            }
            parts.push((
                part,
                if held.len() == 1 {
                    Want::Total
                } else {
                    Want::EachEdge
                },
            ));
            readings.push(held);
        }
        let direction_factor = 1 + u8::from(self.problem.question == Question::RoundTrips);
        let without_cycles: Vec<_> = queries
            .iter()
            .map(|&query| self.answer_from_cycles(query, BigUint::ZERO))
            .collect();
        let assemble = move |counts: &[Counts]| {
            let mut through = vec![BigUint::ZERO; is_start.len()];
            for (held, counts) in readings.iter().zip(counts) {
                for (start, edges) in held {
                    through[*start] += match held.len() {
                        1 => counts.total.clone(),
                        _ => {
                            edges
                                .iter()
                                .map(|&edge| &counts.edges[edge])
                                .sum::<BigUint>()
                                / 2u8
                        }
                    };
                }
            }
            starts
                .iter()
                .zip(&without_cycles)
                .map(|(&start, rest)| &through[start] * direction_factor + rest)
                .collect()
        };
        Reduction {
            parts,
            assemble: Box::new(assemble),
        }
    }

    fn tours(&self, starts: &[Vertex], queries: usize) -> Reduction {
        let mut graph = self.graph(true);
        let squares = graph.nodes.len();
        if squares < 2 {
            return Reduction::constant(squares as u8, queries);
        }
        let apex = graph.add_node(APEX);
        let spokes: Vec<_> = (0..squares)
            .map(|vertex| graph.add_edge([apex, vertex], starts == [vertex]))
            .collect();
        match (in_one_block(graph), starts.len()) {
            (graphs, 0) => Reduction::total(graphs, 2, queries),
            (graphs, _) if graphs.is_empty() || queries == 1 => {
                Reduction::total(graphs, 1, queries)
            }
            (graphs, _) => {
                let spokes: Vec<_> = starts.iter().map(|&start| spokes[start]).collect();
                Reduction {
                    parts: graphs
                        .into_iter()
                        .map(|graph| (graph, Want::EachEdge))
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

    /// The routes from a vertex are its routes to the root of its block, times the routes from that root.
    fn routes(&self, starts: Vec<Vertex>, goal: &[Square]) -> Reduction {
        let mut graph = self.graph(false);
        let sink = graph.add_node(Node {
            required: false,
            place: goal.first().copied().filter(|_| goal.len() == 1),
        });
        let mut merged: Vec<Vertex> = (0..sink).collect();
        goal.iter()
            .for_each(|&square| merged[self.moves.vertex(square)] = sink);
        graph
            .edges
            .iter_mut()
            .for_each(|edge| edge.ends = edge.ends.map(|end| merged[end]));
        graph.edges.retain(|edge| edge.ends != [sink, sink]);
        let starts: Vec<Vertex> = starts.into_iter().map(|start| merged[start]).collect();

        let mut is_needed = vec![false; graph.nodes.len()];
        starts.iter().for_each(|&start| is_needed[start] = true);
        let (mut parts, mut legs) = (Vec::new(), Vec::new());
        for block in blocks(&graph, [sink]) {
            let ends = block.edges.iter().flat_map(|&edge| graph.edges[edge].ends);
            let mut entries: Vec<Vertex> = ends
                .filter(|&end| end != block.root && is_needed[end])
                .collect();
            entries.sort_unstable();
            entries.dedup();
            is_needed[block.root] |= !entries.is_empty();
            if entries.is_empty() || block.edges.len() == 1 {
                legs.extend(
                    entries
                        .into_iter()
                        .map(|from| (from, block.root, Ways::One)),
                );
                continue;
            }
            let (mut part, numbers) = graph.subgraph(&block.edges);
            let apex = part.add_node(APEX);
            part.add_edge([apex, numbers[&block.root]], true);
            for &from in &entries {
                let edge = part.add_edge([apex, numbers[&from]], false);
                let ways = if entries.len() == 1 {
                    Ways::Total(parts.len())
                } else {
                    Ways::Edge(parts.len(), edge)
                };
                legs.push((from, block.root, ways));
            }
            parts.push((
                part,
                if entries.len() == 1 {
                    Want::Total
                } else {
                    Want::EachEdge
                },
            ));
        }
        let assemble = move |counts: &[Counts]| {
            let mut routes = FxHashMap::from_iter([(sink, BigUint::from(1u8))]);
            for &(from, to, ways) in legs.iter().rev() {
                let from_here = match ways {
                    Ways::One => routes[&to].clone(),
                    Ways::Total(part) => &routes[&to] * &counts[part].total,
                    Ways::Edge(part, edge) => &routes[&to] * &counts[part].edges[edge],
                };
                routes.insert(from, from_here);
            }
            starts
                .iter()
                .map(|start| routes.get(start).cloned().unwrap_or_default())
                .collect()
        };
        Reduction {
            parts,
            assemble: Box::new(assemble),
        }
    }
}

/// Where to read the number of ways across one block.
#[derive(Clone, Copy)]
enum Ways {
    One,
    Total(usize),
    Edge(usize, usize),
}

/// `graph`, if one block holds all of it. Otherwise no cycle passes every vertex, and there is nothing to count.
fn in_one_block(graph: Multigraph) -> Vec<Multigraph> {
    let incidence = graph.incidence();
    let mut vertices = 0..graph.nodes.len();
    let is_whole = blocks(&graph, vertices.clone()).len() == 1
        && vertices.all(|vertex| incidence.at(vertex).len() > 1);
    if is_whole { vec![graph] } else { Vec::new() }
}
