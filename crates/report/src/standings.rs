//! How the solvers of one problem rank: by the cases that they solved, then by a measure against the best.
//!
//! Each ratio is a geometric mean over the cases that both solved, so one weak solver narrows nobody else's.

use std::cmp::Ordering;

use gridsweep_base::ColdSort;
use gridsweep_run::results::{
    TrialResult, UnitResult,
    statistics::{geometric_mean, mean},
};
use gridsweep_solve::Question;

use super::{
    grouping::grouped,
    measure::{Measure, PairSource},
    ratio::{Ratio, mean_ratio},
    solver_names::SolverNames,
    words,
};

pub struct Standings<'r> {
    pub measure: Measure,
    /// The measure's name in titles.
    pub noun: String,
    /// The solvers that count, or that must find the shortest route. The best comes first.
    pub exact: Vec<Standing<'r>>,
    /// The solvers whose routes may be too long, or were. They do less, so they are ranked apart.
    pub suboptimal: Vec<Standing<'r>>,
    /// The name of the solver that ratios are to.
    pub baseline: String,
    /// Whether the reader chose the baseline.
    pub is_baseline_named: bool,
}

/// One solver at one thread count.
#[derive(Clone)]
pub struct Standing<'r> {
    /// The name that is shown.
    pub solver: String,
    /// Its place in the reader's order.
    place: Option<usize>,
    /// Its trial on each unit.
    pub trials: Vec<Option<&'r TrialResult>>,
    /// Its figure on each unit.
    pub values: Vec<Option<f64>>,
    /// The number of units on which it answered every query rightly, and was checked if it is external.
    pub solved: usize,
    /// Its ratio to the baseline.
    pub ratio: Option<Ratio>,
    /// The best solver's geometric mean times the ratio to it, so that solvers compare even if they solved different units.
    pub figure: Option<f64>,
    /// The number of units on which no exact solver was better.
    pub wins: usize,
    /// Only a suboptimal solver has this.
    pub quality: Option<Suboptimality>,
}

/// A solver's lengths over the shortest.
#[derive(Clone, Copy)]
pub struct Suboptimality {
    pub mean: f64,
    pub worst: f64,
    pub routes: usize,
    /// How many of the routes are the shortest.
    pub shortest: usize,
}

impl<'r> Standings<'r> {
    pub fn of(
        units: &[&'r UnitResult],
        measure: Measure,
        names: &SolverNames,
        baseline: Option<&str>,
    ) -> Self {
        let is_route = units[0].header.rules.question == Question::Route;
        let (mut exact, mut suboptimal): (Vec<_>, Vec<_>) = Standing::all(units, &measure, names)
            .into_iter()
            .partition(|standing| {
                !is_route || standing.first().info.finds_shortest() && !standing.has_long_routes()
            });
        count_wins(&mut exact);
        for standing in &mut suboptimal {
            standing.quality = Suboptimality::of(units, &standing.trials);
        }

        let all = exact.iter().chain(&suboptimal);
        let named = baseline
            .and_then(|name| {
                all.rev()
                    .find(|standing| names.is_called(standing.first(), name))
            })
            .cloned();
        let mut standings = Self {
            noun: measure.noun_for(units),
            measure,
            exact,
            suboptimal,
            baseline: String::new(),
            is_baseline_named: named.is_some(),
        };
        let by_medians =
            |one: &&Standing, other: &&Standing| one.best_first(other, Standing::geometric_mean);
        if let Some(best) = standings.contenders().iter().min_by(by_medians).cloned() {
            standings.rank_against(&best);
            // Round by round, a close rival can turn out to be the better one.
            let leader = standings.contenders()[0].clone();
            if leader.solver != best.solver {
                standings.rank_against(&leader);
            }
        }
        if let Some(named) = named {
            standings.set_baseline(&named);
        }
        standings
    }

    /// The order stays, since a weak baseline would narrow it to the few units that it solved.
    fn set_baseline(&mut self, baseline: &Standing) {
        self.baseline = baseline.solver.clone();
        for standing in self.exact.iter_mut().chain(&mut self.suboptimal) {
            standing.ratio = standing.ratio_to(baseline, &self.measure);
        }
    }

    fn rank_against(&mut self, leader: &Standing) {
        self.set_baseline(leader);
        let level = leader.geometric_mean();
        for group in [&mut self.exact, &mut self.suboptimal] {
            // A figure of 0 or less has no logarithm, and so no ratio.
            let mut values = group.iter().flat_map(Standing::measured);
            let has_ratios = values.all(|value| value > 0.0);
            for standing in group.iter_mut() {
                standing.figure = match standing.ratio.zip(level) {
                    Some((ratio, level)) if has_ratios => Some(ratio.value * level),
                    _ => mean(&standing.measured()),
                };
            }
            group.cold_sort_by(|one, other| one.best_first(other, |standing| standing.figure));
        }
    }

    /// All solvers in the reader's order, or else from the best.
    pub fn all(&self) -> impl Iterator<Item = &Standing<'r>> {
        let mut all = Vec::from_iter(self.exact.iter().chain(&self.suboptimal));
        all.cold_sort_by_key(|standing| standing.place);
        all.into_iter()
    }

    pub fn baseline(&self) -> Option<&Standing<'r>> {
        self.all().find(|standing| standing.solver == self.baseline)
    }

    /// The solvers that can be the best. One whose route may be too long cannot, unless there is no other.
    pub fn contenders(&self) -> &[Standing<'r>] {
        if self.exact.is_empty() {
            &self.suboptimal
        } else {
            &self.exact
        }
    }

    /// The best figure on a unit, of those that can win.
    pub fn best(&self, unit: usize) -> Option<f64> {
        best_of(self.contenders(), unit)
    }

    /// The figure that the ratios on a unit are to: the reader's baseline, or else the best.
    pub fn reference(&self, unit: usize) -> Option<f64> {
        if self.is_baseline_named {
            self.baseline()?.values[unit]
        } else {
            self.best(unit)
        }
    }
}

