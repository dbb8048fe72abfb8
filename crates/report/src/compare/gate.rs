//! Why a comparison fails. With a limit on time, a timing that cannot be tested fails as one that is too slow does.

use gridsweep_run::results::{Run, estimate::MIN_SAMPLES};

use super::{changes::Changes, figures::MeasureComparison, pairing::Pairing};
use crate::{measure::Measure, ratio::Ratio, words::counted};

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
    for compared in measures {
        let (limit, qualifier) = (limit(&compared.measure, slower), compared.qualifier());
        if let Some(what) = past_limit(compared, slower) {
            failures.push(format!("{limit}{qualifier}: {what}"));
        }
        if compared.without_ratio > 0 {
            failures.push(format!(
                "no ratio{qualifier} for {}",
                counted(compared.without_ratio, "case")
            ));
        }
    }
    // All measures come from the same samples.
    let ratios = &measures[0].ratios;
    let unsure = ratios
        .each
        .iter()
        .filter(|ratio| ratio.interval.is_none())
        .count();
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
    if ratios.each.is_empty() {
        failures.push(format!(
            "there are no timings to compare{}",
            measures[0].qualifier()
        ));
    }
    if !new.finished {
        failures.push("the new run is unfinished".into());
    }
    if !pairing.only_old.is_empty() {
        failures.push("the new run lacks timings that the old one has".into());
    }
    failures
}

/// What is surely past the limit. The mean can be when no single timing is, as its interval is narrower.
fn past_limit(compared: &MeasureComparison, slower: f64) -> Option<String> {
    let ratios = &compared.ratios;
    let is_past = |ratio: Ratio| ratio.is_surely_over(1.0 + slower);
    let past = ratios.each.iter().filter(|&&ratio| is_past(ratio)).count();
    if past > 0 {
        Some(counted(
            past,
            if compared.measure.is_time() {
                "timing"
            } else {
                "case"
            },
        ))
    } else if ratios.mean.is_some_and(is_past) {
        Some("the geometric mean".into())
    } else {
        None
    }
}

/// The last line of a comparison.
pub fn verdict(failures: &[String], measure: &Measure, slower: Option<f64>) -> String {
    if !failures.is_empty() {
        return format!("Failed: {}.", failures.join("; "));
    }
    match slower {
        Some(slower) => format!(
            "Passed: no answer changed, and nothing is surely {}.",
            limit(measure, slower)
        ),
        None => "None of the answers that were compared changed.".into(),
    }
}

/// `over 10% slower`.
fn limit(measure: &Measure, share: f64) -> String {
    format!(
        "over {}% {}",
        percent(share),
        if measure.is_time() { "slower" } else { "more" }
    )
}

/// The share is rounded to four decimals of a percent, so that 0.07 is not shown as 7.000000000000001.
fn percent(share: f64) -> f64 {
    (share * 1e6).round() / 1e4
}
