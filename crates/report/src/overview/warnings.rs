//! Reasons not to trust a run's timings: how it was built and run, and how far its samples scatter.

use std::collections::BTreeSet;

use gridsweep_run::results::{Run, TrialResult, statistics::mad};

use crate::{clocks::likely_wrong_unit, view::View, words::counted};

/// A median deviation above this share of the median is too noisy to trust.
const NOISY: f64 = 0.1;
/// Shorter passes are always noisy, and seldom matter.
const MIN_NOISY_PASS_S: f64 = 1e-3;

pub fn warnings(view: &View) -> Vec<String> {
    if view.is_marking {
        return Vec::new();
    }
    let run = view.run;
    let sessions = || run.sessions.iter();
    let mut warnings = Vec::new();
    if sessions().any(|session| session.machine.is_debug()) {
        warnings
            .push("this is a debug build, whose timings mean little: build with --release".into());
    }
    warnings.extend(too_many_threads(run));
    if sessions().any(|session| session.plan.options.jobs.get() > 1) {
        warnings.push("units ran side by side (--jobs), and disturbed each other's timings".into());
    }
    let processors: BTreeSet<_> = sessions().map(|session| &session.machine.cpu).collect();
    if processors.len() > 1 {
        warnings.push("the timings come from different kinds of processor: samples.csv names the host of each".into());
    }
    for (name, trials) in view.programs() {
        if let Some(size) = likely_wrong_unit(&trials) {
            warnings.push(format!(
                "the ns= of {name} is {size}, so its unit is likely wrong: print nanoseconds"
            ));
        }
    }
    warnings.extend(too_noisy(view));
    warnings
}

fn too_many_threads(run: &Run) -> Option<String> {
    for (_, trial) in run.trials() {
        let session = &run.sessions[trial.session];
        let threads = trial.threads * session.plan.options.jobs.get();
        if threads > session.machine.cores {
            let cores = counted(session.machine.cores, "core");
            return Some(format!(
                "{threads} threads ran on {cores}, so their timings mean little"
            ));
        }
    }
    None
}

fn too_noisy(view: &View) -> Option<String> {
    // With --precision, the report says exactly how well the ratios are known.
    if view.run.sessions.last()?.plan.options.precision.is_some() {
        return None;
    }
    let noisy: Vec<_> = view.trials().filter(|(_, trial)| is_noisy(trial)).collect();
    let (unit, trial) = noisy.first()?;
    Some(format!(
        "too noisy to trust: {}, such as {} on {}; close other programs, or use --precision 5%",
        counted(noisy.len(), "timing"),
        view.solvers.name(trial),
        view.names.instance(&unit.header)
    ))
}

fn is_noisy(trial: &TrialResult) -> bool {
    match (trial.ranked_time(), mad(&trial.pass_times())) {
        (Some(median), Some(mad)) => median > MIN_NOISY_PASS_S && mad > NOISY * median,
        _ => false,
    }
}
