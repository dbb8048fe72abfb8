//! A verdict on each outside program.

use std::cmp::Reverse;

use super::{capacity::Capacity, failures::failures_of};
use crate::{
    report::{
        grouping::grouped,
        table::{ColumnRole, Table, TableCell, Tone},
    },
    results::{Check, Run, TrialResult, UnitResult},
    solve::Origin,
};

/// A class's worth of programs still fits the screen.
const LEAST_PROGRAM_ROWS: usize = 60;

pub fn programs(run: &Run, capacity: Capacity) -> Option<Table> {
    let programs = grouped(
        run.trials()
            .filter(|(_, trial)| trial.info.origin == Origin::Program),
        |(_, trial)| &trial.info.name,
    );
    let row = |trials: &Vec<(&UnitResult, &TrialResult)>| {
        let starts: usize = trials.iter().map(|(unit, _)| unit.queries.len()).sum();
        let right = trials
            .iter()
            .flat_map(|(_, trial)| &trial.checks)
            .filter(|&&check| check == Check::Agreed)
            .count();
        let failures = trials.iter().flat_map(|&(unit, trial)| {
            failures_of(unit, trial)
                .into_iter()
                .map(move |failure| (unit, failure))
        });
        let (verdict, detail) = match failures
            .min_by_key(|(_, failure)| Reverse(failure.kind.gravity()))
        {
            Some((unit, failure)) => (
                TableCell::bad(failure.kind.name()),
                format!("{} {}", unit.header.instance, failure.first),
            ),
            None if right == starts => (TableCell::from("right").toned(Tone::Best), String::new()),
            None if trials.iter().any(|(_, trial)| trial.end.is_none()) => {
                ("unfinished".into(), String::new())
            }
            None => (
                "unchecked".into(),
                "there is no other answer to check it against".into(),
            ),
        };
        let time = TableCell::time(trials.iter().map(|(_, trial)| trial.ranked_time()).sum());
        vec![
            (&trials[0].1.info.name).into(),
            verdict,
            TableCell::number(format!("{right} of {starts}"), right as f64),
            time,
            detail.into(),
        ]
    };
    let table = Table::new("Programs")
        .columns(ColumnRole::Key, ["program"])
        .columns(ColumnRole::Text, ["verdict"]);
    let table = table
        .columns(ColumnRole::Number, ["right", "time"])
        .columns(ColumnRole::Text, ["why"]);
    (!programs.is_empty()).then(|| {
        table.rows(
            programs.iter().map(row),
            capacity.rows.max(LEAST_PROGRAM_ROWS),
        )
    })
}
