//! Where squares become vertices: makes a problem's move graph, and hands it to the reduction for its question.

use std::time::Duration;

use gridsweep_base::{Budget, Stop};
use gridsweep_frontier::graph::{
    CycleCounts, Edge, Multigraph, Position, VertexInfo, looks_planar,
};
use num_bigint::BigUint;

use super::{
    cycles, distinct,
    parts::Reduction,
    paths, routes,
    sum::CycleSum,
    symmetries::Symmetries,
    tours, via,
    walks::{self, WalkGraphs},
};
use crate::{
    Problem, Query, QueryExt, Question, QuestionExt, Start,
    grid::{MoveGraph, Moves, MovesExt, Steps, Vertex},
};

/// The memory that the graph, its copies and its schedule use, for each vertex and each edge.
const BYTES_PER_VERTEX: usize = 100;
const BYTES_PER_EDGE: usize = 450;
/// The time that a reduction takes for each edge, at least. Routes of bounded length drop most edges at once, and take less.
const TIME_PER_EDGE: Duration = Duration::from_nanos(250);
const TIME_PER_EDGE_OF_SHORT_ROUTES: Duration = Duration::from_nanos(40);

pub struct Reducer<'p> {
    problem: &'p Problem,
    moves: MoveGraph,
}

impl<'p> Reducer<'p> {
    pub fn new(problem: &'p Problem) -> Self {
        Self {
            problem,
            moves: MoveGraph::new(&problem.grid, problem.rules.moves),
        }
    }

    /// A reduction cannot be interrupted, so this fails if one would outlast the budget.
    pub fn check_time(&self, budget: &Budget) -> Result<(), Stop> {
        let rules = &self.problem.rules;
        let is_bounded = rules.lengths.range.max != u32::MAX;
        let per_edge = if rules.question == Question::Routes && is_bounded {
            TIME_PER_EDGE_OF_SHORT_ROUTES
        } else {
            TIME_PER_EDGE
        };
        let margin = per_edge.mul_f64(self.moves.edges().len() as f64);
        budget.with_margin(margin).check()
    }

    /// `queries` share their goal. Except for closed tours, they all start on squares or all start anywhere. If the
    /// problem filters its walks, they all have one answer.
    pub fn reduce(&self, queries: &[Query]) -> Reduction {
        if queries.is_empty() {
            return Reduction::constant(0, 0);
        }
        if self.problem.filters_walks() {
            return self.cycle_sum(queries[0]).into_total(queries.len());
        }
        let graph = self.graph();
        let starts: Vec<Vertex> = queries
            .iter()
            .filter_map(|query| self.vertex(query.start))
            .collect();
        let symmetries = &self.symmetries(queries);
        match self.problem.rules.question {
            Question::ClosedTours => tours::closed(graph, queries.len()),
            Question::Tours => tours::open(graph, &starts, queries.len(), symmetries),
            Question::Routes => routes::to_goal(graph, &starts, &self.goal(queries[0]), symmetries),
            Question::FullRoutes => {
                tours::to_goal(graph, &starts, &self.goal(queries[0]), symmetries)
            }
            Question::Paths => paths::from(graph, &starts, queries.len(), symmetries),
            _ if starts.is_empty() => cycles::total(graph, queries.len()),
            Question::RoundTrips => {
                self.as_round_trips(cycles::through(&graph, starts, symmetries), queries)
            }
            _ => cycles::through(&graph, starts, symmetries),
        }
    }

    /// The answer to `query` in a form that can be counted by length.
    pub fn cycle_sum(&self, query: Query) -> CycleSum {
        if self.problem.rules.is_distinct {
            distinct::classes(self.problem, &self.moves, &self.graph())
        } else {
            self.walk_graphs(query).into()
        }
    }

