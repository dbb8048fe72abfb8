//! Walks that are drawn at random, each as likely as any other. The walks are numbered, by listing them, by counting
//! shortest routes or by `frontier`, and then numbers are drawn.
//!
//! Each method numbers the walks differently. A seed must give the same walks at any `--memory`, so the choice of method
//! never looks at the budget.

use std::cmp::Reverse;

use gridsweep_base::{Budget, Count, CountExt, Stop};

use super::{
    sampling::sample_steps,
    space::{START, WalkSpace},
    walker::{Advance, Walker},
};
use crate::{
    Problem, Query, QuestionExt, frontier,
    grid::{Square, Vertex},
};

/// Up to so many steps, listing the walks twice takes no time.
const FEW_STEPS: f64 = 1e6;
/// Up to so many steps listing is still worth a try, where counting would take over [`MAX_COUNTING_BYTES`].
const MAX_STEPS: f64 = 1e10;
const MAX_COUNTING_BYTES: f64 = 2e9;
/// The memory of a draw while it is made, and for each of its squares.
const BYTES_PER_DRAW: usize = 400;
const BYTES_PER_SQUARE: usize = 32;
/// The draws of one call take no more than this, or than a quarter of the free memory.
const MAX_BYTES: u64 = 256 << 20;

/// Up to `count` walks of `query`, as many as fit in memory at one time. It gives none only if there are none.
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
    let bytes_each = BYTES_PER_DRAW + BYTES_PER_SQUARE * space.lengths.max as usize;
    let room = MAX_BYTES.min(budget.free_bytes() / 4) as usize;
    let count = count.min(room / bytes_each).max(1);
    let _lease = budget.reserve((count * bytes_each) as u64)?;

    if !problem.rules.question.counts_walks() {
        return shortest_routes(&space, count, rng, budget);
    }
    // The estimate samples random walks, which miss the few long branches of a maze, so it can be far too low.
    let steps = sample_steps(&space, |vertex| vertex).mean;
    if steps < FEW_STEPS
        && let Some(drawn) = from_list(&space, 10.0 * FEW_STEPS, count, rng, budget)?
    {
        return Ok(drawn);
    }
    let narrowed = narrowed(problem, query, &space);
    if steps < MAX_STEPS {
        if let Some(drawn) =
            frontier::random_walks(&narrowed, query, count, MAX_COUNTING_BYTES, rng, budget)?
        {
            return Ok(drawn);
        }
        if let Some(drawn) = from_list(&space, MAX_STEPS, count, rng, budget)? {
            return Ok(drawn);
        }
    }
    let drawn = frontier::random_walks(&narrowed, query, count, f64::INFINITY, rng, budget)?;
    Ok(drawn.expect("no estimate is over an infinite limit"))
}

/// Short walks keep near their start, and the rest of a large board would only widen the frontier.
fn narrowed(problem: &Problem, query: Query, space: &WalkSpace) -> Problem {
    let mut near = [&space.squares, problem.goal(query)].concat();
    near.sort_unstable();
    let mut narrowed = problem.clone();
    narrowed.grid = problem
        .grid
        .with_only(|square| near.binary_search(&square).is_ok())
        .into();
    narrowed
}

/// Goes through the walks once to count them, and again to pick those that were drawn. `None` if the first time takes
/// more than `most_steps`.
fn from_list(
    space: &WalkSpace,
    most_steps: f64,
    count: usize,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Option<Vec<Vec<Square>>>, Stop> {
    let mut walker = Walker::new(space);
    let mut total = 0_u64;
    loop {
        match walker.advance() {
            Advance::Found => total += 1,
            Advance::Paused if walker.steps as f64 > most_steps => return Ok(None),
            Advance::Paused => budget.check()?,
            Advance::Done if total == 0 => return Ok(Some(Vec::new())),
            Advance::Done => break,
        }
    }

    let mut picks: Vec<(u64, usize)> = (0..count)
        .map(|number| (rng.u64(..total), number))
        .collect();
    picks.sort_unstable_by_key(|&pick| Reverse(pick));
    let mut drawn = vec![Vec::new(); count];
    let mut walker = Walker::new(space);
    let mut rank = 0;
    while !picks.is_empty() {
        if walker.advance() != Advance::Found {
            budget.check()?;
            continue;
        }
        while let Some((_, number)) = picks.pop_if(|(picked, _)| *picked == rank) {
            drawn[number] = space.squares_of(walker.walk());
        }
        rank += 1;
    }
    Ok(Some(drawn))
}

/// Each move of a shortest route comes one nearer to the goal, so the routes from a square are those of such neighbours.
fn shortest_routes(
    space: &WalkSpace,
    count: usize,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Vec<Vec<Square>>, Stop> {
    let nearer = |vertex: Vertex| {
        let neighbours = space.neighbours(vertex);
        neighbours.filter(move |&next| space.to_end[next] < space.to_end[vertex])
    };
    let mut lease = budget.reserve_for::<Count>(space.len())?;
    let from_start = space.distances_to(|vertex| vertex == START);
    let mut routes = vec![Count::default(); space.len()];
    // The vertices furthest from the start come last, and on a shortest route they are nearest to the goal.
    for vertex in (0..space.len()).rev() {
        budget.check_sometimes(vertex as u64)?;
        if from_start[vertex] + space.to_end[vertex] == space.to_end[START] {
            let onward = nearer(vertex).map(|next| routes[next].as_big());
            routes[vertex] = Count::from_big(
                onward.fold(u8::from(space.is_end(vertex)).into(), |sum, more| {
                    sum + more
                }),
            );
            lease.grow(routes[vertex].as_big().bits() / 8)?;
        }
    }

    let mut drawn = Vec::new();
    for _ in 0..count {
        budget.check()?;
        let mut rank = routes[START].random_below(rng);
        let mut route = vec![START];
        while !space.is_end(route[route.len() - 1]) {
            for next in nearer(route[route.len() - 1]) {
                if rank < *routes[next].as_big() {
                    route.push(next);
                    break;
                }
                rank -= routes[next].as_big();
            }
        }
        drawn.push(space.squares_of(&route));
    }
    Ok(drawn)
}
