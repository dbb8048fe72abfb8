//! The time of each query of a scenario, gathered for tables and charts alike.

use gridsweep_run::results::{TrialResult, UnitResult};
use gridsweep_solve::Question;

use super::{grouping::grouped, standings::Standing, view::ProblemView};

/// Whether its queries have goals of their own. Runs of format 1 say no more than that.
pub fn is_scenario(unit: &UnitResult) -> bool {
    let has_buckets = unit.labels.iter().any(|label| label.bucket.is_some());
    unit.header.rules.question == Question::Route && (!unit.has_one_goal() || has_buckets)
}

/// The indices of a problem's scenarios, with those together that have one name.
pub fn scenarios_by(
    problem: &ProblemView,
    name_of: impl Fn(&UnitResult) -> String,
) -> Vec<(String, Vec<usize>)> {
    let scenarios = (0..problem.units.len()).filter(|&index| is_scenario(problem.units[index]));
    let groups = grouped(scenarios, |&index| name_of(problem.units[index]));
    groups
        .into_iter()
        .map(|group| (name_of(problem.units[group[0]]), group))
        .collect()
}

/// The time of each query, if the trial answered it rightly. It is without preparation, unless that is all there is.
pub fn right_times(trial: &TrialResult) -> Vec<Option<f64>> {
    let mut share = None;
    let mut times = vec![None; trial.outcomes.len()];
    for (query, time) in times.iter_mut().enumerate() {
        *time = match trial.own_time(query) {
            _ if trial.has_own_fault(query) => None,
            Some(..=0.0) => Some(*share.get_or_insert_with(|| trial.shared_time())),
            own_time => own_time,
        };
    }
    times
}

/// A solver's [`right_times`] on some units, from the least. `units` are indices into those of its problem.
pub fn sorted_times(standing: &Standing, units: &[usize]) -> Vec<f64> {
    let mut times = Vec::new();
    for trial in units.iter().filter_map(|&unit| standing.trials[unit]) {
        times.extend(right_times(trial).into_iter().flatten());
    }
    times.sort_unstable_by(f64::total_cmp);
    times
}
