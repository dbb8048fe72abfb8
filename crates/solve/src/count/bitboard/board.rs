//! A problem as sets of squares, and the first branches of its searches.

use gridsweep_base::{Budget, Lease, Stop};

use super::{
    search::{BATCH, Branch, SearchNode},
    square_set::{MAX_SQUARES, NeighbourSets, SquareSet},
};
use crate::{
    Problem,
    grid::{MoveGraph, Vertex},
};

pub struct PreparedBitboard<'p, S> {
    pub problem: &'p Problem,
    pub graph: MoveGraph,
    pub neighbours: NeighbourSets<S>,
    _lease: Lease,
}

impl<'p, S: SquareSet> PreparedBitboard<'p, S> {
    pub fn new(problem: &'p Problem, graph: MoveGraph, budget: &Budget) -> Result<Self, Stop> {
        let mut neighbours = [S::empty(); MAX_SQUARES + 1];
        for &[a, b] in graph.edges() {
            neighbours[a] = neighbours[a] | S::of(b);
            neighbours[b] = neighbours[b] | S::of(a);
        }
        // A worker's stack holds up to a batch for each step of the longest walk.
        let nodes_per_worker = BATCH * graph.squares().len();
        let lease =
            budget.reserve_for::<SearchNode<S>>(rayon::current_num_threads() * nodes_per_worker)?;
        Ok(Self {
            problem,
            graph,
            neighbours,
            _lease: lease,
        })
    }

    /// The squares that are one move from any of `squares`.
    pub fn around(&self, squares: S) -> S {
        let mut around = S::empty();
        for square in squares.members() {
            around = around | self.neighbours[square];
        }
        around
    }

    /// The one branch of the walks from `start` through `free` to `ends`, or none if there is no first step.
    pub fn path_branches(&self, start: Vertex, free: S, ends: S) -> Vec<Branch<S>> {
        let options = self.neighbours[start] & free;
        if options.is_empty() {
            return Vec::new();
        }
        let node = SearchNode { free, options };
        vec![Branch { node, ends }]
    }

    /// The branches of the cycles through `start` and `free`, one for each first step. A cycle must come back by a
    /// later neighbour than it left by, so it is found in one direction only.
    pub fn cycle_branches(&self, start: Vertex, free: S) -> Vec<Branch<S>> {
        let exits = self.neighbours[start] & free;
        let mut branches = Vec::new();
        for first_step in exits.members() {
            let ends = exits & !S::below(first_step + 1);
            if !ends.is_empty() {
                let options = S::of(first_step);
                let node = SearchNode { free, options };
                branches.push(Branch { node, ends });
            }
        }
        branches
    }
}
