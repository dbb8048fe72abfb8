//! The time of each query of a scenario, gathered for tables and charts alike.

use gridsweep_run::results::{TrialResult, UnitResult};
use gridsweep_solve::Question;

use super::{grouping::grouped, standings::Standing, view::ProblemView};

/// A query that a solver answered rightly.
pub struct TimedQuery {
    /// Indices into a problem's units, and into that unit's queries.
    pub unit: usize,
    pub query: usize,
    /// Without preparation, unless that is all the time there is.
    pub time_s: f64,
    pub nodes: Option<u64>,
}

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

/// `units` are indices into those of the standing's problem.
pub fn timed_queries(standing: &Standing, units: &[usize]) -> Vec<TimedQuery> {
    let mut timed = Vec::new();
    for &unit in units {
        if let Some(trial) = standing.trials[unit] {
            add_queries(&mut timed, unit, trial);
        }
    }
    timed
}

fn add_queries(timed: &mut Vec<TimedQuery>, unit: usize, trial: &TrialResult) {
    let share = trial.shared_time();
    for query in 0..trial.outcomes.len() {
        if let Some(own_time) = trial.own_time(query)
            && !trial.has_own_fault(query)
        {
            timed.push(TimedQuery {
                unit,
                query,
                time_s: if own_time > 0.0 { own_time } else { share },
                nodes: trial.answer(query).and_then(|answer| answer.nodes),
            });
        }
    }
}

/// From the least.
pub fn sorted_times(queries: &[TimedQuery]) -> Vec<f64> {
    let mut times: Vec<f64> = queries.iter().map(|query| query.time_s).collect();
    times.sort_unstable_by(f64::total_cmp);
    times
}