/// The geometric mean of some figures over a baseline's, where both are above 0.
pub fn ratio(values: &[Option<f64>], baseline: &[Option<f64>]) -> Option<f64> {
    let mut ratios = Vec::new();
    for (&value, &base) in values.iter().zip(baseline) {
        if let Some((value, base)) = value.zip(base)
            && value > 0.0
            && base > 0.0
        {
            ratios.push(value / base);
        }
    }
    geometric_mean(&ratios)
}

fn best_of(standings: &[Standing], unit: usize) -> Option<f64> {
    let values = standings
        .iter()
        .filter_map(|standing| standing.winning_value(unit));
    values.reduce(f64::min)
}

fn count_wins(standings: &mut [Standing]) {
    let units = standings
        .first()
        .map_or(0, |standing| standing.values.len());
    for unit in 0..units {
        let best = best_of(standings, unit);
        for standing in standings.iter_mut() {
            standing.wins += usize::from(best.is_some() && standing.winning_value(unit) == best);
        }
    }
}

impl<'r> Standing<'r> {
    fn all(units: &[&'r UnitResult], measure: &Measure, names: &SolverNames) -> Vec<Self> {
        let mut placed = Vec::new();
        for (index, unit) in units.iter().enumerate() {
            placed.extend(names.trials(unit).into_iter().map(|trial| (index, trial)));
        }
        let mut standings = Vec::new();
        for of_solver in grouped(placed, |(_, trial)| words::solver(trial)) {
            let mut trials = vec![None; units.len()];
            for &(index, trial) in &of_solver {
                trials[index] = Some(trial);
            }
            let (_, first) = of_solver[0];
            standings.push(Self {
                solver: names.name(first),
                place: names.place(first),
                values: trials.iter().map(|&trial| measure.of(trial?)).collect(),
                solved: of_solver
                    .iter()
                    .filter(|(_, trial)| trial.can_win())
                    .count(),
                trials,
                ratio: None,
                figure: None,
                wins: 0,
                quality: None,
            });
        }
        standings
    }

    /// Its trials, on the units where it has one.
    pub fn all_trials(&self) -> impl Iterator<Item = &'r TrialResult> {
        self.trials.iter().flatten().copied()
    }

    pub fn first(&self) -> &'r TrialResult {
        let first = self.all_trials().next();
        first.expect("a standing is made from its trials")
    }

    /// Its figures over those of `other`, on the units that both solved. Its ratio to itself has no interval.
    pub fn ratio_to(&self, other: &Standing, measure: &Measure) -> Option<Ratio> {
        let mut pairs = Vec::new();
        for (&ours, &theirs) in self.trials.iter().zip(&other.trials) {
            if let Some((ours, theirs)) = ours.zip(theirs) {
                pairs.extend(measure.pair(theirs, ours, PairSource::OneRun));
            }
        }
        let mut ratio = mean_ratio(&pairs)?;
        if self.solver == other.solver || measure.is_exact() {
            ratio.interval = None;
        }
        Some(ratio)
    }

    /// Whether it is wrong on some unit, and there only for routes that are longer than it promised.
    pub fn has_long_routes(&self) -> bool {
        self.all_trials().any(|trial| trial.has_only_long_routes)
    }

    pub fn has_solved_all(&self) -> bool {
        self.solved == self.values.len()
    }

    /// Its figure on a unit, if that can win.
    pub fn winning_value(&self, unit: usize) -> Option<f64> {
        self.values[unit].filter(|_| self.trials[unit].is_some_and(TrialResult::can_win))
    }

    /// The number of units on which it has a figure that can win.
    pub fn contested(&self) -> usize {
        (0..self.values.len())
            .filter_map(|unit| self.winning_value(unit))
            .count()
    }

    /// Its figures, on the units where it has one.
    pub fn measured(&self) -> Vec<f64> {
        self.values.iter().flatten().copied().collect()
    }

    pub fn geometric_mean(&self) -> Option<f64> {
        geometric_mean(&Vec::from_iter(
            self.measured().into_iter().filter(|&value| value > 0.0),
        ))
    }

    /// Orders by the cases that were solved and measured, and then by `score`, with none as the worst.
    fn best_first(&self, other: &Self, score: impl Fn(&Self) -> Option<f64>) -> Ordering {
        let score = |standing| score(standing).unwrap_or(f64::MAX);
        let cases = |standing: &Self| {
            (
                standing.contested(),
                standing.solved,
                standing.measured().len(),
            )
        };
        cases(other)
            .cmp(&cases(self))
            .then(score(self).total_cmp(&score(other)))
    }
}

impl Suboptimality {
    /// It is taken over the routes that hold, and whose shortest length is known.
    pub fn of(units: &[&UnitResult], trials: &[Option<&TrialResult>]) -> Option<Self> {
        let mut ratios = Vec::new();
        for (unit, trial) in units.iter().zip(trials) {
            let Some(trial) = trial else { continue };
            let queries = 0..unit.queries.len();
            ratios.extend(queries.filter_map(|query| unit.length_over_optimal(trial, query)));
        }
        Some(Self {
            mean: mean(&ratios)?,
            routes: ratios.len(),
            shortest: ratios.iter().filter(|&&ratio| ratio == 1.0).count(),
            worst: ratios.into_iter().fold(1.0, f64::max),
        })
    }
}
