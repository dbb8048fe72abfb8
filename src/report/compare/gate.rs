//! Whether a comparison passes.

use super::ratio::{LEAST_SAMPLES, Ratio};
use crate::report::words::counted;

pub fn gate(each: &[Ratio], mean: Option<Ratio>, slower: f64) -> Vec<String> {
    let is_past = |ratio: &&Ratio| {
        ratio
            .interval
            .is_some_and(|(lower, _)| lower > 1.0 + slower)
    };
    let (past, unsure) = (
        each.iter().filter(is_past).count(),
        each.iter().filter(|ratio| ratio.interval.is_none()).count(),
    );
    let failures = [
        (
            past > 0,
            format!(
                "over {}% slower: {}",
                percent(slower),
                counted(past, "timing")
            ),
        ),
        (
            past == 0 && mean.iter().any(|mean| is_past(&mean)),
            format!("over {}% slower: the geometric mean", percent(slower)),
        ),
        (
            unsure > 0,
            format!(
                "too few samples to tell for {}: sweep both with --samples {LEAST_SAMPLES} or more",
                counted(unsure, "timing")
            ),
        ),
        (each.is_empty(), "there are no timings to compare".into()),
    ];
    failures
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, failure)| failure)
        .collect()
}

pub fn percent(share: f64) -> f64 {
    (share * 1e6).round() / 1e4
}
