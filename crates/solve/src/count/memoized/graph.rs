//! The part of a move graph that the walks can use, with its twins.

use gridsweep_base::{Budget, Stop};
use rustc_hash::FxHashMap;

use crate::{
    Problem, Query, QueryExt, QuestionExt,
    grid::{Square, Vertex},
    walks::WalkSpace,
};

pub struct WalkGraph {
    /// The square of each vertex, in reading order. A goal is not among them, unless it is the start.
    pub squares: Vec<Square>,
    pub neighbours: Vec<Vec<Vertex>>,
    /// The number of goal squares that are one move from each vertex.
    pub finishes: Vec<u32>,
}

impl WalkGraph {
    pub fn of_paths(problem: &Problem) -> Self {
        Self::new(problem, problem.grid.open_squares().collect(), &[])
    }

    /// The start, and the squares that lie on a short enough way from there to the goal, or back.
    pub fn of_routes(problem: &Problem, query: Query, budget: &Budget) -> Result<Self, Stop> {
        let space = WalkSpace::of(problem, query, budget)?;
        let from_start = space.distances_to(|vertex| vertex == 0);
        let is_useful = |&vertex: &Vertex| {
            vertex == 0
                || !space.is_end(vertex)
                    && from_start[vertex] + space.to_end[vertex] <= space.lengths.max
        };
        let mut squares = space.squares_of(&Vec::from_iter((0..space.len()).filter(is_useful)));
        squares.sort_unstable();
        let goal = if problem.rules.question.is_closed() {
            &[query.square()]
        } else {
            problem.goal(query)
        };
        Ok(Self::new(problem, squares, goal))
    }

    fn new(problem: &Problem, squares: Vec<Square>, goal: &[Square]) -> Self {
        let (mut neighbours, mut finishes) = (Vec::new(), Vec::new());
        for &square in &squares {
            let vertices = problem
                .moves_from(square)
                .filter_map(|next| squares.binary_search(&next).ok());
            neighbours.push(Vec::from_iter(vertices));
            let goals = problem
                .moves_from(square)
                .filter(|next| goal.binary_search(next).is_ok());
            finishes.push(goals.count() as u32);
        }
        Self {
            squares,
            neighbours,
            finishes,
        }
    }

    /// For each vertex, the first of its twins. Twins have the same neighbours apart from each other, so they can be
    /// exchanged in any walk.
    pub fn first_twins(&self) -> Vec<Vertex> {
        let mut firsts = Vec::from_iter(0..self.squares.len());
        for are_joined in [false, true] {
            let mut by_neighbours = FxHashMap::default();
            for (vertex, first) in firsts.iter_mut().enumerate() {
                let mut around = self.neighbours[vertex].clone();
                around.extend(are_joined.then_some(vertex));
                around.sort_unstable();
                let twin = *by_neighbours
                    .entry((around, self.finishes[vertex]))
                    .or_insert(vertex);
                *first = twin.min(*first);
            }
        }
        firsts
    }
}
