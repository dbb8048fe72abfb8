//! Solver by instance. A trial with a fault or a halt is named, and never averaged.

use bytesize::ByteSize;

use super::capacity::Capacity;
use crate::{
    report::{
        answer_set::QueryResult,
        grouping::{solver_names, trial_named},
        table::{ColumnRole, Table, TableCell, Tone},
        words::{self, counted},
    },
    results::{TrialResult, UnitResult, statistics::mad},
    solve::Query,
};

fn best_time(unit: &UnitResult) -> f64 {
    unit.trials
        .iter()
        .filter_map(TrialResult::ranked_time)
        .fold(f64::INFINITY, f64::min)
}

pub fn ratio_cell(ratio: f64) -> TableCell {
    TableCell::number(words::ratio(ratio), ratio).toned(if ratio == 1.0 {
        Tone::Best
    } else {
        Tone::Plain
    })
}

/// The answer of a unit with one start, or else how many it has.
fn answer(unit: &UnitResult, capacity: Capacity) -> TableCell {
    match (unit.queries.len(), QueryResult { unit, query: 0 }) {
        (1, result) if result.cell().text.len() > capacity.width / 5 => {
            format!("({} digits)", result.cell().text.len()).into()
        }
        (1, result) => result.cell(),
        (starts, _) => format!("({})", counted(starts, "start")).into(),
    }
}

pub fn timings(units: &[&UnitResult], capacity: Capacity) -> Table {
    if let [unit] = units {
        return one_unit(unit, capacity);
    }
    let mut solvers = solver_names(units);
    let hidden = solvers
        .split_off(solvers.len().min(capacity.width / 25))
        .len();
    let row = |unit: &&UnitResult| {
        let cell = |solver: &String| match trial_named(unit, solver)
            .map(|trial| (trial, trial.ranked_time()))
        {
            Some((_, Some(time))) if time == best_time(unit) => {
                TableCell::time(Some(time)).toned(Tone::Best)
            }
            Some((_, Some(time))) => TableCell::number(
                format!(
                    "{} ({})",
                    words::time(time),
                    words::ratio(time / best_time(unit))
                ),
                time,
            ),
            Some((trial, None)) => TableCell::unranked(trial),
            None => TableCell::default(),
        };
        [words::instance(&unit.header).into(), answer(unit, capacity)]
            .into_iter()
            .chain(solvers.iter().map(cell))
            .collect()
    };
    let table = Table::new(format!(
        "{}: median time of a pass (ratio to the best)",
        words::problem(&units[0].header)
    ))
    .columns(ColumnRole::Key, ["instance"])
    .columns(ColumnRole::Number, ["answer"])
    .columns(ColumnRole::Number, &solvers)
    .rows(units.iter().map(row), capacity.rows);
    if hidden > 0 {
        table.note(format!("Left out: {}.", counted(hidden, "more solver")))
    } else {
        table
    }
}

fn one_unit(unit: &UnitResult, capacity: Capacity) -> Table {
    let row = |trial: &TrialResult| {
        let time = trial.ranked_time();
        vec![
            words::solver(trial).into(),
            time.map_or_else(
                || TableCell::unranked(trial),
                |time| TableCell::time(Some(time)),
            ),
            TableCell::time(time.and(mad(&trial.pass_times()))),
            time.map_or(TableCell::default(), |time| {
                ratio_cell(time / best_time(unit))
            }),
            trial.samples.len().to_string().into(),
            trial.peak_bytes().map_or(TableCell::default(), |bytes| {
                TableCell::number(ByteSize(bytes).to_string(), bytes as f64)
            }),
            TableCell::from(trial.check().to_string()).toned(if trial.check().is_fault() {
                Tone::Bad
            } else {
                Tone::Plain
            }),
        ]
    };
    let table = Table::new(format!(
        "{}: {}: time of a pass",
        words::instance(&unit.header),
        words::problem(&unit.header)
    ))
    .columns(ColumnRole::Key, ["solver"])
    .columns(
        ColumnRole::Number,
        ["median", "MAD", "ratio", "samples", "peak memory"],
    )
    .columns(ColumnRole::Text, ["check"])
    .rows(unit.trials.iter().map(row), capacity.rows);
    match unit.queries[..] {
        [Query { start, .. }] => table.note(format!(
            "Answer from {start}: {}",
            answer(unit, capacity).text
        )),
        _ => table,
    }
}
