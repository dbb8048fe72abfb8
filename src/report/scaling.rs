//! One solver at several thread counts.

use super::grouping::grouped;
use crate::results::{Run, TrialResult, UnitResult};

/// Each solver that ran one unit at several thread counts, the fewest first. The longest runs come first.
pub fn scaling_curves(run: &Run) -> Vec<(&UnitResult, Vec<&TrialResult>)> {
    let by_solver = run.units.iter().flat_map(|unit| {
        grouped(&unit.trials, |trial| &trial.info.name)
            .into_iter()
            .map(move |trials| (unit, trials))
    });
    let mut series: Vec<_> = by_solver.filter(|(_, trials)| trials.len() > 1).collect();
    series
        .iter_mut()
        .for_each(|(_, trials)| trials.sort_by_key(|trial| trial.threads));
    series.sort_by(|one, other| {
        other.1[0]
            .ranked_time()
            .unwrap_or(0.0)
            .total_cmp(&one.1[0].ranked_time().unwrap_or(0.0))
    });
    series
}
