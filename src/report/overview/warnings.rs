//! Reasons not to trust a run's timings.

use std::collections::BTreeSet;

use crate::{
    report::words::{self, counted},
    results::{Run, TrialResult, statistics::mad},
};

/// A median deviation above this share of the median is too noisy to trust.
const NOISY: f64 = 0.1;
/// Shorter passes are always noisy, and seldom matter.
const LEAST_NOISY_PASS_S: f64 = 1e-3;

pub fn warnings(run: &Run) -> Vec<String> {
    let mut warnings = Vec::new();
    if run
        .sessions
        .iter()
        .any(|session| session.machine.is_debug())
    {
        warnings
            .push("this is a debug build, whose timings mean little: build with --release".into());
    }
    let crowded = run.trials().find_map(|(_, trial)| {
        let session = &run.sessions[trial.session];
        Some((
            trial.threads * session.plan.options.jobs(),
            session.machine.cores,
        ))
        .filter(|(threads, cores)| threads > cores)
    });
    warnings.extend(crowded.map(|(threads, cores)| {
        format!(
            "{threads} threads ran on {}, so their timings mean little",
            counted(cores, "core")
        )
    }));
    if run
        .sessions
        .iter()
        .any(|session| session.plan.options.jobs() > 1)
    {
        warnings.push("units ran side by side (--jobs), and disturbed each other's timings".into());
    }
    if BTreeSet::from_iter(run.sessions.iter().map(|session| &session.machine.cpu)).len() > 1 {
        warnings.push("the timings come from different kinds of processor: samples.csv names the host of each".into());
    }
    let is_noisy = |trial: &TrialResult| {
        let spread = Option::zip(mad(&trial.pass_times()), trial.ranked_time());
        spread.is_some_and(|(mad, median)| median > LEAST_NOISY_PASS_S && mad > NOISY * median)
    };
    if let noisy @ [(unit, trial), ..] =
        &Vec::from_iter(run.trials().filter(|(_, trial)| is_noisy(trial)))[..]
    {
        warnings.push(format!(
            "too noisy to trust: {}, such as {} on {}; close other programs, or raise --samples",
            counted(noisy.len(), "timing"),
            words::solver(trial),
            words::instance(&unit.header)
        ));
    }
    warnings
}
