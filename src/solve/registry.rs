//! The list of built-in solvers, and the choice that `auto` makes.

use std::sync::Arc;

use super::{
    Problem, Question, Solver,
    count::{Backtrack, Bitboard},
    frontier::Frontier,
    route::{AStar, Bfs, Jps, Junction, Stack, Weighted},
};
use crate::grid::Steps;

/// The solvers of `--solver all`.
pub fn built_in() -> Vec<Arc<dyn Solver>> {
    vec![
        Arc::new(Backtrack),
        Arc::new(Bitboard),
        Arc::new(Frontier::Usual),
        Arc::new(Stack),
        Arc::new(Bfs),
        Arc::new(AStar),
        Arc::new(Jps),
        Arc::new(Junction),
    ]
}

/// Solvers that run only when they are named.
pub fn on_request() -> Vec<Arc<dyn Solver>> {
    vec![Arc::new(Frontier::Recount), Arc::new(Weighted::default())]
}

/// Up to this many squares, listing the walks takes less than planning how to count them.
const FEW_SQUARES: usize = 12;
/// From this many queries on, preparing the grid pays.
const MANY_QUERIES: usize = 16;

/// The solver expected to be fastest.
pub fn auto(problem: &Problem) -> Arc<dyn Solver> {
    if problem.question.counts_walks() {
        return if problem.grid.open_count() <= FEW_SQUARES {
            Arc::new(Bitboard)
        } else {
            Arc::new(Frontier::Usual)
        };
    }
    let one_goal = problem.has_one_goal();
    if problem.question == Question::ShortestRoutes || one_goal && Bfs.supports(problem).is_ok() {
        Arc::new(Bfs)
    } else if problem.queries.len() >= MANY_QUERIES
        && Junction.supports(problem).is_ok()
        && (one_goal || is_mostly_corridors(problem))
    {
        Arc::new(Junction)
    } else if Jps.supports(problem).is_ok() {
        Arc::new(Jps)
    } else {
        Arc::new(AStar)
    }
}

fn is_mostly_corridors(problem: &Problem) -> bool {
    let steps = Steps::new(&problem.grid, problem.moves);
    let forks = (0..problem.grid.cell_count() as u32)
        .filter(|&cell| steps.exits(cell).count_ones() > 2)
        .count();
    forks * 3 < problem.grid.open_count()
}
