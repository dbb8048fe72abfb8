//! `--solver auto` for counts of walks: a portfolio of three counters, which are priced in seconds on one thread.
//!
//! | counter | its price |
//! |---|---|
//! | `bitboard` or `backtrack` | from random walks. It can be too low |
//! | `memoized` | the least that it may take. It can be far too low |
//! | `frontier` | from an order of the edges. It is trusted |
//!
//! The cheapest goes first. A search gets a turn of limited time, and if that is not enough its price rises, until
//! another counter is the cheapest. `frontier` runs to its end. So a wrong price costs a share of the winner's time.

use std::time::{Duration, Instant};

use gridsweep_base::{Budget, Stop, sys::process::own_cpu_time};

use super::{
    Answer, Info, Prepared, Problem, Query, Question, Solver, Unsupported,
    count::{Backtrack, Bitboard, Memoized, SearchEstimate, are_short},
    frontier::{self, Frontier},
    walks::SampledSteps,
};

const BITBOARD_STEP_SECONDS: f64 = 3e-9;
const SHORT_WALK_STEP_SECONDS: f64 = 6e-9;
const BACKTRACK_STEP_SECONDS: f64 = 30e-9;
/// The cost of setting up a search, for each square within its reach.
const STEPS_PER_SQUARE: f64 = 10.0;
/// How far a lister's price goes, on a scale of logarithms, from the sampled steps to those if no walk were stuck.
const DOUBT: f64 = 0.25;
/// Doubt raises no price above this, so that a lister is still tried where `frontier` is slow.
const MAX_DOUBTED_SECONDS: f64 = 60.0;

/// `memoized` has at least about as many states as listing has steps, to this power.
const MEMOIZED_POWER: f64 = 0.5;
const MEMOIZED_STATE_SECONDS: f64 = 200e-9;
/// It usually takes this many times its price.
const MEMOIZED_USUAL_FACTOR: f64 = 10.0;

/// A search of this price is never begun. `frontier` then refuses with the memory that it would need.
const HOPELESS_SECONDS: f64 = 3600.0;
/// If `frontier` runs out of memory, the searches get about this long before that is reported.
const SECONDS_AFTER_REFUSAL: f64 = 10.0;

/// A sweep prices `frontier` as if no more than this were at stake, and for no longer than `MAX_TIME_TO_NAME`.
const MAX_STAKES_TO_NAME: f64 = 0.3;
const MAX_TIME_TO_NAME: Duration = Duration::from_millis(250);

/// The counter with the lowest price. Nothing is tried, so only a problem too large to price in time may get another
/// on a slower machine.
pub fn cheapest_counter(problem: &Problem) -> &'static dyn Solver {
    let budget = Budget::unlimited().with_timeout(MAX_TIME_TO_NAME);
    let usual_price = |search: &Search| search.price * search.kind.usual_factor;
    let searches = priced_searches(problem, &budget).into_iter();
    let Some(search) = searches.min_by(|a, b| usual_price(a).total_cmp(&usual_price(b))) else {
        return &Frontier::Usual;
    };
    let price = usual_price(&search);
    let mut frontier = FrontierPrice::new(problem);
    let is_cheaper = frontier.is_below(price, price.min(MAX_STAKES_TO_NAME), &budget);
    match is_cheaper {
        Ok(false) => search.solver,
        // On a grid that is too large to price, only short walks can be listed.
        Err(_) if problem.rules.lengths.range.max != u32::MAX => search.solver,
        Ok(true) | Err(_) => &Frontier::Usual,
    }
}

pub struct Portfolio;

impl Solver for Portfolio {
    fn info(&self) -> Info {
        Info {
            abilities: Frontier::Usual.info().abilities,
            ..Info::built_in("auto").parallel()
        }
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        Frontier::Usual.supports(problem)
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        _budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        // The lister has a first turn before anything is priced, as most small counts take less time than pricing.
        let frontier = FrontierPrice::new(problem);
        let mut first = Search::new(lister(problem).0, 0.0, LISTER);
        first.time_left = wall_time(frontier.least / 2.0, fastest_pace());
        Ok(Box::new(PreparedPortfolio {
            problem,
            searches: vec![first],
            stopwatch: None,
            frontier,
            stage: Stage::Searching(0),
            refusal: None,
        }))
    }
}

