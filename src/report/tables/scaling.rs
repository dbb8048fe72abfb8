//! Speed-up by threads.

use super::capacity::Capacity;
use crate::{
    report::{
        scaling::scaling_curves,
        table::{ColumnRole, Table, TableCell},
        words,
    },
    results::Run,
};

pub fn scaling(run: &Run, capacity: Capacity) -> Option<Table> {
    let series = Some(scaling_curves(run)).filter(|series| !series.is_empty())?;
    let rows = series.iter().flat_map(|(unit, trials)| {
        trials.iter().map(|trial| {
            let speed_up = Option::zip(trials[0].ranked_time(), trial.ranked_time())
                .map(|(base, time)| base / time);
            let efficiency =
                speed_up.map(|speed_up| speed_up * trials[0].threads as f64 / trial.threads as f64);
            vec![
                words::instance(&unit.header).into(),
                unit.header.question.to_string().into(),
                (&trial.info.name).into(),
                trial.threads.to_string().into(),
                trial.ranked_time().map_or_else(
                    || TableCell::unranked(trial),
                    |time| TableCell::time(Some(time)),
                ),
                speed_up.map_or(TableCell::default(), |speed_up| {
                    TableCell::number(words::ratio(speed_up), speed_up)
                }),
                efficiency.map_or(TableCell::default(), |share| {
                    TableCell::number(format!("{:.0}%", share * 100.0), share)
                }),
            ]
        })
    });
    let table = Table::new("Speed-up over the fewest threads").columns(
        ColumnRole::Key,
        ["instance", "question", "solver", "threads"],
    );
    Some(
        table
            .columns(ColumnRole::Number, ["median", "speed-up", "efficiency"])
            .rows(rows, capacity.rows),
    )
}
