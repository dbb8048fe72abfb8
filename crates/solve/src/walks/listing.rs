//! All walks of a query, or any one.

use gridsweep_base::{Budget, Stop};

use super::{
    space::WalkSpace,
    tour::try_for_tour,
    walker::{Advance, Walker},
};
use crate::{Problem, Query, Question, QuestionExt, Start, frontier, grid::Square};

/// After this many tries there is probably no such walk, which counting may prove sooner than searching.
const TRIES_BEFORE_COUNTING: u64 = 20;
/// The heuristic is of no use for a walk of fewer moves.
const MIN_LONG_WALK: u32 = 4;

pub enum Listed<'w> {
    /// The next walk. A closed walk has its start at both ends.
    Walk(&'w [Square]),
    /// The search has gone on for a while, so the caller should show any output that is waiting.
    Pause,
}

self_cell::self_cell!(
    struct OwnedWalker {
        owner: WalkSpace,
        #[covariant]
        dependent: Walker,
    }
);

/// The walks of a query, in order of their squares. It borrows nothing, so a caller can keep it as long as it likes.
pub struct WalkList {
    problem: Problem,
    /// The search from the current start, if one has begun.
    walker: Option<OwnedWalker>,
    /// The starts of a total that are still to come, the next one last.
    starts: Vec<Square>,
    squares: Vec<Square>,
}

impl WalkList {
    pub fn new(problem: &Problem, query: Query, budget: &Budget) -> Result<Self, Stop> {
        let mut list = Self {
            problem: problem.clone(),
            walker: None,
            starts: Vec::new(),
            squares: Vec::new(),
        };
        if query.start == Start::Any {
            list.starts.extend(starts_of_total(problem));
            list.starts.reverse();
        } else {
            list.begin(WalkSpace::of(problem, query, budget)?);
        }
        Ok(list)
    }

    fn begin(&mut self, space: WalkSpace) {
        self.walker = Some(OwnedWalker::new(space, |space| Walker::new(space)));
    }

    /// Searches until the next walk or pause. Returns `None` once there are no more walks.
    pub fn advance(&mut self, budget: &Budget) -> Result<Option<Listed<'_>>, Stop> {
        let Some(walker) = &mut self.walker else {
            let Some(start) = self.starts.pop() else {
                return Ok(None);
            };
            self.begin(WalkSpace::in_total(&self.problem, start, budget)?);
            return Ok(Some(Listed::Pause));
        };
        match walker.with_dependent_mut(|_, walker| walker.advance()) {
            Advance::Found => {
                let squares = &walker.borrow_owner().squares;
                let walk = walker.borrow_dependent().walk();
                self.squares.clear();
                self.squares
                    .extend(walk.iter().map(|&vertex| squares[vertex]));
                return Ok(Some(Listed::Walk(&self.squares)));
            }
            Advance::Paused => budget.check()?,
            Advance::Done => self.walker = None,
        }
        Ok(Some(Listed::Pause))
    }
}

/// The squares from which a search finds every walk of the grid's total.
fn starts_of_total(problem: &Problem) -> impl Iterator<Item = Square> {
    let starts = if problem.rules.question.depends_on_start() {
        usize::MAX
    } else {
        1
    };
    problem.grid.open_squares().take(starts)
}

/// Any one walk of the query, or `None` if there is none. If its start is `any`, the walk is from the first square that
/// has one.
pub fn any_walk(
    problem: &Problem,
    query: Query,
    budget: &Budget,
) -> Result<Option<Vec<Square>>, Stop> {
    if query.start != Start::Any {
        return walk_from_square(problem, query, budget);
    }
    for start in starts_of_total(problem).map(Start::At) {
        if let Some(walk) = walk_from_square(problem, Query { start, ..query }, budget)? {
            return Ok(Some(walk));
        }
    }
    Ok(None)
}

/// A round trip goes out and straight back only if it must.
fn walk_from_square(
    problem: &Problem,
    query: Query,
    budget: &Budget,
) -> Result<Option<Vec<Square>>, Stop> {
    if problem.rules.question == Question::RoundTrips {
        let mut cycles = problem.clone();
        cycles.rules.question = Question::Cycles;
        if let Some(cycle) = walk_from_square(&cycles, query, budget)? {
            return Ok(Some(cycle));
        }
    }
    let space = WalkSpace::of(problem, query, budget)?;
    let is_tour = space.is_tour && !space.has_no_length();
    // The heuristic finds a tour long before the search would, but only the search can tell that there is none.
    let mut walker = Walker::new(&space);
    for attempt in 0.. {
        // The search finds a short walk at once, so other walks than tours go to the heuristic only once that has failed.
        let is_long = is_tour
            || attempt > 0
                && space.lengths.min >= MIN_LONG_WALK
                && problem.rules.question.counts_walks();
        if is_long
            && let Some(tour) = try_for_tour(&space, attempt, budget)?
            && space.via.iter().all(|via| tour.contains(&via.vertex))
        {
            return Ok(Some(space.squares_of(&tour)));
        }
        match walker.advance() {
            Advance::Found => return Ok(Some(space.squares_of(walker.walk()))),
            Advance::Paused => budget.check()?,
            Advance::Done => break,
        }
        if (is_tour || !space.via.is_empty()) && attempt == TRIES_BEFORE_COUNTING {
            let mut rng = fastrand::Rng::with_seed(0);
            match frontier::random_walks(
                problem,
                query,
                1,
                budget.free_bytes() as f64,
                &mut rng,
                budget,
            ) {
                Ok(Some(mut drawn)) => return Ok(drawn.pop()),
                Ok(None) | Err(Stop::Memory { .. }) => {}
                Err(stop) => return Err(stop),
            }
        }
    }
    Ok(None)
}