struct PreparedPortfolio<'p> {
    problem: &'p Problem,
    searches: Vec<Search<'p>>,
    /// It is started when the searches are priced.
    stopwatch: Option<Stopwatch>,
    frontier: FrontierPrice<'p>,
    stage: Stage<'p>,
    /// How `frontier` ran out of memory, if it did.
    refusal: Option<Stop>,
}

enum Stage<'p> {
    Choosing,
    /// It is the turn of the search with this index.
    Searching(usize),
    Frontier(Option<Box<dyn Prepared + 'p>>),
}

impl Prepared for PreparedPortfolio<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        loop {
            match &mut self.stage {
                Stage::Choosing => self.stage = self.choose(budget)?,
                &mut Stage::Searching(index) => {
                    match self.searches[index].answer(self.problem, query, budget) {
                        Err(Stop::Timeout) => self.end_turn(index, budget)?,
                        Err(Stop::Memory { .. }) => self.make_room_for(index),
                        answer => return answer,
                    }
                    self.stage = Stage::Choosing;
                }
                Stage::Frontier(prepared) => {
                    match answer_with(&Frontier::Usual, prepared, self.problem, query, budget) {
                        Err(stop @ Stop::Memory { .. }) => self.refusal = Some(stop),
                        answer => return answer,
                    }
                    self.frontier.settle_at(SECONDS_AFTER_REFUSAL);
                    self.stage = Stage::Choosing;
                }
            }
        }
    }
}

impl<'p> PreparedPortfolio<'p> {
    fn choose(&mut self, budget: &Budget) -> Result<Stage<'p>, Stop> {
        let stopwatch = self.stopwatch.get_or_insert_with(|| {
            self.searches = priced_searches(self.problem, budget);
            Stopwatch::start()
        });
        let searches = self.searches.iter_mut().enumerate();
        if let Some((index, search)) = searches.min_by(|a, b| a.1.price.total_cmp(&b.1.price))
            && !self.frontier.wins_against(search.price, budget)?
        {
            let most = self.frontier.seconds.unwrap_or(f64::INFINITY);
            search.time_left = wall_time(search.turn(most), stopwatch.pace);
            stopwatch.restart();
            return Ok(Stage::Searching(index));
        }
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        self.free_memory();
        Ok(Stage::Frontier(None))
    }

    fn end_turn(&mut self, index: usize, budget: &Budget) -> Result<(), Stop> {
        if let Some(stopwatch) = &mut self.stopwatch {
            let search = &mut self.searches[index];
            search.price += search.kind.growth * stopwatch.processor_seconds();
        }
        budget.check()
    }

    /// A search that lacks memory gets what the others hold. If they hold none, it is given up.
    fn make_room_for(&mut self, index: usize) {
        self.searches[index].prepared = None;
        if self.searches.iter().all(|search| search.prepared.is_none()) {
            self.searches.remove(index);
        }
        self.free_memory();
    }

    fn free_memory(&mut self) {
        for search in &mut self.searches {
            search.prepared = None;
        }
    }
}

/// How a kind of search takes its turns.
#[derive(Clone, Copy)]
struct SearchKind {
    /// The length of a turn, as a multiple of the price.
    turn: f64,
    /// What each second of a turn that was too short adds to the price.
    growth: f64,
    /// The usual time, as a multiple of the first price.
    usual_factor: f64,
}

/// A lister begins its query again at every turn, so its turns are few and long.
const LISTER: SearchKind = SearchKind {
    turn: 8.0,
    growth: 1.0,
    usual_factor: 1.0,
};
/// `memoized` goes on from its cache. Its turns add up to between 50 and 75% of the next counter's price.
const MEMOIZED: SearchKind = SearchKind {
    turn: 0.25,
    growth: 2.0,
    usual_factor: MEMOIZED_USUAL_FACTOR,
};

