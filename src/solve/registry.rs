//! The list of built-in solvers.

use std::sync::Arc;

use super::{
    Solver,
    count::{Backtrack, Bitboard, Memoized},
    frontier::Frontier,
    route::{AStar, Bfs, Jps, Junction, Stack, Subgoal, Weighted},
};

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
        Arc::new(Subgoal),
    ]
}

/// The built-in solver of this name, as `--solver` spells it, for [`Problem::solve_with`](crate::Problem::solve_with).
pub fn built_in_solver(name: &str) -> Option<Arc<dyn Solver>> {
    let mut solvers = built_in().into_iter().chain(on_request());
    solvers.find(|solver| solver.info().name == name)
}

/// Solvers that run only when they are named.
pub fn on_request() -> Vec<Arc<dyn Solver>> {
    vec![
        Arc::new(Frontier::Recount),
        Arc::new(Memoized),
        Arc::new(Weighted::default()),
    ]
}
