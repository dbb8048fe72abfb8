//! The times of two runs.

use super::{pairing::TrialPair, ratio::Ratio};
use crate::{
    report::{
        table::{ColumnRole, Table, TableCell},
        words,
    },
    results::statistics::median,
};

const MOST_ROWS: usize = 60;

pub fn interval(ratio: Ratio) -> String {
    ratio
        .interval
        .map_or("too few samples".into(), |(lower, upper)| {
            format!("{lower:.2} to {upper:.2}")
        })
}

/// The surest slow-downs come first.
pub fn times(timed: &[&TrialPair], each: &[Ratio]) -> Table {
    let mut rows: Vec<_> = timed.iter().zip(each).collect();
    let lower_end = |ratio: &Ratio| ratio.interval.map_or(f64::INFINITY, |(lower, _)| lower);
    rows.sort_by(|one, other| lower_end(other.1).total_cmp(&lower_end(one.1)));
    let row = |&(both, &ratio): &(&&TrialPair, &Ratio)| {
        let verdict = match ratio.interval {
            Some((lower, _)) if lower > 1.0 => "slower",
            Some((_, upper)) if upper < 1.0 => "faster",
            _ => "",
        };
        let times = [both.old, both.new].map(|trial| TableCell::time(median(trial.pass_times())));
        both.names()
            .into_iter()
            .chain(times)
            .chain([
                words::ratio(ratio.value).into(),
                interval(ratio).into(),
                verdict.into(),
            ])
            .collect()
    };
    let table =
        Table::new("Time of a pass").columns(ColumnRole::Key, ["instance", "question", "solver"]);
    let table = table
        .columns(
            ColumnRole::Number,
            ["old", "new", "new/old", "95% interval"],
        )
        .columns(ColumnRole::Text, [""]);
    match rows.len().saturating_sub(MOST_ROWS) {
        0 => table.rows(rows.iter().map(row), MOST_ROWS),
        more => table
            .rows(rows[..MOST_ROWS].iter().map(row), MOST_ROWS)
            .note(format!("Left out: {more} with lower ratios.")),
    }
}
