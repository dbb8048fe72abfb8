//! Speed-up and efficiency: a row for each trial of each scaling curve.

use gridsweep_run::results::TrialResult;

use super::{capacity::Capacity, figure_cell::FigureCells};
use crate::{
    measure::Measure,
    scaling::{ScalingCurve, scaling_curves},
    table::{ColumnRole, Table, TableCell},
    view::View,
};

pub fn scaling(view: &View, capacity: Capacity) -> Option<Table> {
    let curves = scaling_curves(view);
    if curves.is_empty() {
        return None;
    }
    let cells = FigureCells::new(
        &Measure::Pass,
        curves.iter().flat_map(|curve| curve.trials.iter().copied()),
    );
    let rows = curves.iter().flat_map(|curve| {
        curve
            .trials
            .iter()
            .map(|trial| row(view, curve, trial, &cells))
    });
    let table = Table::new("Speed-up over the fewest threads")
        .columns(
            ColumnRole::Key,
            ["instance", "question", "solver", "threads"],
        )
        .columns(ColumnRole::Number, ["median", "speed-up", "efficiency"])
        .rows(rows, capacity.rows);
    Some(cells.add_notes(table))
}

fn row(
    view: &View,
    curve: &ScalingCurve,
    trial: &TrialResult,
    cells: &FigureCells,
) -> Vec<TableCell> {
    let speed_up = TableCell::ratio(curve.speed_up(trial));
    let efficiency = match curve.efficiency(trial) {
        Some(share) => TableCell::number(format!("{:.0}%", share * 100.0), share),
        None => TableCell::default(),
    };
    let header = &curve.unit.header;
    vec![
        view.names.instance(header).into(),
        header.asked().into(),
        curve.solver.as_str().into(),
        trial.threads.to_string().into(),
        cells.of(trial),
        speed_up,
        efficiency,
    ]
}
