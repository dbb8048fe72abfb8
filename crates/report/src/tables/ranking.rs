//! The standings of one problem's solvers. Solvers whose routes may be too long have a table of their own.

use super::capacity::Capacity;
use crate::{
    measure::Measure,
    standings::{Standing, Standings},
    table::{ColumnRole, Table, TableCell, Tone},
    view::ProblemView,
};

pub fn ranking(problem: &ProblemView, standings: &Standings, capacity: Capacity) -> Option<Table> {
    let measure = &standings.measure;
    let mut rows = Vec::new();
    for standing in &standings.exact {
        let mut row = row(standing);
        row.push(TableCell::count(standing.wins));
        rows.push(row);
    }
    if !standings.exact.first()?.measured().is_empty() {
        rows[0][0].tone = Tone::Best;
    }
    let title = match (measure, &problem.by_query) {
        (Measure::Pass, None) => format!("{}: ranking", problem.title()),
        _ => format!("{}: ranking by {}", problem.title(), measure.noun()),
    };
    let wins = if measure.is_time() {
        "fastest on"
    } else {
        "best on"
    };
    let table = Table::new(title)
        .columns(ColumnRole::Key, ["solver"])
        .columns(ColumnRole::Number, ["solved", "ratio", wins])
        .rows(rows, capacity.rows);
    Some(table.note(what_the_ratio_is(standings)))
}

pub fn suboptimal(problem: &ProblemView, capacity: Capacity) -> Option<Table> {
    let standings = problem.leading();
    if standings.suboptimal.is_empty() {
        return None;
    }
    let length = |ratio: Option<f64>| {
        ratio
            .map(|ratio| TableCell::number(format!("{ratio:.3}×"), ratio))
            .unwrap_or_default()
    };
    let mut rows = Vec::new();
    for standing in &standings.suboptimal {
        let mut row = row(standing);
        row.push(length(standing.quality.map(|quality| quality.mean)));
        row.push(length(standing.quality.map(|quality| quality.worst)));
        rows.push(row);
    }
    let table = Table::new(format!(
        "{}: solvers whose routes need not be the shortest",
        problem.title()
    ))
    .columns(ColumnRole::Key, ["solver"])
    .columns(
        ColumnRole::Number,
        ["solved", "ratio", "mean length", "worst length"],
    )
    .rows(rows, capacity.rows);
    Some(table.note(what_the_ratio_is(standings) + " Lengths are over the shortest."))
}

fn what_the_ratio_is(standings: &Standings) -> String {
    format!(
        "The ratio is of {} to that of {}: a geometric mean over the cases that both solved.",
        standings.measure.noun(),
        standings.baseline
    )
}

fn row(standing: &Standing) -> Vec<TableCell> {
    vec![
        standing.solver.as_str().into(),
        TableCell::count(standing.solved).and(&format!(" of {}", standing.values.len())),
        TableCell::ratio(standing.ratio),
    ]
}
