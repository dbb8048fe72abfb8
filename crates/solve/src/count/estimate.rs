//! Estimates the steps that it takes to list the walks of all queries, from random walks at a few of their starts.

use std::time::Duration;

use gridsweep_base::Budget;
use rustc_hash::FxHashSet;

use crate::{
    Problem, Query, QuestionExt, Start,
    grid::Square,
    walks::{SampledSteps, WalkSpace, sample_steps},
};

/// The most starts that are sampled.
const SAMPLED_STARTS: usize = 5;
const WALKS_PER_START: u32 = 50;
const MAX_MOVES_PER_WALK: usize = 2000;
/// On a larger grid, finding the squares that a long walk can reach takes too long.
const MAX_SQUARES: usize = 100_000;
/// No timeout covers an estimate for `--solver all`, so it has this one.
const MAX_TIME: Duration = Duration::from_millis(100);

/// The steps of a search that turns back only when it is stuck or on the goal.
pub fn plain_steps(problem: &Problem) -> Option<f64> {
    let sample = StartSample::of(problem)?;
    let steps = sample.starts.iter().map(|&(query, start)| {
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
            while !stops.contains(&head) && visited.len() < MAX_MOVES_PER_WALK {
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
    });
    Some(median(steps) * sample.searches)
}

/// The steps of a search that also turns back when it can see that the walk will not count.
pub fn pruned_steps(problem: &Problem) -> Option<f64> {
    let budget = Budget::unlimited().with_timeout(MAX_TIME);
    let estimate = SearchEstimate::of(problem, None, &budget)?;
    Some(estimate.steps.mean * estimate.searches)
}

/// The work of listing, as some number of searches from one start.
#[derive(Clone, Copy)]
pub struct SearchEstimate {
    pub searches: f64,
    pub steps: SampledSteps,
    /// The squares that a search must first find its way about.
    pub squares: f64,
}

impl SearchEstimate {
    /// Returns `None` if the budget is too small. `classes` has a number for each open square, which is the same for
    /// those that are one choice.
    pub fn of(problem: &Problem, classes: Option<&[usize]>, budget: &Budget) -> Option<Self> {
        let sample = StartSample::of(problem)?;
        let squares = Vec::from_iter(classes.iter().flat_map(|_| problem.grid.open_squares()));
        let mut all = Vec::new();
        for &(mut query, start) in &sample.starts {
            query.start = Start::At(start);
            let space = WalkSpace::of(problem, query, budget).ok()?;
            let class_of = |vertex| match classes {
                Some(classes) => classes[squares.partition_point(|&at| at < space.squares[vertex])],
                None => vertex,
            };
            all.push((sample_steps(&space, class_of), space.len()));
        }
        Some(Self {
            searches: sample.searches,
            steps: SampledSteps {
                mean: median(all.iter().map(|(steps, _)| steps.mean)),
                if_never_stuck: median(all.iter().map(|(steps, _)| steps.if_never_stuck)),
            },
            squares: median(all.iter().map(|&(_, squares)| squares as f64)),
        })
    }
}

/// Some of the starts that a problem is searched from.
struct StartSample {
    starts: Vec<(Query, Square)>,
    /// How many searches like theirs the problem takes.
    searches: f64,
}

impl StartSample {
    fn of(problem: &Problem) -> Option<Self> {
        let squares = problem.grid.open_count();
        let longest = problem.possible_lengths().max as usize;
        if longest > MAX_SQUARES || problem.has_no_length() || problem.queries.is_empty() {
            return None;
        }
        let mut searches = 0.0;
        for query in &problem.queries {
            searches += match query.start {
                Start::At(_) => 1.0,
                // A total finds each closed walk from only one of its squares.
                Start::Any if problem.rules.question.is_closed() => {
                    squares as f64 / longest.max(1) as f64
                }
                Start::Any => squares as f64,
            };
        }
        let count = SAMPLED_STARTS.min(searches.ceil() as usize);
        let mut starts = Vec::new();
        for index in 0..count {
            let middle_of = |len: usize| (2 * index + 1) * len / (2 * count);
            let query = problem.queries[middle_of(problem.queries.len())];
            let anywhere = || problem.grid.open_squares().nth(middle_of(squares));
            starts.push((query, query.start.square().or_else(anywhere)?));
        }
        (count > 0).then_some(Self { starts, searches })
    }
}

/// One lucky walk can make the estimate from a single start far too high.
fn median(steps: impl Iterator<Item = f64>) -> f64 {
    let mut steps = Vec::from_iter(steps);
    steps.sort_by(f64::total_cmp);
    steps[steps.len() / 2]
}
