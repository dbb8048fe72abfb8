//! How the solvers of one problem rank: by the cases that they solved, then by their time against a baseline.
//!
//! Each ratio is a geometric mean over the cases that both solved, so one weak solver narrows nobody else's.

use std::cmp::Ordering;

use super::{
    grouping::{grouped, is_named},
    words,
};
use crate::{
    results::{
        TrialResult, UnitResult,
        statistics::{geometric_mean, mean},
    },
    solve::Question,
};

pub struct Standings<'r> {
    /// Those that must find the shortest route, and all that count; the best first.
    pub exact: Vec<Standing<'r>>,
    /// Their times are no match for the others', so they stand apart.
    pub suboptimal: Vec<Standing<'r>>,
    /// As [`words::solver`] spells it.
    pub baseline: String,
    /// Whether the reader chose it.
    pub is_baseline_named: bool,
}

/// One solver at one thread count.
pub struct Standing<'r> {
    pub solver: String,
    /// On each unit.
    pub trials: Vec<Option<&'r TrialResult>>,
    /// The ranked time on each unit.
    pub times: Vec<Option<f64>>,
    /// To the baseline.
    pub ratio: Option<f64>,
    /// On how many units no exact solver was faster.
    pub wins: usize,
    /// For a suboptimal solver.
    pub quality: Option<Suboptimality>,
}

/// Its lengths over the shortest.
#[derive(Clone, Copy)]
pub struct Suboptimality {
    pub mean: f64,
    pub worst: f64,
}

impl<'r> Standings<'r> {
    pub fn of(units: &[&'r UnitResult], baseline: Option<&str>) -> Self {
        let is_route = units[0].header.question == Question::Route;
        let (mut exact, mut suboptimal): (Vec<_>, Vec<_>) = Standing::all(units)
            .into_iter()
            .partition(|it| !is_route || it.first().info.finds_shortest());
        count_wins(&mut exact);
        for standing in &mut suboptimal {
            standing.quality = Suboptimality::of(units, &standing.trials);
        }

        let all = || exact.iter().chain(&suboptimal);
        let named = baseline.and_then(|name| all().rfind(|it| is_named(it.first(), name)));
        let chosen = named
            .or(usual_baseline(&exact))
            .or(usual_baseline(&suboptimal));
        let is_baseline_named = named.is_some();
        let (baseline, times) = chosen
            .map(|it| (it.solver.clone(), it.times.clone()))
            .unwrap_or_default();
        for group in [&mut exact, &mut suboptimal] {
            for standing in group.iter_mut() {
                standing.ratio = ratio(&standing.times, &times);
            }
            group.sort_by(|one, other| one.best_first(other, |it| it.ratio));
        }
        Self {
            exact,
            suboptimal,
            baseline,
            is_baseline_named,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Standing<'r>> {
        self.exact.iter().chain(&self.suboptimal)
    }

    pub fn baseline(&self) -> Option<&Standing<'r>> {
        self.all().find(|it| it.solver == self.baseline)
    }
}

/// The one that solved most, and of those the fastest.
fn usual_baseline<'s, 'r>(standings: &'s [Standing<'r>]) -> Option<&'s Standing<'r>> {
    let mean_time =
        |it: &Standing| geometric_mean(&Vec::from_iter(it.times.iter().flatten().copied()));
    standings
        .iter()
        .min_by(|one, other| one.best_first(other, mean_time))
}

/// The geometric mean of one's times over another's, where both have one.
pub fn ratio(times: &[Option<f64>], baseline: &[Option<f64>]) -> Option<f64> {
    let pairs = times.iter().zip(baseline);
    geometric_mean(&Vec::from_iter(
        pairs.filter_map(|(&time, &base)| Some(time? / base?)),
    ))
}

fn count_wins(standings: &mut [Standing]) {
    let units = standings.first().map_or(0, |it| it.times.len());
    for unit in 0..units {
        let best = standings
            .iter()
            .filter_map(|it| it.times[unit])
            .reduce(f64::min);
        for standing in standings.iter_mut() {
            standing.wins += usize::from(best.is_some() && standing.times[unit] == best);
        }
    }
}

impl<'r> Standing<'r> {
    fn all(units: &[&'r UnitResult]) -> Vec<Self> {
        let placed = units
            .iter()
            .enumerate()
            .flat_map(|(index, unit)| unit.trials.iter().map(move |trial| (index, trial)));
        let mut standings = Vec::new();
        for of_solver in grouped(placed, |(_, trial)| words::solver(trial)) {
            let mut trials = vec![None; units.len()];
            for &(index, trial) in &of_solver {
                trials[index] = Some(trial);
            }
            standings.push(Self {
                solver: words::solver(of_solver[0].1),
                times: trials
                    .iter()
                    .map(|it| it.and_then(TrialResult::ranked_time))
                    .collect(),
                trials,
                ratio: None,
                wins: 0,
                quality: None,
            });
        }
        standings
    }

    pub fn first(&self) -> &'r TrialResult {
        self.trials
            .iter()
            .flatten()
            .next()
            .expect("a standing is made from its trials")
    }

    pub fn solved(&self) -> usize {
        self.times.iter().flatten().count()
    }

    /// The more solved, then the lower measure, with none as the highest.
    fn best_first(&self, other: &Self, measure: impl Fn(&Self) -> Option<f64>) -> Ordering {
        let measure = |standing| measure(standing).unwrap_or(f64::MAX);
        let by_solved = other.solved().cmp(&self.solved());
        by_solved.then(measure(self).total_cmp(&measure(other)))
    }
}

impl Suboptimality {
    /// Over the routes that hold, and whose shortest length is known.
    pub fn of(units: &[&UnitResult], trials: &[Option<&TrialResult>]) -> Option<Self> {
        let mut ratios = Vec::new();
        for (unit, trial) in units.iter().zip(trials) {
            let Some(trial) = trial else { continue };
            for query in (0..unit.queries.len()).filter(|&it| !trial.has_own_fault(it)) {
                if let Some(length) = trial.answer(query).and_then(|it| it.value.length())
                    && let Some(optimal) = unit.optimal(query).filter(|&it| it > 0.0)
                {
                    // A length that was read from text can be rounded down.
                    ratios.push((length / optimal).max(1.0));
                }
            }
        }
        Some(Self {
            mean: mean(&ratios)?,
            worst: ratios.into_iter().fold(1.0, f64::max),
        })
    }
}
