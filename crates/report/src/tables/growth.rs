//! The power by which each solver's time grows with the cells, for each series of sizes.

use super::capacity::Capacity;
use crate::{
    growth::SizeSeries,
    table::{ColumnRole, Table, TableCell},
    view::{ProblemView, View},
};

/// `None` if the problem has no series.
pub fn growth(view: &View, problem: &ProblemView, capacity: Capacity) -> Option<Table> {
    let mut rows = Vec::new();
    for series in SizeSeries::all(problem, &view.names) {
        let mut row = vec![TableCell::from(&series.name)];
        for standing in problem.standings.all() {
            let slope = series.slope(standing);
            row.push(
                slope
                    .map(|slope| TableCell::number(format!("{slope:.2}"), slope))
                    .unwrap_or_default(),
            );
        }
        if row.iter().any(|cell| cell.value.is_some()) {
            rows.push(row);
        }
    }
    if rows.is_empty() {
        return None;
    }
    let noun = &problem.standings.noun;
    let table = Table::new(format!(
        "{}: growth of the {noun} with the cells",
        problem.title()
    ))
    .columns(ColumnRole::Key, ["series"])
    .columns(
        ColumnRole::Number,
        problem.standings.all().map(|standing| &standing.solver),
    )
    .rows(rows, capacity.rows);
    Some(table.note(
        "The slope of a straight line fitted on logarithmic axes: 1 is in proportion to the cells.",
    ))
}
