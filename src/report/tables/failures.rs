//! All that went wrong, and a verdict on each outside program.

use std::cmp::Reverse;

use crate::{
    report::{
        answer_set::grouped,
        table::{Capacity, ColumnRole, Table, TableCell, Tone},
        words,
    },
    results::{Check, Run, Status, TrialResult, UnitResult},
    solve::Origin,
};

/// A class's worth of programs still fits the screen.
const LEAST_PROGRAM_ROWS: usize = 60;

/// From the mildest to the gravest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum FailureKind {
    Halted(Status),
    Checked(Check),
}

impl FailureKind {
    fn name(self) -> String {
        match self {
            FailureKind::Halted(status) => status.to_string(),
            FailureKind::Checked(Check::Unchecked) => "disputed".into(),
            FailureKind::Checked(check) => check.to_string(),
        }
    }

    fn gravity(self) -> (bool, FailureKind) {
        (self != FailureKind::Halted(Status::Skipped), self)
    }
}

/// The rows of one trial that went wrong in one way.
struct Failure {
    kind: FailureKind,
    rows: usize,
    first: String,
}

fn failures_of(unit: &UnitResult, trial: &TrialResult) -> Vec<Failure> {
    let failure = |query: usize| match (trial.halt(query), trial.remarks.get(&query)) {
        (Some(halt), _) => Some((FailureKind::Halted(halt.status), query, &halt.note)),
        (None, remark) => Some((FailureKind::Checked(trial.checks[query]), query, remark?)),
    };
    let kinds = grouped((0..unit.queries.len()).filter_map(failure), |failure| {
        failure.0
    });
    let gather = |alike: Vec<(FailureKind, usize, &String)>| {
        let (kind, query, note) = alike[0];
        Failure {
            kind,
            rows: alike.len(),
            first: format!("from {}: {note}", unit.queries[query].start),
        }
    };
    kinds.into_iter().map(gather).collect()
}

pub fn failures(run: &Run, capacity: Capacity) -> Option<Table> {
    let mut found: Vec<(String, String, Failure)> = Vec::new();
    let error = |rows, first| Failure {
        kind: FailureKind::Halted(Status::Error),
        rows,
        first,
    };
    found.extend(run.unreadable.iter().map(|file| {
        (
            file.instance.clone(),
            String::new(),
            error(1, file.cause.clone()),
        )
    }));
    for unit in &run.units {
        let (invalid_queries, name) = (&unit.invalid_queries, || {
            format!("{} {}", words::instance(&unit.header), unit.header.question)
        });
        found.extend(invalid_queries.first().map(|invalid| {
            (
                name(),
                "all".into(),
                error(invalid_queries.len(), invalid.cause.clone()),
            )
        }));
        // On the screen, the table of programs has said enough of them.
        for trial in unit.trials.iter().filter(|trial| {
            trial.info.origin != Origin::Program || capacity.rows > Capacity::SCREEN.rows
        }) {
            found.extend(
                failures_of(unit, trial)
                    .into_iter()
                    .map(|failure| (name(), words::solver(trial), failure)),
            );
        }
    }
    found.sort_by_key(|(.., failure)| Reverse(failure.kind.gravity()));
    let row = |(instance, solver, failure): (String, String, Failure)| {
        vec![
            instance.into(),
            solver.into(),
            TableCell::bad(failure.kind.name()),
            failure.rows.to_string().into(),
            failure.first.into(),
        ]
    };
    let table = Table::new("Faults and missing answers")
        .columns(ColumnRole::Key, ["instance", "solver", "what"]);
    let table = table
        .columns(ColumnRole::Number, ["starts"])
        .columns(ColumnRole::Text, ["the first"])
        .rows(found.into_iter().map(row), capacity.rows);
    Some(table).filter(|table| !table.rows.is_empty())
}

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
