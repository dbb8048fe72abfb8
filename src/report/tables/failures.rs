//! All that went wrong.

use std::cmp::Reverse;

use super::capacity::Capacity;
use crate::{
    report::{
        grouping::grouped,
        table::{ColumnRole, Table, TableCell},
        words,
    },
    results::{Check, Run, Status, TrialResult, UnitResult},
    solve::Origin,
};

/// From the mildest to the gravest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FailureKind {
    Halted(Status),
    Checked(Check),
}

impl FailureKind {
    pub fn name(self) -> String {
        match self {
            FailureKind::Halted(status) => status.to_string(),
            FailureKind::Checked(Check::Unchecked) => "disputed".into(),
            FailureKind::Checked(check) => check.to_string(),
        }
    }

    pub fn gravity(self) -> (bool, FailureKind) {
        (self != FailureKind::Halted(Status::Skipped), self)
    }
}

/// The rows of one trial that went wrong in one way.
pub struct Failure {
    pub kind: FailureKind,
    rows: usize,
    pub first: String,
}

pub fn failures_of(unit: &UnitResult, trial: &TrialResult) -> Vec<Failure> {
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
