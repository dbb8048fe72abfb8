//! Solvers that look for one route, on the flat grid.

mod astar;
mod best_first;
mod bfs;
mod cell_set;
mod jps;
mod junction;
mod stack;

pub use astar::AStar;
pub use bfs::Bfs;
pub use jps::Jps;
pub use junction::Junction;
pub use stack::Stack;

use super::{Problem, Question, Trace, Unsupported};
use crate::grid::{Cell, Grid};

fn answers_route(problem: &Problem, name: &str) -> Result<(), Unsupported> {
    Unsupported::unless(
        problem.question == Question::Route,
        &format!("{name} answers only route"),
    )
}

fn trace(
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
