//! All that went wrong, the gravest first. The queries of a trial that failed in one way share a row.

use std::cmp::Reverse;

use gridsweep_base::ColdSort;
use gridsweep_run::results::{Check, Status, TrialResult, UnitResult};
use gridsweep_solve::Origin;

use super::capacity::Capacity;
use crate::{
    feedback::describe_query,
    table::{ColumnRole, Table, TableCell},
    view::View,
};

/// From the mildest to the gravest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    /// Independent solvers agree with it, and a known answer does not.
    Disputed,
    Failed(Status),
    Checked(Check),
}

impl FaultKind {
    pub fn name(self) -> String {
        match self {
            FaultKind::Disputed => "disputed".into(),
            FaultKind::Failed(status) => status.to_string(),
            // An unchecked answer is a failure only if another answer differs from it.
            FaultKind::Checked(Check::Unchecked) => "disputed".into(),
            FaultKind::Checked(check) => check.to_string(),
        }
    }

    /// Its own order, but for a skip, which is no failing of the solver and so the mildest of all.
    pub fn gravity(self) -> impl Ord {
        let was_tried = self != FaultKind::Failed(Status::Skipped);
        (was_tried, self)
    }
}

/// The queries of one trial that went wrong in one way.
pub struct FaultGroup {
    pub kind: FaultKind,
    queries: usize,
    /// What happened to the first of them.
    pub first: String,
}

impl FaultGroup {
    fn of_input(queries: usize, cause: &str) -> Self {
        Self {
            kind: FaultKind::Failed(Status::Error),
            queries,
            first: cause.into(),
        }
    }
}

pub fn failures_of(unit: &UnitResult, trial: &TrialResult) -> Vec<FaultGroup> {
    if !trial.has_failures && trial.remarks.is_empty() {
        return Vec::new();
    }
    let mut failures: Vec<FaultGroup> = Vec::new();
    for query in 0..unit.queries.len() {
        let (kind, note) = if let Some(failure) = trial.failure(query) {
            (FaultKind::Failed(failure.status), &failure.note)
        } else if let Some(remark) = trial.remarks.get(&query) {
            if trial.disputed.contains(&query) {
                (FaultKind::Disputed, remark)
            } else {
                (FaultKind::Checked(trial.checks[query]), remark)
            }
        } else {
            continue;
        };
        // A traceback follows the first line, and does not fit a table.
        let note = note.lines().next().unwrap_or("");
        match failures.iter_mut().find(|failure| failure.kind == kind) {
            Some(failure) => failure.queries += 1,
            None => failures.push(FaultGroup {
                kind,
                queries: 1,
                first: format!("{}: {note}", describe_query(unit, query)),
            }),
        }
    }
    failures
}

struct FaultRow {
    instance: String,
    solver: String,
    failure: FaultGroup,
}

impl FaultRow {
    fn new(view: &View, unit: &UnitResult, solver: String, failure: FaultGroup) -> Self {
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
    rows.cold_sort_by_key(|row| Reverse(row.failure.kind.gravity()));
    let table = Table::new("Faults and missing answers")
        .columns(ColumnRole::Key, ["instance", "solver", "what"])
        .columns(ColumnRole::Number, ["starts"])
        .columns(ColumnRole::Text, ["the first"])
        .rows(rows.into_iter().map(FaultRow::into_cells), capacity.rows);
    Some(table)
}

fn failure_rows(view: &View, capacity: Capacity) -> Vec<FaultRow> {
    let mut rows = Vec::new();
    for file in &view.run.unreadable {
        rows.push(FaultRow {
            instance: view.names.path(&file.instance),
            solver: String::new(),
            failure: FaultGroup::of_input(1, &file.cause),
        });
    }
    for unit in &view.run.units {
        if let Some(first) = unit.invalid_queries.first() {
            let failure = FaultGroup::of_input(unit.invalid_queries.len(), &first.cause);
            rows.push(FaultRow::new(view, unit, "all".into(), failure));
        }
        // A dispute is with the known answer, so one row serves for all solvers.
        let most_disputed = unit
            .trials
            .iter()
            .rev()
            .max_by_key(|trial| trial.disputed.len());
        for failure in most_disputed
            .into_iter()
            .flat_map(|trial| failures_of(unit, trial))
        {
            if failure.kind == FaultKind::Disputed {
                rows.push(FaultRow::new(view, unit, "all".into(), failure));
            }
        }
        for trial in view.solvers.trials(unit) {
            if trial.info.origin == Origin::Program && !capacity.lists_program_failures {
                continue;
            }
            for failure in failures_of(unit, trial) {
                if failure.kind != FaultKind::Disputed {
                    rows.push(FaultRow::new(view, unit, view.solvers.name(trial), failure));
                }
            }
        }
    }
    rows
}
