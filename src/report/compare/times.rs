//! The table of old and new times, with their ratios. The surest slow-downs come first.

use super::pairing::TrialPair;
use crate::{
    report::{
        names::Names,
        ratio::Ratio,
        table::{ColumnRole, Table, TableCell},
        words,
    },
    results::{TrialResult, statistics::median},
};

const MAX_ROWS: usize = 60;

/// There is a ratio for each pair.
pub fn times(pairs: &[&TrialPair], ratios: &[Ratio], names: &Names) -> Table {
    let mut sorted: Vec<_> = pairs.iter().zip(ratios).collect();
    sorted.sort_by(|(_, one), (_, other)| lower_end(other).total_cmp(&lower_end(one)));
    // `Table::rows` would point to `gridsweep report` for the rest, which does not have them.
    let left_out = sorted.len().saturating_sub(MAX_ROWS);
    sorted.truncate(MAX_ROWS);

    let rows = sorted
        .into_iter()
        .map(|(pair, ratio)| row(pair, *ratio, names));
    let mut table = Table::new("Time of a pass")
        .columns(ColumnRole::Key, ["instance", "question", "solver"])
        .columns(
            ColumnRole::Number,
            ["old", "new", "new/old", "95% interval"],
        )
        .columns(ColumnRole::Text, [""])
        .rows(rows, MAX_ROWS);
    if left_out > 0 {
        table = table.note(format!("Left out: {left_out} with lower ratios."));
    }
    table
}

/// The pairs that have no ratio, each with the reason.
pub fn unjudged(pairs: &[&TrialPair], names: &Names) -> Table {
    let cell = |trial: &TrialResult| match trial.ranked_time() {
        Some(time) => TableCell::time(Some(time)),
        None => TableCell::unranked(trial),
    };
    let row =
        |pair: &&TrialPair| [pair.names(names), vec![cell(pair.old), cell(pair.new)]].concat();
    let table = Table::new("Timings that cannot be judged")
        .columns(ColumnRole::Key, ["instance", "question", "solver"])
        .columns(ColumnRole::Number, ["old", "new"])
        .rows(pairs.iter().take(MAX_ROWS).map(row), MAX_ROWS);
    match pairs.len().saturating_sub(MAX_ROWS) {
        0 => table,
        more => table.note(format!("Left out: {more} more.")),
    }
}

/// A ratio with no interval could hide any slow-down, so it sorts above all.
fn lower_end(ratio: &Ratio) -> f64 {
    ratio
        .interval
        .map_or(f64::INFINITY, |interval| interval.lower)
}

fn row(pair: &TrialPair, ratio: Ratio, names: &Names) -> Vec<TableCell> {
    let verdict = match ratio.interval {
        Some(interval) if interval.lower > 1.0 => "slower",
        Some(interval) if interval.upper < 1.0 => "faster",
        _ => "",
    };
    let mut row = pair.names(names);
    row.extend([
        TableCell::time(median(pair.old.pass_times())),
        TableCell::time(median(pair.new.pass_times())),
        words::ratio(ratio.value).into(),
        interval(ratio).into(),
        verdict.into(),
    ]);
    row
}

pub fn interval(ratio: Ratio) -> String {
    match ratio.interval {
        Some(interval) => format!("{:.2} to {:.2}", interval.lower, interval.upper),
        None => "too few samples".into(),
    }
}
