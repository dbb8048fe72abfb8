//! The old run's answers that the new run changed or lost. Those of one trial share a row, which quotes the first.

use super::pairing::{Pairing, TrialPair};
use crate::{
    report::{
        names::Names,
        table::{ColumnRole, Table, TableCell},
    },
    results::{Check, Run},
    units::Unreadable,
};

/// What became of an answer, with what stands in its place.
enum AnswerChange {
    Changed(String),
    Lost(String),
}

pub fn changes(old: &Run, new: &Run, pairing: &Pairing, names: &Names) -> Table {
    let mut rows: Vec<_> = pairing
        .answered()
        .flat_map(|pair| rows_of_pair(pair, names))
        .collect();
    for file in &new.unreadable {
        if old
            .units
            .iter()
            .any(|unit| unit.header.instance == file.instance)
        {
            rows.push(unreadable_row(file));
        }
    }
    Table::new("Changed and lost answers")
        .columns(ColumnRole::Key, ["instance", "question", "solver", "what"])
        .columns(ColumnRole::Number, ["starts"])
        .columns(ColumnRole::Text, ["the first"])
        .rows(rows, usize::MAX)
}

fn rows_of_pair(pair: &TrialPair, names: &Names) -> Vec<Vec<TableCell>> {
    let mut changed = Vec::new();
    let mut lost = Vec::new();
    for (index, query) in pair.unit.queries.iter().enumerate() {
        let Some(was) = pair.old.answer(index).map(|it| it.value.in_full()) else {
            continue;
        };
        let describe = |now: String| format!("from {}: {was} is now {now}", query.start);
        match change(pair, index, &was) {
            Some(AnswerChange::Changed(now)) => changed.push(describe(now)),
            Some(AnswerChange::Lost(reason)) => lost.push(describe(reason)),
            None => {}
        }
    }

    let mut rows = Vec::new();
    for (what, descriptions) in [("changed", changed), ("lost", lost)] {
        if let Some(first) = descriptions.first() {
            let mut row = pair.names(names);
            row.push(TableCell::bad(what));
            row.push(descriptions.len().to_string().into());
            row.push(first.into());
            rows.push(row);
        }
    }
    rows
}

fn change(pair: &TrialPair, query: usize, was: &str) -> Option<AnswerChange> {
    let Some(now) = pair.new.answer(query).map(|it| it.value.in_full()) else {
        let reason = match pair.new.failure(query) {
            Some(failure) => failure.status.to_string(),
            None => "missing".into(),
        };
        return Some(AnswerChange::Lost(reason));
    };
    // Two solvers can both be right and differ, in their rounding or in a route that may be too long.
    let is_right_too = pair.is_of_one_run()
        && !pair.new.remarks.contains_key(&query)
        && pair.new.checks[query] == Check::Agreed;
    if now != was && !is_right_too {
        return Some(AnswerChange::Changed(now));
    }
    // The same value can newly fail its check, as when its route no longer holds.
    let check = pair.new.checks[query];
    if check.is_fault() && !pair.old.checks[query].is_fault() {
        return Some(AnswerChange::Changed(check.to_string()));
    }
    None
}

fn unreadable_row(file: &Unreadable) -> Vec<TableCell> {
    vec![
        file.instance.as_str().into(),
        TableCell::default(),
        TableCell::default(),
        TableCell::bad("lost"),
        TableCell::default(),
        file.cause.as_str().into(),
    ]
}
