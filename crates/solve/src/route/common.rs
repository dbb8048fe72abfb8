//! Helpers for implementing `Solver` and `Prepared`, which the route solvers share.

use gridsweep_base::Stop;

use crate::{
    Answer, Problem, Question, Trace, Unsupported, UnsupportedExt,
    grid::{COST_LIMIT, Cell, Grid, MovesExt, WrapExt},
};

/// Refuses, for the solver called `name`, every question but `route`.
pub fn answers_route(problem: &Problem, name: &str) -> Result<(), Unsupported> {
    Unsupported::unless(
        problem.rules.question == Question::Route,
        &format!("{name} answers only route"),
    )
}

/// Like [`answers_route`], and also refuses moves that have no fixed directions.
pub fn answers_route_on_grid(problem: &Problem, name: &str) -> Result<(), Unsupported> {
    answers_route(problem, name)?;
    Unsupported::unless(
        problem.rules.moves.has_directions(),
        &format!("{name} does not take graphs, rooks, bishops, queens or combined pieces"),
    )
}

/// Like [`answers_route_on_grid`], and also refuses a grid that wraps, where the solver's estimates of distance would not hold.
pub fn answers_flat_route(problem: &Problem, name: &str) -> Result<(), Unsupported> {
    answers_route_on_grid(problem, name)?;
    Unsupported::unless(
        problem.grid.wrap().is_none(),
        &format!("{name} does not take a grid that wraps"),
    )
}

/// Converts a route and the tried cells to a trace of squares.
pub fn trace(grid: &Grid, route: &[Cell], tried: &[Cell]) -> Trace {
    let squares = |cells: &[Cell]| cells.iter().map(|&cell| grid.square(cell)).collect();
    Trace::new(squares(route), squares(tried))
}

/// The answer for `route`. The route's cells are worked out only if the problem wants them.
pub fn answer(
    problem: &Problem,
    length: Option<f64>,
    nodes: u64,
    route: impl FnOnce() -> Vec<Cell>,
) -> Answer {
    let answer = Answer::route(length).with_nodes(nodes);
    if !problem.wants_routes {
        return answer;
    }
    let grid = &problem.grid;
    answer.with_route(route().into_iter().map(|cell| grid.square(cell)).collect())
}

/// The failure of a route whose cost is too high to be exact.
pub fn too_costly() -> Stop {
    Stop::Failed(format!(
        "its route costs {COST_LIMIT} or more, which cannot be added up exactly: divide the costs"
    ))
}
