//! Speed-up and efficiency: a row for each trial of each scaling curve.

use super::{capacity::Capacity, timings::median_cell};
use crate::{
    report::{
        scaling::{ScalingCurve, scaling_curves},
        table::{ColumnRole, Table, TableCell},
        words,
    },
    results::{Run, TrialResult},
};

pub fn scaling(run: &Run, capacity: Capacity) -> Option<Table> {
    let curves = scaling_curves(run);
    if curves.is_empty() {
        return None;
    }
    let rows = curves
        .iter()
        .flat_map(|curve| curve.trials.iter().map(|trial| row(curve, trial)));
    let table = Table::new("Speed-up over the fewest threads")
        .columns(
            ColumnRole::Key,
            ["instance", "question", "solver", "threads"],
        )
        .columns(ColumnRole::Number, ["median", "speed-up", "efficiency"])
        .rows(rows, capacity.rows);
    Some(table)
}

fn row(curve: &ScalingCurve, trial: &TrialResult) -> Vec<TableCell> {
    let speed_up = match curve.speed_up(trial) {
        Some(speed_up) => TableCell::number(words::ratio(speed_up), speed_up),
        None => TableCell::default(),
    };
    let efficiency = match curve.efficiency(trial) {
        Some(share) => TableCell::number(format!("{:.0}%", share * 100.0), share),
        None => TableCell::default(),
    };
    let header = &curve.unit.header;
    vec![
        words::instance(header).into(),
        header.question.to_string().into(),
        trial.info.name.as_str().into(),
        trial.threads.to_string().into(),
        median_cell(trial),
        speed_up,
        efficiency,
    ]
}
