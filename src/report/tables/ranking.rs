//! The solvers of one problem, from the fastest.

use super::{capacity::Capacity, timings::ratio_cell};
use crate::{
    report::{
        grouping::{solver_names, trial_named},
        table::{ColumnRole, Table, TableCell},
        words::{self, counted},
    },
    results::{UnitResult, statistics::geometric_mean},
};

pub fn ranking(units: &[&UnitResult], capacity: Capacity) -> Option<Table> {
    let solvers =
        Some(solver_names(units)).filter(|solvers| solvers.len() > 1 && units.len() > 1)?;
    let times: Vec<Vec<Option<f64>>> = solvers
        .iter()
        .map(|solver| {
            units
                .iter()
                .map(|unit| trial_named(unit, solver)?.ranked_time())
                .collect()
        })
        .collect();
    // A solver that solved nothing would leave no case in common.
    let contenders = || {
        times
            .iter()
            .filter(|times| times.iter().any(Option::is_some))
    };
    let common: Vec<usize> = (0..units.len())
        .filter(|&case| contenders().all(|times| times[case].is_some()))
        .collect();
    let mean = |times: &Vec<Option<f64>>| {
        geometric_mean(
            &common
                .iter()
                .filter_map(|&case| times[case])
                .collect::<Vec<_>>(),
        )
    };
    let mut ranked: Vec<_> = solvers
        .iter()
        .zip(&times)
        .map(|(solver, times)| (solver, times.iter().flatten().count(), mean(times)))
        .collect();
    ranked.sort_by(|one, other| {
        one.2
            .unwrap_or(f64::MAX)
            .total_cmp(&other.2.unwrap_or(f64::MAX))
            .then(other.1.cmp(&one.1))
    });

    let row = |&(solver, solved, mean): &(&String, usize, Option<f64>)| {
        let ratio = Option::zip(mean, ranked[0].2)
            .map_or(TableCell::default(), |(mean, best)| ratio_cell(mean / best));
        vec![
            solver.into(),
            TableCell::number(format!("{solved} of {}", units.len()), solved as f64),
            TableCell::time(mean),
            ratio,
        ]
    };
    let title = format!(
        "{}: ranking over the {} that all solved",
        words::problem(&units[0].header),
        counted(common.len(), "case")
    );
    let table = Table::new(title)
        .columns(ColumnRole::Key, ["solver"])
        .columns(ColumnRole::Number, ["solved", "geometric mean", "ratio"]);
    Some(table.rows(ranked.iter().map(row), capacity.rows))
}
