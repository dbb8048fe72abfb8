//! What every route solver needs to meet the solver traits.

use crate::{
    grid::{Cell, Grid},
    solve::{Problem, Question, Trace, Unsupported},
};

pub fn answers_route(problem: &Problem, name: &str) -> Result<(), Unsupported> {
    Unsupported::unless(
        problem.question == Question::Route,
        &format!("{name} answers only route"),
    )
}

pub fn trace(
    grid: &Grid,
    route: impl IntoIterator<Item = Cell>,
    tried: impl IntoIterator<Item = Cell>,
) -> Option<Trace> {
    let route = route.into_iter().map(|cell| grid.square(cell)).collect();
    Some(Trace::new(
        route,
        tried.into_iter().map(|cell| grid.square(cell)).collect(),
    ))
}
