//! Speed-up and efficiency: a row for each trial of each scaling curve.

use super::{capacity::Capacity, timings::median_cell};
use crate::{
    report::{
        scaling::{ScalingCurve, scaling_curves},
        table::{ColumnRole, Table, TableCell},
        view::View,
    },
    results::TrialResult,
};

pub fn scaling(view: &View, capacity: Capacity) -> Option<Table> {
    let curves = scaling_curves(view.run);
    if curves.is_empty() {
        return None;
    }
    let rows = curves
        .iter()
        .flat_map(|curve| curve.trials.iter().map(|trial| row(view, curve, trial)));
    let table = Table::new("Speed-up over the fewest threads")
        .columns(
            ColumnRole::Key,
            ["instance", "question", "solver", "threads"],
        )
        .columns(ColumnRole::Number, ["median", "speed-up", "efficiency"])
        .rows(rows, capacity.rows);
    Some(table)
}

fn row(view: &View, curve: &ScalingCurve, trial: &TrialResult) -> Vec<TableCell> {
    let speed_up = TableCell::ratio(curve.speed_up(trial));
    let efficiency = match curve.efficiency(trial) {
        Some(share) => TableCell::number(format!("{:.0}%", share * 100.0), share),
        None => TableCell::default(),
    };
    let header = &curve.unit.header;
    vec![
        view.names.instance(header).into(),
        header.asked().into(),
        trial.info.name.as_str().into(),
        trial.threads.to_string().into(),
        median_cell(trial),
        speed_up,
        efficiency,
    ]
}
