//! All that went wrong, the gravest first. The queries of a trial that failed in one way share a row.

use std::cmp::Reverse;

use super::capacity::Capacity;
use crate::{
    report::{
        table::{ColumnRole, Table, TableCell},
        view::View,
        words,
    },
    results::{Check, Status, TrialResult, UnitResult},
    solve::Origin,
};

/// From the mildest to the gravest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FailureKind {
    /// Independent solvers agree with it, and a known answer does not.
    Disputed,
    Halted(Status),
    Checked(Check),
}

impl FailureKind {
    pub fn name(self) -> String {
        match self {
            FailureKind::Disputed => "disputed".into(),
            FailureKind::Halted(status) => status.to_string(),
            // An unchecked answer is a failure only if another answer differs from it.
            FailureKind::Checked(Check::Unchecked) => "disputed".into(),
            FailureKind::Checked(check) => check.to_string(),
        }
    }

    /// Its own order, but for a skip, which is no failing of the solver and so the mildest of all.
    pub fn gravity(self) -> impl Ord {
        let was_tried = self != FailureKind::Halted(Status::Skipped);
        (was_tried, self)
    }
}

/// The queries of one trial that went wrong in one way.
pub struct Failure {
    pub kind: FailureKind,
    queries: usize,
    /// What happened to the first of them.
    pub first: String,
}

impl Failure {
    fn of_input(queries: usize, cause: &str) -> Self {
        Self {
            kind: FailureKind::Halted(Status::Error),
            queries,
            first: cause.into(),
        }
    }
}

pub fn failures_of(unit: &UnitResult, trial: &TrialResult) -> Vec<Failure> {
    let mut failures: Vec<Failure> = Vec::new();
    for query in 0..unit.queries.len() {
        let (kind, note) = if let Some(halt) = trial.halt(query) {
            (FailureKind::Halted(halt.status), &halt.note)
        } else if let Some(remark) = trial.remarks.get(&query) {
            if trial.disputed.contains(&query) {
                (FailureKind::Disputed, remark)
            } else {
                (FailureKind::Checked(trial.checks[query]), remark)
            }
        } else {
            continue;
        };
        match failures.iter_mut().find(|failure| failure.kind == kind) {
            Some(failure) => failure.queries += 1,
            None => failures.push(Failure {
                kind,
                queries: 1,
                first: format!("from {}: {note}", unit.queries[query].start),
            }),
        }
    }
    failures
}

struct FailureRow {
    instance: String,
    solver: String,
    failure: Failure,
}

impl FailureRow {
    fn new(view: &View, unit: &UnitResult, solver: String, failure: Failure) -> Self {
        Self {
            instance: format!(
                "{} {}",
                view.names.instance(&unit.header),
                unit.header.asked()
            ),
            solver,
            failure,
        }
    }

    fn into_cells(self) -> Vec<TableCell> {
        vec![
            self.instance.into(),
            self.solver.into(),
            TableCell::bad(self.failure.kind.name()),
            self.failure.queries.to_string().into(),
            self.failure.first.into(),
        ]
    }
}

pub fn failures(view: &View, capacity: Capacity) -> Option<Table> {
    let mut rows = failure_rows(view, capacity);
    if rows.is_empty() {
        return None;
    }
    rows.sort_by_key(|row| Reverse(row.failure.kind.gravity()));
    let table = Table::new("Faults and missing answers")
        .columns(ColumnRole::Key, ["instance", "solver", "what"])
        .columns(ColumnRole::Number, ["starts"])
        .columns(ColumnRole::Text, ["the first"])
        .rows(rows.into_iter().map(FailureRow::into_cells), capacity.rows);
    Some(table)
}

fn failure_rows(view: &View, capacity: Capacity) -> Vec<FailureRow> {
    let mut rows = Vec::new();
    for file in &view.run.unreadable {
        rows.push(FailureRow {
            instance: view.names.path(&file.instance),
            solver: String::new(),
            failure: Failure::of_input(1, &file.cause),
        });
    }
    for unit in &view.run.units {
        if let Some(first) = unit.invalid_queries.first() {
            let failure = Failure::of_input(unit.invalid_queries.len(), &first.cause);
            rows.push(FailureRow::new(view, unit, "all".into(), failure));
        }
        // A dispute is with the known answer, so one row serves for all solvers.
        let most_disputed = unit.trials.iter().rev().max_by_key(|it| it.disputed.len());
        for failure in most_disputed
            .into_iter()
            .flat_map(|it| failures_of(unit, it))
        {
            if failure.kind == FailureKind::Disputed {
                rows.push(FailureRow::new(view, unit, "all".into(), failure));
            }
        }
        for trial in &unit.trials {
            if trial.info.origin == Origin::Program && !capacity.lists_program_failures {
                continue;
            }
            for failure in failures_of(unit, trial) {
                if failure.kind != FailureKind::Disputed {
                    rows.push(FailureRow::new(view, unit, words::solver(trial), failure));
                }
            }
        }
    }
    rows
}