    /// The graphs for the walks of `query`. Symmetric walks all count, and the short walks are not yet filtered by the
    /// range of lengths.
    pub fn walk_graphs(&self, query: Query) -> WalkGraphs {
        if self.problem.filters_walks() {
            return via::walk_graphs(self.problem, query, &self.problem.via);
        }
        let problem = self.problem;
        let start = self.vertex(query.start);
        let mut walks = WalkGraphs::default();
        let is_alone = match problem.rules.question {
            Question::Routes => problem.goal(query).contains(&query.square()),
            Question::Tours => self.moves.squares().len() == 1,
            Question::FullRoutes => {
                self.moves.squares() == problem.goal(query) && self.moves.squares().len() == 1
            }
            _ => false,
        };
        if is_alone {
            walks.short_walks.push(vec![
                query.start.square().unwrap_or(self.moves.squares()[0]),
            ]);
            return walks;
        }
        walks.graphs = match (problem.rules.question, start) {
            (Question::Cycles | Question::RoundTrips, _) => walks::of_cycles(self.graph(), start),
            (Question::Routes, Some(start)) => {
                let goal = self.goal(query);
                walks::of_routes(self.graph_of_routes(start, &goal), start, &goal)
            }
            (Question::Paths, _) => paths::graphs(self.graph(), start),
            _ => Vec::from_iter(
                self.reduce(&[query])
                    .parts
                    .into_iter()
                    .map(|part| part.graph),
            ),
        };
        walks.both_ways = start.is_none() && !problem.rules.question.is_closed();
        if problem.rules.question == Question::RoundTrips {
            let start = query.square();
            walks.both_ways = true;
            walks.short_walks.extend(
                problem
                    .moves_from(start)
                    .map(|next| vec![start, next, start]),
            );
        }
        walks
    }

    fn as_round_trips(&self, cycles: Reduction, queries: &[Query]) -> Reduction {
        let moves: Vec<usize> = queries
            .iter()
            .map(|&query| self.moves_from_start(query))
            .collect();
        let assemble = move |counts: &[CycleCounts]| {
            (cycles.assemble)(counts)
                .into_iter()
                .zip(&moves)
                .map(|(cycles, &moves)| round_trips(cycles, moves))
                .collect()
        };
        Reduction {
            parts: cycles.parts,
            assemble: Box::new(assemble),
        }
    }

    fn symmetries(&self, queries: &[Query]) -> Symmetries {
        match queries {
            // One query needs only totals.
            [_] => Symmetries(Vec::new()),
            _ => Symmetries(self.problem.symmetries(queries[0])),
        }
    }

    fn moves_from_start(&self, query: Query) -> usize {
        self.problem.moves_from(query.square()).count()
    }

    fn goal(&self, query: Query) -> Vec<Vertex> {
        let squares = self.problem.goal(query).iter();
        squares.map(|&square| self.moves.vertex(square)).collect()
    }

    fn vertex(&self, start: Start) -> Option<Vertex> {
        start.square().map(|square| self.moves.vertex(square))
    }

    /// The move graph, with nothing required or forced.
    fn graph(&self) -> Multigraph {
        let mut graph = Multigraph {
            nearly_planar: self.problem.rules.moves.is_planar(),
            lengths: self
                .problem
                .tells_lengths_apart()
                .then_some(self.problem.rules.lengths.range),
            ..Multigraph::default()
        };
        for &square in self.moves.squares() {
            graph.add_vertex(VertexInfo {
                required: false,
                place: Some(Position {
                    row: square.row,
                    col: square.col,
                }),
            });
        }
        for &ends in self.moves.edges() {
            graph.edges.push(Edge {
                ends,
                forced: false,
                moves: 1,
            });
        }
        graph.nearly_planar |= self.problem.rules.moves == Moves::Edges && looks_planar(&graph);
        graph
    }

    /// The move graph without the edges that every route from `start` within the greatest length keeps off.
    fn graph_of_routes(&self, start: Vertex, goal: &[Vertex]) -> Multigraph {
        let mut graph = self.graph();
        let (from_start, to_goal) = (graph.distances_from(&[start]), graph.distances_from(goal));
        let longest = u64::from(self.problem.rules.lengths.range.max);
        let is_in_time = |from: Vertex, to: Vertex| {
            u64::from(from_start[from]) + 1 + u64::from(to_goal[to]) <= longest
        };
        graph.edges.retain(
            |&Edge {
                 ends: [one, other], ..
             }| is_in_time(one, other) || is_in_time(other, one),
        );
        graph
    }
}

/// A round trip is a cycle in either direction, or a move and its way back.
fn round_trips(cycles: BigUint, moves: usize) -> BigUint {
    cycles * 2u8 + moves
}

pub fn graph_bytes(problem: &Problem) -> usize {
    problem.grid.open_count() * BYTES_PER_VERTEX + move_count(problem) / 2 * BYTES_PER_EDGE
}

/// The moves of the whole grid, in both directions. For a rider it is an upper bound.
pub fn move_count(problem: &Problem) -> usize {
    let (grid, moves) = (&problem.grid, problem.rules.moves);
    if moves.has_directions() {
        Steps::new(grid, moves).move_count()
    } else {
        moves.most_moves(grid)
    }
}
