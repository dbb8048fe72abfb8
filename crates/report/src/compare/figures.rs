//! One measure on both sides, with its ratios. The surest slow-downs come first.

use gridsweep_run::results::TrialResult;
use gridsweep_solve::{Origin, Question};

use super::pairing::TrialPair;
use crate::{
    measure::Measure,
    names::Names,
    ratio::{Ratio, Ratios, ratios},
    table::{ColumnRole, Table, TableCell},
    words::{self, counted},
};

pub const MAX_ROWS: usize = 60;
/// With less preparation than this share of its pass, a solver's queries say nothing that its pass does not.
const MIN_PREPARED_SHARE: f64 = 0.02;
const RATIO_COLUMNS: [&str; 3] = ["new/old", "95% from", "to"];

pub struct MeasureComparison<'p> {
    pub measure: Measure,
    /// The pairs that have a ratio, in the order of `ratios`.
    pairs: Vec<&'p TrialPair<'p>>,
    pub ratios: Ratios,
    /// The number of pairs that have no ratio, as a figure is missing on one side, or is not above 0 and changed.
    pub without_ratio: usize,
}

impl<'p> MeasureComparison<'p> {
    pub fn of(measure: Measure, timed: Vec<&'p TrialPair<'p>>) -> Self {
        let (mut pairs, mut samples) = (Vec::new(), Vec::new());
        let mut without_ratio = 0;
        for pair in timed {
            match measure.pair(pair.old, pair.new, pair.source()) {
                Some(paired) => {
                    pairs.push(pair);
                    samples.push(paired);
                }
                None => without_ratio += usize::from(measure.of(pair.old) != measure.of(pair.new)),
            }
        }
        Self {
            ratios: ratios(&samples),
            measure,
            pairs,
            without_ratio,
        }
    }

    /// Compares passes, and also queries wherever preparation could hide a change in them.
    pub fn of_passes_and_queries(timed: Vec<&'p TrialPair<'p>>) -> Vec<Self> {
        let prepares = |trial: &TrialResult| {
            trial
                .ranked_time()
                .is_some_and(|pass| trial.preparation() > MIN_PREPARED_SHARE * pass)
        };
        // A built-in counter does all its work in preparing, and then only looks its answers up.
        let is_lookup = |pair: &TrialPair| {
            pair.unit.header.rules.question != Question::Route
                && pair.new.info.origin == Origin::BuiltIn
        };
        let queried = Vec::from_iter(timed.iter().copied().filter(|pair| !is_lookup(pair)));
        let mut comparisons = vec![Self::of(Measure::Pass, timed)];
        if queried
            .iter()
            .any(|pair| prepares(pair.old) || prepares(pair.new))
        {
            comparisons.push(Self::of(Measure::Query, queried));
        }
        comparisons
    }

    /// Words to put after a finding, to say which measure it is about. They are empty for the usual one.
    pub fn qualifier(&self) -> String {
        match &self.measure {
            Measure::Pass => String::new(),
            other => format!(" by {}", other.noun()),
        }
    }

    pub fn table(&self, names: &Names, most_rows: usize) -> Table {
        let mut sorted: Vec<_> = self.pairs.iter().zip(&self.ratios.each).collect();
        sorted.sort_by(|(_, one), (_, other)| lower_end(other).total_cmp(&lower_end(one)));
        let rows = sorted
            .iter()
            .take(most_rows)
            .map(|&(pair, &ratio)| self.row(pair, ratio, names));
        let mut title = self.measure.noun();
        if !matches!(self.measure, Measure::Metric(_)) {
            title[..1].make_ascii_uppercase();
        }
        let table = Table::new(title)
            .columns(ColumnRole::Key, ["instance", "question", "solver"])
            .columns(ColumnRole::Number, ["old", "new"])
            .columns(ColumnRole::Number, RATIO_COLUMNS)
            .columns(ColumnRole::Text, ["change"])
            .rows(rows, usize::MAX)
            .with_one_unit_a_row();
        // `Table::rows` would point to `gridsweep report` for the rest, which does not have them.
        match sorted.len().saturating_sub(most_rows) {
            0 => table,
            more => table.note(format!(
                "Left out: {more} with lower ratios, which --format csv has."
            )),
        }
    }

    fn row(&self, pair: &TrialPair, ratio: Ratio, names: &Names) -> Vec<TableCell> {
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
        let mut row = pair.names(names);
        row.extend(
            [pair.old, pair.new]
                .map(|trial| TableCell::measured(self.measure.quantity(), self.measure.of(trial))),
        );
        row.extend(ratio_cells(ratio));
        row.push(change);
        row
    }

    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if let Some(mean) = self.ratios.mean {
            let interval = match mean.interval {
                Some(interval) => format!("{:.2} to {:.2}", interval.lower, interval.upper),
                None => "too few samples".into(),
            };
            remarks.push(format!(
                "Geometric mean of new over old{}: {} ({interval}).",
                self.qualifier(),
                words::ratio(mean.value)
            ));
        }
        if self.without_ratio > 0 {
            let cases = counted(self.without_ratio, "case");
            remarks.push(format!(
                "No ratio{}, as one side has no figure above 0: {cases}.",
                self.qualifier()
            ));
        }
        remarks
    }
}

/// The geometric mean of each measure.
pub fn means(measures: &[MeasureComparison]) -> Table {
    let row = |compared: &MeasureComparison| {
        Some(
            [
                vec![compared.measure.noun().into()],
                ratio_cells(compared.ratios.mean?),
            ]
            .concat(),
        )
    };
    Table::new("Geometric mean")
        .columns(ColumnRole::Key, ["measure"])
        .columns(ColumnRole::Number, RATIO_COLUMNS)
        .rows(measures.iter().filter_map(row), usize::MAX)
}

/// The pairs that have no ratio for a wrong or missing answer, each with the reason.
pub fn unjudged(pairs: &[&TrialPair], names: &Names, most_rows: usize) -> Table {
    let cell = |trial: &TrialResult| match trial.ranked_time() {
        Some(time) => TableCell::time(Some(time)),
        None => TableCell::unranked(trial),
    };
    let row =
        |pair: &&TrialPair| [pair.names(names), vec![cell(pair.old), cell(pair.new)]].concat();
    let table = Table::new("Timings that cannot be judged")
        .columns(ColumnRole::Key, ["instance", "question", "solver"])
        .columns(ColumnRole::Number, ["old", "new"])
        .rows(pairs.iter().take(most_rows).map(row), usize::MAX);
    match pairs.len().saturating_sub(most_rows) {
        0 => table,
        more => table.note(format!("Left out: {more} more.")),
    }
}

fn ratio_cells(ratio: Ratio) -> Vec<TableCell> {
    let ends = ratio
        .interval
        .map(|interval| [interval.lower, interval.upper]);
    let end = |index: usize| {
        ends.map(|ends| TableCell::number(format!("{:.2}", ends[index]), ends[index]))
            .unwrap_or_default()
    };
    vec![TableCell::ratio(Some(ratio.value)), end(0), end(1)]
}

/// A ratio with no interval could hide any slow-down, so it sorts above all.
fn lower_end(ratio: &Ratio) -> f64 {
    ratio
        .interval
        .map_or(f64::INFINITY, |interval| interval.lower)
}
