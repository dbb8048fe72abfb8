//! The time per query of each solver on each scenario, with its nodes and its preparation.

use gridsweep_run::results::statistics::{mean, percentile};

use super::capacity::Capacity;
use crate::{
    options::GroupBy,
    quantity::Quantity,
    scenarios::{scenarios_by, sorted_times},
    standings::Standing,
    table::{ColumnRole, Table, TableCell, Tone},
    view::{ProblemView, View},
};

/// `None` if the problem has no scenario.
pub fn queries(view: &View, problem: &ProblemView, capacity: Capacity) -> Option<Table> {
    let (key, scenarios) = match view.group_by {
        Some(GroupBy::Folder) => (
            "folder",
            scenarios_by(problem, |unit| view.names.family(&unit.header)),
        ),
        None => (
            "instance",
            scenarios_by(problem, |unit| view.names.path(&unit.header.instance)),
        ),
    };
    let mut rows = Vec::new();
    for (name, units) in &scenarios {
        let asked: usize = units
            .iter()
            .map(|&unit| problem.units[unit].queries.len())
            .sum();
        for standing in problem.standings.all() {
            if units.iter().any(|&unit| standing.trials[unit].is_some()) {
                rows.push(row(name, standing, units, asked));
            }
        }
    }
    if rows.is_empty() {
        return None;
    }
    let measures = [
        "right",
        "mean",
        "median",
        "99th percentile",
        "nodes",
        "preparation",
    ];
    let table = Table::new(format!("{}: the times of single queries", problem.title()))
        .columns(ColumnRole::Key, [key, "solver"])
        .columns(ColumnRole::Number, measures)
        .rows(rows, capacity.rows)
        .with_one_unit(3..6);
    Some(table.note("Each right answer counts with its median time, without preparation. Nodes are the mean per query."))
}

fn row(name: &str, standing: &Standing, units: &[usize], asked: usize) -> Vec<TableCell> {
    let times = sorted_times(standing, units);
    let trials = || units.iter().filter_map(|&unit| standing.trials[unit]);
    let mut nodes = Vec::new();
    for trial in trials() {
        let right = (0..trial.outcomes.len()).filter(|&query| !trial.has_own_fault(query));
        nodes.extend(right.filter_map(|query| Some(trial.own_answer(query)?.nodes? as f64)));
    }
    let preparation: f64 = trials().map(|trial| trial.preparation()).sum();

    let mut right = TableCell::count(times.len());
    if times.len() < asked {
        right = right.and(&format!(" of {asked}")).toned(Tone::Bad);
    } else if trials().any(|trial| !trial.disputed.is_empty()) {
        right = right.and(" (some disputed)");
    }
    vec![
        name.into(),
        standing.solver.as_str().into(),
        right,
        TableCell::time(mean(&times)),
        TableCell::time(percentile(&times, 0.5)),
        TableCell::time(percentile(&times, 0.99)),
        TableCell::measured(Quantity::Plain, mean(&nodes)),
        TableCell::time(Some(preparation).filter(|&time| time > 0.0)),
    ]
}
