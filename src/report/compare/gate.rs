//! Why a comparison fails. With a limit on time, a timing that cannot be tested fails as one that is too slow does.

use super::pairing::Pairing;
use crate::{
    report::{
        ratio::{MIN_SAMPLES, Ratio, Ratios},
        table::Table,
        words::counted,
    },
    results::Run,
};

/// The reasons that hold with or without a limit on time.
pub fn answer_failures(pairing: &Pairing, changes: &Table) -> Vec<String> {
    let mut failures = Vec::new();
    if !changes.rows.is_empty() {
        failures.push("answers changed or were lost".into());
    }
    if pairing.answered().next().is_none() {
        failures.push("the runs have no unit and solver in common".into());
    }
    failures
}

/// `slower` is the share by which a time may grow.
pub fn time_failures(new: &Run, pairing: &Pairing, ratios: &Ratios, slower: f64) -> Vec<String> {
    let mut failures = Vec::new();
    if let Some(what) = too_slow(ratios, slower) {
        failures.push(format!("over {}% slower: {what}", percent(slower)));
    }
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
        failures.push("there are no timings to compare".into());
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
fn too_slow(ratios: &Ratios, slower: f64) -> Option<String> {
    let is_past = |ratio: Ratio| {
        ratio
            .interval
            .is_some_and(|interval| interval.lower > 1.0 + slower)
    };
    let past = ratios.each.iter().filter(|&&ratio| is_past(ratio)).count();
    if past > 0 {
        Some(counted(past, "timing"))
    } else if ratios.mean.is_some_and(is_past) {
        Some("the geometric mean".into())
    } else {
        None
    }
}

/// The last line of a comparison.
pub fn verdict(failures: &[String], slower: Option<f64>) -> String {
    if !failures.is_empty() {
        return format!("Failed: {}.", failures.join("; "));
    }
    match slower {
        Some(slower) => format!(
            "Passed: no answer changed, and nothing is surely over {}% slower.",
            percent(slower)
        ),
        None => "None of the answers that were compared changed.".into(),
    }
}

/// To four decimals, so that 0.07 is not shown as 7.000000000000001.
fn percent(share: f64) -> f64 {
    (share * 1e6).round() / 1e4
}
