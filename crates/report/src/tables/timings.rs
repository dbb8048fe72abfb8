//! One unit's table, with a row for each trial. That leaves the columns free for more of what was measured.

use gridsweep_run::results::{TrialResult, statistics::mad};

use super::{capacity::Capacity, figure_cell::FigureCells};
use crate::{
    quantity::Quantity,
    table::{ColumnRole, Table, TableCell},
    view::{ProblemView, View},
};

/// `index` is that of the unit in the problem.
pub fn timings(view: &View, problem: &ProblemView, index: usize, capacity: Capacity) -> Table {
    let (unit, measure) = (problem.units[index], &problem.standings.measure);
    let trials = || {
        problem
            .standings
            .all()
            .filter_map(|standing| standing.trials[index])
    };
    let cells = FigureCells::new(measure, trials());
    let row = |trial: &TrialResult| {
        let spread = measure.of(trial).and(mad(&measure.samples(trial)));
        vec![
            view.solvers.name(trial).into(),
            cells.of(trial),
            TableCell::measured(measure.quantity(), spread),
            TableCell::count(trial.samples.len()),
            TableCell::measured(
                Quantity::Bytes,
                trial.peak_bytes().map(|bytes| bytes as f64),
            ),
            check_cell(trial),
        ]
    };
    let (instance, noun) = (view.names.instance(&unit.header), measure.noun_for(&[unit]));
    let table = Table::new(format!("{instance}: {}: {noun}", problem.title()))
        .columns(ColumnRole::Key, ["solver"])
        .columns(
            ColumnRole::Number,
            ["median", "spread", "samples", "peak memory"],
        )
        .columns(ColumnRole::Text, ["check"])
        .rows(trials().map(row), capacity.rows)
        .with_one_unit(1..3)
        .without_empty_columns();
    cells.add_notes(table)
}

fn check_cell(trial: &TrialResult) -> TableCell {
    if trial.is_faulty() {
        TableCell::bad(trial.check().to_string())
    } else if trial.disputed.is_empty() {
        trial.check().to_string().into()
    } else {
        "disputed".into()
    }
}
