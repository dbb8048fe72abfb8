//! The solvers of one problem, ranked by the geometric mean of their times.
//!
//! Means over different units cannot be compared, so each is taken over the units that all solvers solved.

use std::cmp::Ordering;

use super::{capacity::Capacity, timings::ratio_cell};
use crate::{
    report::{
        grouping::{solver_names, trial_named},
        table::{ColumnRole, Table, TableCell},
        words::{self, counted},
    },
    results::{TrialResult, UnitResult, statistics::geometric_mean},
};

struct SolverTimes {
    solver: String,
    /// The ranked time on each unit.
    times: Vec<Option<f64>>,
}

struct Standing {
    solver: String,
    solved: usize,
    /// Over the common units.
    mean: Option<f64>,
}

/// `None` with only one solver or one unit, where the table of timings says it all.
pub fn ranking(units: &[&UnitResult], capacity: Capacity) -> Option<Table> {
    let names = solver_names(units);
    if names.len() < 2 || units.len() < 2 {
        return None;
    }
    let solvers: Vec<SolverTimes> = names
        .into_iter()
        .map(|solver| SolverTimes::of(solver, units))
        .collect();
    let common = common_units(&solvers, units.len());
    let mut standings: Vec<Standing> = solvers
        .into_iter()
        .map(|solver| solver.standing(&common))
        .collect();
    standings.sort_by(Standing::best_first);

    let problem = words::problem(&units[0].header);
    let cases = counted(common.len(), "case");
    let best_mean = standings[0].mean;
    let rows = standings
        .iter()
        .map(|standing| standing.row(units.len(), best_mean));
    let table = Table::new(format!(
        "{problem}: ranking over the {cases} that all solved"
    ))
    .columns(ColumnRole::Key, ["solver"])
    .columns(ColumnRole::Number, ["solved", "geometric mean", "ratio"])
    .rows(rows, capacity.rows);
    Some(table)
}

/// The indices of the units that all solvers solved.
fn common_units(solvers: &[SolverTimes], unit_count: usize) -> Vec<usize> {
    let mut common: Vec<usize> = (0..unit_count).collect();
    for solver in solvers {
        // A solver that solved nothing would leave no unit in common.
        if solver.solved() > 0 {
            common.retain(|&unit| solver.times[unit].is_some());
        }
    }
    common
}

impl SolverTimes {
    fn of(solver: String, units: &[&UnitResult]) -> Self {
        let times = units
            .iter()
            .map(|unit| trial_named(unit, &solver).and_then(TrialResult::ranked_time))
            .collect();
        Self { solver, times }
    }

    fn solved(&self) -> usize {
        self.times.iter().flatten().count()
    }

    fn standing(self, common: &[usize]) -> Standing {
        let times: Vec<f64> = common.iter().filter_map(|&unit| self.times[unit]).collect();
        Standing {
            solved: self.solved(),
            mean: geometric_mean(&times),
            solver: self.solver,
        }
    }
}

impl Standing {
    /// The lower mean, with none as the highest; then the more units solved.
    fn best_first(&self, other: &Self) -> Ordering {
        let mean = |standing: &Self| standing.mean.unwrap_or(f64::MAX);
        let by_mean = mean(self).total_cmp(&mean(other));
        by_mean.then(other.solved.cmp(&self.solved))
    }

    fn row(&self, unit_count: usize, best_mean: Option<f64>) -> Vec<TableCell> {
        let solved = format!("{} of {unit_count}", self.solved);
        let ratio = match (self.mean, best_mean) {
            (Some(mean), Some(best)) => ratio_cell(mean / best),
            _ => TableCell::default(),
        };
        vec![
            self.solver.as_str().into(),
            TableCell::number(solved, self.solved as f64),
            TableCell::time(self.mean),
            ratio,
        ]
    }
}
