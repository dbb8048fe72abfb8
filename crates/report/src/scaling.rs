//! How a solver's time on one unit falls with more threads, measured against its trial with the fewest.

use gridsweep_base::ColdSort;
use gridsweep_run::results::{TrialResult, UnitResult};

use super::{grouping::grouped, view::View};

pub struct ScalingCurve<'r> {
    pub unit: &'r UnitResult,
    /// The name that is shown, without threads.
    pub solver: String,
    /// Two or more trials of one solver, from the fewest threads.
    pub trials: Vec<&'r TrialResult>,
}

impl ScalingCurve<'_> {
    pub fn baseline(&self) -> &TrialResult {
        self.trials[0]
    }

    pub fn speed_up(&self, trial: &TrialResult) -> Option<f64> {
        Some(self.baseline().ranked_time()? / trial.ranked_time()?)
    }

    /// The speed-up as a share of the ideal.
    pub fn efficiency(&self, trial: &TrialResult) -> Option<f64> {
        Some(self.speed_up(trial)? * self.baseline().threads as f64 / trial.threads as f64)
    }
}

/// The longest passes come first, as they say most about scaling.
pub fn scaling_curves<'r>(view: &View<'r>) -> Vec<ScalingCurve<'r>> {
    let mut curves = Vec::new();
    for unit in &view.run.units {
        for mut trials in grouped(view.solvers.trials(unit), |trial| &trial.info.name) {
            if trials.len() > 1 {
                trials.cold_sort_by_key(|trial| trial.threads);
                let solver = view.solvers.without_threads(trials[0]);
                curves.push(ScalingCurve {
                    unit,
                    solver,
                    trials,
                });
            }
        }
    }
    let time = |curve: &ScalingCurve| curve.baseline().ranked_time().unwrap_or(0.0);
    curves.cold_sort_by(|one, other| time(other).total_cmp(&time(one)));
    curves
}