struct Search<'p> {
    solver: &'static dyn Solver,
    kind: SearchKind,
    price: f64,
    prepared: Option<Box<dyn Prepared + 'p>>,
    /// What is left of its turn, which may span many queries.
    time_left: Duration,
}

impl<'p> Search<'p> {
    fn new(solver: &'static dyn Solver, price: f64, kind: SearchKind) -> Self {
        Self {
            solver,
            kind,
            price,
            prepared: None,
            time_left: Duration::ZERO,
        }
    }

    /// The seconds of its next turn. A search that would become hopeless in it gets all of `most`.
    fn turn(&self, most: f64) -> f64 {
        let seconds = self.price * self.kind.turn;
        if self.price + self.kind.growth * seconds >= HOPELESS_SECONDS {
            return most;
        }
        seconds.min(most)
    }

    fn answer(
        &mut self,
        problem: &'p Problem,
        query: Query,
        budget: &Budget,
    ) -> Result<Answer, Stop> {
        let began = Instant::now();
        let budget = budget.for_at_most(self.time_left);
        let answer = answer_with(self.solver, &mut self.prepared, problem, query, &budget);
        self.time_left = self.time_left.saturating_sub(began.elapsed());
        answer
    }
}

/// Prepares `solver` first, unless it is prepared already.
fn answer_with<'p>(
    solver: &'static dyn Solver,
    prepared: &mut Option<Box<dyn Prepared + 'p>>,
    problem: &'p Problem,
    query: Query,
    budget: &Budget,
) -> Result<Answer, Stop> {
    let prepared = match prepared {
        Some(prepared) => prepared,
        None => prepared.insert(solver.prepare(problem, budget)?),
    };
    prepared.answer(query, budget)
}

/// Prices are in processor time, and budgets go by the clock. This relates the two, so that a search still gets its turn
/// on a busy machine.
struct Stopwatch {
    began: Instant,
    processor_time_before: Duration,
    /// The seconds on the clock for each second of processor time, in the last turn.
    pace: f64,
}

impl Stopwatch {
    /// Some systems count processor time in ticks, and a short turn may see none.
    const SLOWEST_PACE: f64 = 16.0;

    fn start() -> Self {
        Self {
            began: Instant::now(),
            processor_time_before: own_cpu_time(),
            pace: fastest_pace(),
        }
    }

    fn restart(&mut self) {
        *self = Self {
            pace: self.pace,
            ..Self::start()
        };
    }

    fn processor_seconds(&mut self) -> f64 {
        let on_the_clock = self.began.elapsed().as_secs_f64();
        let used = own_cpu_time().saturating_sub(self.processor_time_before);
        let pace = on_the_clock / used.as_secs_f64();
        self.pace = pace.max(fastest_pace()).min(Self::SLOWEST_PACE);
        on_the_clock / self.pace
    }
}

fn fastest_pace() -> f64 {
    1.0 / rayon::current_num_threads() as f64
}

fn wall_time(seconds: f64, pace: f64) -> Duration {
    Duration::try_from_secs_f64(seconds * pace).unwrap_or(Duration::MAX)
}

/// The fastest solver that lists the walks of `problem`, and the time of its step.
fn lister(problem: &Problem) -> (&'static dyn Solver, f64) {
    match Bitboard.supports(problem) {
        Ok(()) => (&Bitboard, BITBOARD_STEP_SECONDS),
        Err(_) if are_short(problem) => (&Backtrack, SHORT_WALK_STEP_SECONDS),
        Err(_) => (&Backtrack, BACKTRACK_STEP_SECONDS),
    }
}

