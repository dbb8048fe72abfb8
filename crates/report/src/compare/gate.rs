//! Why a comparison fails. With a limit on time, a timing that cannot be tested fails as one that is too slow does.

use gridsweep_plan::Percent;
use gridsweep_run::results::{Run, estimate::MIN_SAMPLES};

use super::{changes::Changes, figures::MeasureComparison, pairing::Pairing};
use crate::{
    measure::Measure,
    ratio::Ratio,
    words::{counted, listed_names, margin},
};

/// The reasons that hold with or without a limit on time.
pub fn answer_failures(pairing: &Pairing, changes: &Changes) -> Vec<String> {
    let mut failures = Vec::new();
    if changes.has_regressions() {
        failures.push("answers changed or were lost".into());
    }
    if pairing.answered().next().is_none() {
        failures.push("the runs have no unit and solver in common".into());
    }
    failures
}

/// `slower` is the share by which a figure may grow.
pub fn limit_failures(
    new: &Run,
    pairing: &Pairing,
    measures: &[MeasureComparison],
    slower: f64,
) -> Vec<String> {
    let mut failures = Vec::new();
    let mut unsure = 0;
    for compared in measures {
        let noun = compared.measure.noun();
        let past = past_limit(compared, slower);
        if !past.is_empty() {
            failures.push(format!(
                "{} by {noun}: {}",
                limit(&compared.measure, slower),
                past.join(", ")
            ));
        }
        if !compared.without_ratio.is_empty() {
            let solvers = listed_names(compared.without_ratio.iter().cloned());
            failures.push(format!("{noun} is missing or not above 0 for {solvers}"));
        }
        // All measures come from the same samples.
        let ratios = compared.ratios.each.iter();
        unsure = ratios
            .filter(|ratio| ratio.interval.is_none())
            .count()
            .max(unsure);
    }
    if unsure > 0 {
        failures.push(format!(
            "too few samples to tell for {}: sweep with --samples {MIN_SAMPLES} or more",
            counted(unsure, "timing")
        ));
    }
    let unjudged = pairing.unjudged().len();
    if unjudged > 0 {
        let timings = counted(unjudged, "timing");
        failures.push(format!(
            "{timings} cannot be judged, for a wrong or missing answer"
        ));
    }
    if !pairing.timed().iter().any(|pair| pairing.judges(pair.old)) {
        failures.push("there are no timings to compare".into());
    }
    if !new.finished {
        failures.push("the new run is unfinished".into());
    }
    if pairing
        .only_old
        .iter()
        .any(|(_, trial)| pairing.judges(trial))
    {
        failures.push("the new run lacks timings that the old one has".into());
    }
    failures
}

/// The solvers that are surely past the limit. A mean can be when no single figure is, as its interval is narrower.
fn past_limit(compared: &MeasureComparison, slower: f64) -> Vec<String> {
    let is_past = |ratio: &Ratio| ratio.is_surely_over(1.0 + slower);
    let mut past = Vec::new();
    for (solver, mean) in &compared.ratios.means {
        let ratios = Vec::from_iter(compared.ratios_of(solver));
        match ratios.iter().filter(|ratio| is_past(ratio)).count() {
            0 if is_past(mean) => past.push(format!("{solver} in the geometric mean")),
            0 => {}
            count => past.push(format!("{solver} on {count} of {}", ratios.len())),
        }
    }
    past
}

/// The last line of a comparison.
pub fn verdict(failures: &[String], measures: &[MeasureComparison], slower: Option<f64>) -> String {
    if !failures.is_empty() {
        return format!("Failed: {}.", failures.join("; "));
    }
    let Some((slower, first)) = slower.zip(measures.first()) else {
        return "None of the answers that were compared changed.".into();
    };
    let limit = limit(&first.measure, slower);
    let passed = format!("Passed: no answer changed, and nothing is surely {limit}.");
    if first.measure.is_exact() {
        return passed;
    }
    // The samples rule out only what lies above the intervals.
    let mut missed = Vec::new();
    for compared in measures {
        let intervals = compared
            .ratios
            .each
            .iter()
            .filter_map(|ratio| ratio.interval);
        let most = intervals.fold(1.0, |most, interval| interval.upper.max(most));
        missed.push(format!(
            "{} in {}",
            margin(most - 1.0),
            compared.measure.noun()
        ));
    }
    let rise = if first.measure.is_time() {
        "slow-down"
    } else {
        "rise"
    };
    format!(
        "{passed} It could have missed a {rise} of up to {}.",
        missed.join(", or ")
    )
}

/// `over 10% slower`.
fn limit(measure: &Measure, share: f64) -> String {
    let worse = if measure.is_time() { "slower" } else { "more" };
    format!("over {} {worse}", Percent::from_share(share))
}
