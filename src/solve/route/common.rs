//! What every route solver needs to meet the solver traits.

use crate::{
    grid::{Cell, Grid},
    solve::{Problem, Question, Trace, Unsupported},
};

/// Refuses, for the solver called `name`, every question but `route`.
pub fn answers_route(problem: &Problem, name: &str) -> Result<(), Unsupported> {
    Unsupported::unless(
        problem.question == Question::Route,
        &format!("{name} answers only route"),
    )
}

/// The trace of a search that thinks in cells.
pub fn trace(grid: &Grid, route: &[Cell], tried: &[Cell]) -> Trace {
    let squares = |cells: &[Cell]| cells.iter().map(|&cell| grid.square(cell)).collect();
    Trace::new(squares(route), squares(tried))
}