/// The searches that can be priced within the budget, and are not hopeless.
fn priced_searches<'p>(problem: &Problem, budget: &Budget) -> Vec<Search<'p>> {
    /// No turn is shorter than the time between two looks at the clock.
    const MIN_SECONDS: f64 = 1e-3;
    let mut searches = Vec::new();
    let Some(listing) = SearchEstimate::of(problem, None, budget) else {
        return searches;
    };
    let (solver, step_seconds) = lister(problem);
    let seconds_of =
        |steps: f64| listing.searches * (steps + listing.squares * STEPS_PER_SQUARE) * step_seconds;
    let price = seconds_of(doubted(listing.steps))
        .min(MAX_DOUBTED_SECONDS)
        .max(seconds_of(listing.steps.mean));
    searches.push(Search::new(solver, price.max(MIN_SECONDS), LISTER));

    if Memoized.supports(problem).is_ok() {
        let twins = Memoized::twins(problem);
        let with_twins = twins.and_then(|twins| SearchEstimate::of(problem, Some(&twins), budget));
        let steps = doubted(with_twins.unwrap_or(listing).steps);
        let states = match problem.rules.question {
            // The paths from all starts share one cache.
            Question::Paths => (listing.searches * steps).powf(MEMOIZED_POWER),
            _ => listing.searches * steps.powf(MEMOIZED_POWER),
        };
        let setting_up = listing.searches * listing.squares;
        let price = MIN_SECONDS + (states + setting_up) * MEMOIZED_STATE_SECONDS;
        searches.push(Search::new(&Memoized, price, MEMOIZED));
    }
    searches.retain(|search| search.price < HOPELESS_SECONDS);
    searches
}

fn doubted(steps: SampledSteps) -> f64 {
    let sampled = steps.mean.max(1.0);
    sampled * (steps.if_never_stuck / sampled).max(1.0).powf(DOUBT)
}

/// The price of `frontier`, which is worked out only as well as a choice needs it.
struct FrontierPrice<'p> {
    problem: &'p Problem,
    /// What building the graphs costs, however narrow they are.
    least: f64,
    seconds: Option<f64>,
    /// The time of a count that would justify the search for an order so far.
    stakes: f64,
}

impl<'p> FrontierPrice<'p> {
    fn new(problem: &'p Problem) -> Self {
        Self {
            problem,
            least: frontier::least_seconds(problem),
            seconds: None,
            stakes: 0.0,
        }
    }

    /// Whether `frontier` is no dearer than `rival`. If not, it looks for a better order when `stakes` have grown much.
    fn is_below(&mut self, rival: f64, stakes: f64, budget: &Budget) -> Result<bool, Stop> {
        if self.seconds.is_none() && rival >= self.least {
            self.work_out(0.0, budget)?;
        }
        if self.seconds.is_some_and(|seconds| seconds > rival) && stakes > 4.0 * self.stakes {
            self.work_out(stakes, budget)?;
        }
        Ok(self.seconds.is_some_and(|seconds| seconds <= rival))
    }

    /// As `is_below`, but a `frontier` that cannot even be priced in time leaves the rest of it to its rival.
    fn wins_against(&mut self, rival: f64, budget: &Budget) -> Result<bool, Stop> {
        match self.is_below(rival, rival, budget) {
            Err(Stop::Timeout) => budget.check().map(|()| false),
            outcome => outcome,
        }
    }

    fn work_out(&mut self, stakes: f64, budget: &Budget) -> Result<(), Stop> {
        // A count that cannot end in time is not worth pricing.
        let margin = Duration::from_secs_f64(self.least / 2.0);
        budget.with_margin(margin).check()?;
        self.seconds = Some(match frontier::price(self.problem, stakes, budget) {
            Ok(seconds) => seconds,
            // If not even its graphs fit, it will refuse at once.
            Err(Stop::Memory { .. }) => 0.0,
            Err(stop) => return Err(stop),
        });
        self.stakes = stakes;
        Ok(())
    }

    fn settle_at(&mut self, seconds: f64) {
        self.seconds = Some(seconds);
        self.stakes = f64::INFINITY;
    }
}
