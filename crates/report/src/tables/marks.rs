//! The sheet of marks: how many queries each program passed on each instance.
//!
//! A mark that cannot be given is empty, never 0, and the last column says why.

use std::collections::HashMap;

use gridsweep_run::results::{Check, Status, TrialResult, UnitResult};

use super::{capacity::Capacity, programs::MIN_PROGRAM_ROWS};
use crate::{
    grouping::grouped,
    table::{ColumnRole, Table, TableCell, TableStyle, Tone},
    view::View,
    words::listed_names,
};

/// Between two columns of text.
const GAP_WIDTH: usize = 2;

/// An instance that has a mark.
struct Task<'r> {
    instance: &'r str,
    queries: usize,
}

/// One program's results on some queries.
#[derive(Clone, Copy, Default)]
struct Mark {
    asked: usize,
    passed: usize,
    failed: usize,
}

struct SheetRow {
    program: String,
    /// A cell for each task.
    marks: Vec<TableCell>,
    total: TableCell,
    notes: Vec<String>,
}

pub fn marks(view: &View, capacity: Capacity) -> Option<Table> {
    let programs = view.trials_by_program();
    let left_out = view.left_out();
    if programs.is_empty() && left_out.is_empty() {
        return None;
    }
    let mut tasks = Vec::new();
    for units in grouped(view.run.units.iter(), |unit| &unit.header.instance) {
        tasks.push(Task {
            instance: &units[0].header.instance,
            queries: units.iter().map(|unit| unit.queries.len()).sum(),
        });
    }
    let mut unreadable = Vec::new();
    for files in grouped(view.run.unreadable.iter(), |file| &file.instance) {
        unreadable.push(view.names.path(&files[0].instance));
    }

    let mut rows = Vec::new();
    for trials in &programs {
        let mut row = SheetRow::of(trials, &tasks, view);
        if !unreadable.is_empty() {
            let files = listed_names(unreadable.iter().cloned());
            row.notes.push(format!("{files} could not be read"));
        }
        rows.push(row);
    }
    for file in left_out {
        rows.push(SheetRow {
            program: file.path,
            marks: vec![TableCell::default(); tasks.len()],
            total: TableCell::default(),
            notes: vec![format!("it {}, and was left out", file.reason)],
        });
    }

    let all_queries: usize = tasks.iter().map(|task| task.queries).sum();
    let mut table = Table::new(format!("Marks: queries passed, of {all_queries} in all"));
    let mut names = Vec::from_iter(tasks.iter().map(|task| view.names.path(task.instance)));
    let width: usize = names
        .iter()
        .chain(&unreadable)
        .map(|name| name.len() + GAP_WIDTH)
        .sum();
    if width > capacity.width {
        names.clear();
        unreadable.clear();
        rows.iter_mut().for_each(|row| row.marks.clear());
        table = table.note("`gridsweep report --table marks` has a column for each instance.");
    }
    let has_notes = rows.iter().any(|row| !row.notes.is_empty());
    let cells = rows
        .into_iter()
        .map(|row| row.into_cells(unreadable.len(), has_notes));
    let table = table
        .styled(TableStyle::Sheet)
        .columns(ColumnRole::Key, ["program"])
        .columns(ColumnRole::Number, names)
        .columns(ColumnRole::Number, ["total"])
        .columns(ColumnRole::Number, &unreadable)
        .columns(ColumnRole::Text, has_notes.then_some("note"))
        .rows(cells, capacity.rows.max(MIN_PROGRAM_ROWS));
    Some(table)
}

impl SheetRow {
    fn of(trials: &[(&UnitResult, &TrialResult)], tasks: &[Task], view: &View) -> Self {
        let by_instance = marks_by_instance(trials);
        let mut marks = Vec::new();
        let mut notes = Vec::new();
        let mut total = Mark::default();
        for task in tasks {
            let mark = Mark {
                asked: task.queries,
                ..by_instance.get(task.instance).copied().unwrap_or_default()
            };
            if mark.asked == 0 {
                notes.push(format!(
                    "{} has no valid start",
                    view.names.path(task.instance)
                ));
            }
            marks.push(mark.cell());
            total.asked += mark.asked;
            total.passed += mark.passed;
            total.failed += mark.failed;
        }
        if total.undecided() > 0 {
            notes.push(format!(
                "{} passed, {} failed, and {} could not be judged",
                total.passed,
                total.failed,
                total.undecided()
            ));
        }
        Self {
            program: view.solvers.without_threads(trials[0].1),
            marks,
            total: total.cell(),
            notes,
        }
    }

    fn into_cells(self, unreadable: usize, has_notes: bool) -> Vec<TableCell> {
        let mut cells = vec![self.program.into()];
        cells.extend(self.marks);
        cells.push(self.total);
        cells.extend(vec![TableCell::default(); unreadable]);
        cells.extend(has_notes.then(|| self.notes.join("; ").into()));
        cells
    }
}

/// A program that ran at several thread counts passes a query only if it did at each.
fn marks_by_instance<'r>(trials: &[(&'r UnitResult, &'r TrialResult)]) -> HashMap<&'r str, Mark> {
    let mut marks: HashMap<&str, Mark> = HashMap::new();
    for of_unit in trials.chunk_by(|(one, _), (next, _)| one.header.key == next.header.key) {
        let (unit, _) = of_unit[0];
        let trials = || of_unit.iter().map(|&(_, trial)| trial);
        let mark = marks.entry(&unit.header.instance).or_default();
        for query in 0..unit.queries.len() {
            if trials().all(|trial| trial.checks[query] == Check::Agreed) {
                mark.passed += 1;
            } else if trials().any(|trial| has_failed(trial, query)) {
                mark.failed += 1;
            }
        }
    }
    marks
}

/// A query that was skipped was never put to the program.
fn has_failed(trial: &TrialResult, query: usize) -> bool {
    let failure = trial.failure(query);
    trial.has_own_fault(query) || failure.is_some_and(|failure| failure.status != Status::Skipped)
}

impl Mark {
    /// The queries that were not run, or whose answers nothing could check.
    fn undecided(self) -> usize {
        self.asked - self.passed - self.failed
    }

    fn cell(self) -> TableCell {
        if self.asked == 0 || self.undecided() > 0 {
            return TableCell::default();
        }
        let tone = if self.failed > 0 {
            Tone::Bad
        } else {
            Tone::Plain
        };
        TableCell::count(self.passed).toned(tone)
    }
}
