//! The standings of one problem's solvers. Those whose routes may be too long have a table of their own.

use super::capacity::Capacity;
use crate::report::{
    standings::{Standing, Standings},
    table::{ColumnRole, Table, TableCell, Tone},
    view::ProblemView,
};

/// `None` with only one solver or one unit, where the table of timings says it all.
pub fn ranking(problem: &ProblemView, capacity: Capacity) -> Option<Table> {
    let standings = &problem.standings;
    if standings.exact.len() < 2 || problem.units.len() < 2 {
        return None;
    }
    let mut rows = Vec::new();
    for standing in &standings.exact {
        let mut row = row(standing);
        row.push(TableCell::count(standing.wins));
        rows.push(row);
    }
    if standings.exact[0].solved() > 0 {
        rows[0][0].tone = Tone::Best;
    }
    let table = Table::new(format!("{}: ranking", problem.title()))
        .columns(ColumnRole::Key, ["solver"])
        .columns(ColumnRole::Number, ["solved", "ratio", "fastest on"])
        .rows(rows, capacity.rows);
    Some(table.note(what_the_ratio_is(standings)))
}

pub fn suboptimal(problem: &ProblemView, capacity: Capacity) -> Option<Table> {
    let standings = &problem.standings;
    if standings.suboptimal.is_empty() {
        return None;
    }
    let length = |ratio: Option<f64>| {
        ratio
            .map(|it| TableCell::number(format!("{it:.3}×"), it))
            .unwrap_or_default()
    };
    let mut rows = Vec::new();
    for standing in &standings.suboptimal {
        let mut row = row(standing);
        row.push(length(standing.quality.map(|it| it.mean)));
        row.push(length(standing.quality.map(|it| it.worst)));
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
        "The ratio is of time to that of {}: a geometric mean over the cases that both solved.",
        standings.baseline
    )
}

fn row(standing: &Standing) -> Vec<TableCell> {
    let solved = standing.solved();
    vec![
        standing.solver.as_str().into(),
        TableCell::count(solved).and(&format!(" of {}", standing.times.len())),
        TableCell::ratio(standing.ratio),
    ]
}
