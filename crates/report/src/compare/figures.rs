//! One measure on both sides, with its ratios. The surest slow-downs come first.

use gridsweep_base::ColdSort;
use gridsweep_run::results::TrialResult;
use gridsweep_solve::Origin;

use super::pairing::TrialPair;
use crate::{
    measure::Measure,
    names::Names,
    ratio::{Ratio, Ratios, ratios},
    table::{ColumnRole, Table, TableCell},
    words,
};

pub const MAX_ROWS: usize = 60;
/// With less preparation than this share of its pass, a solver's pass says nothing that its queries do not.
const MIN_PREPARED_SHARE: f64 = 0.02;
const RATIO_COLUMNS: [&str; 3] = ["new/old", "95% from", "to"];

pub struct MeasureComparison<'p> {
    pub measure: Measure,
    /// The pairs that have a ratio, each with its old and its new figure, in the order of `ratios`.
    pairs: Vec<(&'p TrialPair<'p>, [f64; 2])>,
    pub ratios: Ratios,
    /// The solver of each pair that has no ratio, as a figure is missing, or is not above 0 and changed.
    pub without_ratio: Vec<String>,
}

impl<'p> MeasureComparison<'p> {
    pub fn of(measure: Measure, timed: &[&'p TrialPair<'p>]) -> Self {
        let (mut pairs, mut samples, mut without_ratio) = (Vec::new(), Vec::new(), Vec::new());
        for &pair in timed {
            let [old, new] = [pair.old, pair.new].map(|trial| measure.of(trial));
            if let Some(mut paired) = measure.pair(pair.old, pair.new, pair.source()) {
                paired.solver = pair.solver();
                pairs.push((pair, paired.centres()));
                samples.push(paired);
            } else if old.is_none() || old != new {
                without_ratio.push(words::solver(if old.is_none() {
                    pair.old
                } else {
                    pair.new
                }));
            }
        }
        Self {
            ratios: ratios(&samples),
            measure,
            pairs,
            without_ratio,
        }
    }

    /// Compares queries where there are many routes to find, and whole passes unless they would only repeat that.
    pub fn by_default(timed: &[&'p TrialPair<'p>]) -> Vec<Self> {
        let prepares = |trial: &TrialResult| {
            let pass = trial.ranked_time().unwrap_or(0.0);
            trial.preparation() > MIN_PREPARED_SHARE * pass
        };
        let (mut by_query, mut by_pass) = (Vec::new(), Vec::new());
        for &pair in timed {
            let has_many_routes = Measure::usual_for(&[pair.unit]) == Measure::Query;
            let has_preparation = prepares(pair.old) || prepares(pair.new);
            // A long start-up must not hide slower queries. A built-in solver's last steps may be mere look-ups.
            if has_many_routes || has_preparation && pair.new.info.origin != Origin::BuiltIn {
                by_query.push(pair);
            }
            if !has_many_routes || has_preparation {
                by_pass.push(pair);
            }
        }
        let mut comparisons = vec![
            Self::of(Measure::Query, &by_query),
            Self::of(Measure::Pass, &by_pass),
        ];
        comparisons
            .retain(|compared| !compared.pairs.is_empty() || !compared.without_ratio.is_empty());
        comparisons
    }

    pub fn ratios_of(&self, solver: &str) -> impl Iterator<Item = Ratio> {
        let all = self.pairs.iter().zip(&self.ratios.each);
        all.filter_map(move |((pair, _), &ratio)| (pair.solver() == solver).then_some(ratio))
    }

    pub fn table(&self, names: &Names, most_rows: usize) -> Table {
        let mut sorted: Vec<_> = self.pairs.iter().zip(&self.ratios.each).collect();
        sorted.cold_sort_by(|(_, one), (_, other)| lower_end(other).total_cmp(&lower_end(one)));
        let mut rows = sorted.iter().map(|&((pair, figures), &ratio)| {
            let figures =
                figures.map(|figure| TableCell::measured(self.measure.quantity(), Some(figure)));
            [pair.names(names), figures.into(), self.ratio_cells(ratio)].concat()
        });
        let mut title = self.measure.noun();
        if !matches!(self.measure, Measure::Metric(_)) {
            title[..1].make_ascii_uppercase();
        }
        Table::new(title)
            .columns(ColumnRole::Key, ["instance", "question", "solver"])
            .columns(ColumnRole::Number, ["old", "new"])
            .columns(ColumnRole::Number, RATIO_COLUMNS)
            .columns(ColumnRole::Text, ["change"])
            .rows_of("--format csv", &mut rows, most_rows)
            .with_one_unit(3..5)
            .without_empty_columns()
    }

    /// The ratio, the ends of its interval unless it is exact, and what they show.
    fn ratio_cells(&self, ratio: Ratio) -> Vec<TableCell> {
        let [worse, better] = if self.measure.is_time() {
            ["slower", "faster"]
        } else {
            ["more", "less"]
        };
        let change = match ratio.interval {
            None => "too few samples".into(),
            Some(interval) if interval.lower > 1.0 => TableCell::bad(worse),
            Some(interval) if interval.upper < 1.0 => better.into(),
            Some(_) => TableCell::default(),
        };
        let [lower, upper] = match ratio.interval.filter(|_| !self.measure.is_exact()) {
            Some(ends) => {
                [ends.lower, ends.upper].map(|end| TableCell::number(format!("{end:.3}"), end))
            }
            None => Default::default(),
        };
        vec![TableCell::ratio(Some(ratio.value)), lower, upper, change]
    }
}

/// The geometric mean of each solver, by each measure.
pub fn means(title: &str, measures: &[MeasureComparison]) -> Table {
    let mut rows = Vec::new();
    for compared in measures {
        for (solver, mean) in &compared.ratios.means {
            let names = vec![solver.into(), compared.measure.noun().into()];
            rows.push([names, compared.ratio_cells(*mean)].concat());
        }
    }
    Table::new(title)
        .columns(ColumnRole::Key, ["solver", "measure"])
        .columns(ColumnRole::Number, RATIO_COLUMNS)
        .columns(ColumnRole::Text, ["change"])
        .rows(rows, usize::MAX)
        .without_empty_columns()
}

/// The pairs that have no ratio for a wrong or missing answer, each with the reason.
pub fn unjudged(pairs: &[&TrialPair], names: &Names, most_rows: usize) -> Table {
    let cell = |trial: &TrialResult| match trial.ranked_time() {
        Some(time) => TableCell::time(Some(time)),
        None => TableCell::unranked(trial),
    };
    let row =
        |pair: &&TrialPair| [pair.names(names), vec![cell(pair.old), cell(pair.new)]].concat();
    Table::new("Timings that cannot be judged")
        .columns(ColumnRole::Key, ["instance", "question", "solver"])
        .columns(ColumnRole::Number, ["old", "new"])
        .rows_of("--format csv", &mut pairs.iter().map(row), most_rows)
}

/// A ratio with no interval could hide any slow-down, so it sorts above all.
fn lower_end(ratio: &Ratio) -> f64 {
    ratio
        .interval
        .map_or(f64::INFINITY, |interval| interval.lower)
}
