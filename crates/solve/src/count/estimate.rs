//! Estimates how many steps it takes to list walks, by Knuth's method. Along one random walk, the product of the
//! numbers of choices so far estimates how many walks are that long.
//!
//! The walks are seeded, so a problem has the same estimate on every machine.

use gridsweep_base::Budget;
use rustc_hash::FxHashSet;

use crate::{
    Problem, Query, QuestionExt, Start,
    grid::Square,
    walks::{WalkSpace, Walker},
};

/// The most starts that are sampled.
const SAMPLED_STARTS: usize = 5;
const WALKS_PER_START: u32 = 50;
/// The walks of a larger grid are too long to sample, and its graph is made outside any budget.
const MAX_SQUARES: usize = 100_000;

/// The steps of a search that turns back only when it is stuck or on the goal.
pub fn plain_steps(problem: &Problem) -> Option<f64> {
    for_all_queries(problem, |query, start| {
        let stops = if problem.rules.question.covers_grid() {
            &[]
        } else {
            problem.goal(query)
        };
        let mut random = fastrand::Rng::with_seed(0);
        let mut steps = 0.0;
        for _ in 0..WALKS_PER_START {
            let mut visited = FxHashSet::from_iter([start]);
            let mut head = start;
            let mut walks_as_long = 1.0;
            while !stops.contains(&head) && steps < f64::INFINITY {
                let choices = Vec::from_iter(
                    problem
                        .moves_from(head)
                        .filter(|next| !visited.contains(next)),
                );
                walks_as_long *= choices.len() as f64;
                let Some(next) = random.choice(choices) else {
                    break;
                };
                steps += walks_as_long;
                visited.insert(next);
                head = next;
            }
        }
        steps / f64::from(WALKS_PER_START)
    })
}

/// The steps of a search that also turns back when it can see that the walk will not count.
pub fn pruned_steps(problem: &Problem) -> Option<f64> {
    for_all_queries(problem, |mut query, start| {
        query.start = Start::At(start);
        let space = WalkSpace::of(problem, query, &Budget::unlimited());
        space.map_or(0.0, |space| Walker::new(&space).estimated_steps())
    })
}

/// Scales up the median of a few starts. One lucky walk can make a single estimate far too high.
fn for_all_queries(problem: &Problem, steps_from: impl Fn(Query, Square) -> f64) -> Option<f64> {
    if problem.grid.open_count() > MAX_SQUARES || problem.has_no_length() {
        return None;
    }
    let mut starts = Vec::new();
    for &query in &problem.queries {
        match query.start {
            Start::At(square) => starts.push((query, square)),
            // A total of closed walks finds each from one of its squares, so it costs little more than one start.
            Start::Any if problem.rules.question.is_closed() => {
                starts.extend(
                    problem
                        .grid
                        .open_squares()
                        .next()
                        .map(|first| (query, first)),
                );
            }
            Start::Any => starts.extend(problem.grid.open_squares().map(|square| (query, square))),
        }
    }
    let sampled = starts
        .iter()
        .step_by(starts.len().div_ceil(SAMPLED_STARTS).max(1));
    let mut steps = Vec::from_iter(sampled.map(|&(query, start)| steps_from(query, start)));
    steps.sort_by(f64::total_cmp);
    Some(steps.get(steps.len() / 2)? * starts.len() as f64)
}
