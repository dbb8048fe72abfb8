//! All walks of a query, some of them at random, or any one. The query starts on a square.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::{
    space::{START, WalkSpace},
    tour::try_for_tour,
    walker::{Advance, Walker},
};
use crate::{
    grid::{Square, Vertex},
    solve::{Budget, Count, Problem, Query, Question, Stop, frontier},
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

/// So many walks, each drawn evenly from all, or none if there are none.
pub fn random_walks(
    problem: &Problem,
    query: Query,
    count: usize,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Vec<Vec<Square>>, Stop> {
    let space = WalkSpace::of(problem, query, budget)?;
    if space.has_no_length() {
        return Ok(Vec::new());
    }
    if !problem.question.counts_walks() {
        return Ok(random_shortest_routes(&space, count, rng));
    }
    // Short walks keep near their start, and the rest of a large board would only widen the frontier.
    let mut near = space.squares;
    near.sort_unstable();
    let mut problem = problem.clone();
    if near.len() < problem.grid.open_count() && !problem.question.needs_goal() {
        problem.grid = problem
            .grid
            .with_only(|square| near.binary_search(&square).is_ok())
            .into();
    }
    frontier::random_walks(&problem, query, count, rng, budget)
}

/// Each move of a shortest route comes one nearer to the goal, so the routes from a square are those of such neighbours.
fn random_shortest_routes(
    space: &WalkSpace,
    count: usize,
    rng: &mut fastrand::Rng,
) -> Vec<Vec<Square>> {
    let nearer = |vertex: Vertex| {
        let neighbours = space.neighbours(vertex);
        neighbours.filter(move |&next| space.to_end[next] < space.to_end[vertex])
    };
    let mut nearest_first: Vec<Vertex> = (0..space.len()).collect();
    nearest_first.retain(|&vertex| space.to_end[vertex] <= space.to_end[START]);
    nearest_first.sort_by_key(|&vertex| space.to_end[vertex]);
    let mut routes = vec![Count::default(); space.len()];
    for vertex in nearest_first {
        let onward: BigUint = nearer(vertex).map(|next| &routes[next].0).sum();
        routes[vertex] = Count(onward + u8::from(space.is_end(vertex)));
    }

    let mut drawn = Vec::new();
    for _ in 0..count {
        let mut rank = routes[START].random_below(rng);
        let mut route = vec![START];
        while !space.is_end(route[route.len() - 1]) {
            for next in nearer(route[route.len() - 1]) {
                if rank < routes[next].0 {
                    route.push(next);
                    break;
                }
                rank -= &routes[next].0;
            }
        }
        drawn.push(space.squares_of(&route));
    }
    drawn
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
    let is_tour = problem.question.covers_grid() && !space.has_no_length();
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
