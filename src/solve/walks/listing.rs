//! All walks of a query, or any one. The query starts on a square.

use std::ops::ControlFlow;

use super::{
    space::WalkSpace,
    tour::try_for_tour,
    walker::{Advance, Walker},
};
use crate::{
    grid::Square,
    solve::{Budget, Problem, Query, Question, Stop, frontier},
};

/// After so many tries there is probably no tour, which counting may prove sooner than searching.
const TRIES_BEFORE_COUNTING: u64 = 20;

pub enum Listed<'w> {
    /// A closed walk has its start at both ends.
    Walk(&'w [Square]),
    /// The search has gone on for a while. What waits to be shown should be.
    Pause,
}

/// In order of their squares, until `visit` breaks.
pub fn list_walks(
    problem: &Problem,
    query: Query,
    budget: &Budget,
    mut visit: impl FnMut(Listed) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let space = WalkSpace::of(problem, query, budget)?;
    let mut walker = Walker::new(&space);
    let mut squares = Vec::new();
    loop {
        let listed = match walker.advance() {
            Advance::Found => {
                squares.clear();
                squares.extend(walker.walk().iter().map(|&vertex| space.squares[vertex]));
                Listed::Walk(&squares)
            }
            Advance::Paused => {
                budget.check()?;
                Listed::Pause
            }
            Advance::Done => return Ok(()),
        };
        if visit(listed).is_break() {
            return Ok(());
        }
    }
}

/// `None` if there is none. A round trip goes out and straight back only if it must.
pub fn any_walk(
    problem: &Problem,
    query: Query,
    budget: &Budget,
) -> Result<Option<Vec<Square>>, Stop> {
    if problem.question == Question::RoundTrips {
        let mut cycles = problem.clone();
        cycles.question = Question::Cycles;
        if let Some(cycle) = any_walk(&cycles, query, budget)? {
            return Ok(Some(cycle));
        }
    }
    let space = WalkSpace::of(problem, query, budget)?;
    let is_tour = space.is_tour && !space.has_no_length();
    // The rule of thumb finds a tour long before the search would, and only the search can tell that there is none.
    let mut walker = Walker::new(&space);
    for attempt in 0.. {
        if is_tour && let Some(tour) = try_for_tour(&space, attempt, budget)? {
            return Ok(Some(space.squares_of(&tour)));
        }
        match walker.advance() {
            Advance::Found => return Ok(Some(space.squares_of(walker.walk()))),
            Advance::Paused => budget.check()?,
            Advance::Done => break,
        }
        if is_tour && attempt == TRIES_BEFORE_COUNTING {
            match frontier::random_walks(
                problem,
                query,
                1,
                &mut fastrand::Rng::with_seed(0),
                budget,
            ) {
                Err(Stop::Memory { .. }) => {}
                drawn => return Ok(drawn?.pop()),
            }
        }
    }
    Ok(None)
}
