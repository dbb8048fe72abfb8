//! How much slower one set of samples is than another, with an interval that allows for what samples cannot show.
//!
//! All is done on logarithms. Two sources of doubt add in quadrature: the scatter of the samples, and the drift between
//! two runs, which moves all samples of a run together. The confidence is 95% for all intervals at once (Bonferroni).

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use crate::{
    report::grouping::grouped,
    results::statistics::{mad, median},
};

pub const LEAST_SAMPLES: usize = 3;
const ALPHA: f64 = 0.05;
/// Turns a median absolute deviation into a standard deviation, and that into the error of a median.
const MAD_TO_SIGMA: f64 = 1.4826;
const MEDIAN_ERROR: f64 = 1.2533;
/// The drift that is always allowed for.
const LEAST_DRIFT: f64 = 0.04;
/// A pass on several threads also depends on what else wants the cores.
const LEAST_PARALLEL_DRIFT: f64 = 0.08;
/// Caches, page faults and waking threads shift a pass by about this much between processes, however short it is.
const DRIFT_S: f64 = 300e-6;
const MOST_SHORT_DRIFT: f64 = 0.4;
/// From this many pairs of one solver, their scatter is a fair measure of the drift.
const PAIRS_FOR_DRIFT: usize = 5;

pub struct PairedSamples<'a> {
    pub solver: &'a str,
    pub threads: usize,
    pub old: Vec<f64>,
    pub new: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio {
    pub value: f64,
    /// `None` with too few samples.
    pub interval: Option<(f64, f64)>,
}

impl Ratio {
    fn new(log: f64, half_width: Option<f64>) -> Self {
        Self {
            value: log.exp(),
            interval: half_width.map(|half| ((log - half).exp(), (log + half).exp())),
        }
    }
}

impl PairedSamples<'_> {
    fn log_ratio(&self) -> f64 {
        Option::zip(median(self.new.clone()), median(self.old.clone()))
            .map_or(0.0, |(new, old)| (new / old).ln())
    }

    /// The standard error of the log ratio, from the samples alone.
    fn error(&self) -> Option<f64> {
        let error = |times: &[f64]| {
            let logs: Vec<f64> = times.iter().map(|time| time.ln()).collect();
            mad(&logs)
                .filter(|_| logs.len() >= LEAST_SAMPLES)
                .map(|mad| MEDIAN_ERROR * MAD_TO_SIGMA * mad / (logs.len() as f64).sqrt())
        };
        Some(error(&self.old)?.hypot(error(&self.new)?))
    }

    fn drift(&self, measured: f64) -> f64 {
        let short =
            median(self.old.clone()).map_or(0.0, |time| (DRIFT_S / time).min(MOST_SHORT_DRIFT));
        measured
            .max(if self.threads > 1 {
                LEAST_PARALLEL_DRIFT
            } else {
                LEAST_DRIFT
            })
            .hypot(short)
    }
}

/// New over old for each pair, and the geometric mean of them all.
pub fn ratios(pairs: &[PairedSamples]) -> (Vec<Ratio>, Option<Ratio>) {
    let measured = measured_drift(pairs);
    let level = 1.0 - ALPHA / 2.0 / (pairs.len() + usize::from(pairs.len() > 1)).max(1) as f64;
    let z = Normal::standard().inverse_cdf(level);
    let sampling = |pair: &PairedSamples| {
        let t = StudentsT::new(0.0, 1.0, (pair.old.len() + pair.new.len()) as f64 - 2.0).ok()?;
        Some(pair.error()? * t.inverse_cdf(level))
    };
    let each = |pair: &PairedSamples| {
        Ratio::new(
            pair.log_ratio(),
            sampling(pair).map(|half| half.hypot(z * pair.drift(measured))),
        )
    };

    // Scatter averages out over the pairs. Drift may be common to them all, and does not.
    let count = pairs.len() as f64;
    let mean = |part: &dyn Fn(&PairedSamples) -> f64| pairs.iter().map(part).sum::<f64>() / count;
    let scatter: Option<f64> = pairs.iter().map(|pair| Some(sampling(pair)?.powi(2))).sum();
    let half_width = scatter
        .map(|squares| (squares.sqrt() / count).hypot(z * mean(&|pair| pair.drift(measured))));
    (
        pairs.iter().map(each).collect(),
        (!pairs.is_empty()).then(|| Ratio::new(mean(&|pair| pair.log_ratio()), half_width)),
    )
}

/// A real change moves a solver's ratios together, so their scatter about that solver's median is drift.
fn measured_drift(pairs: &[PairedSamples]) -> f64 {
    let is_long =
        |pair: &&PairedSamples| median(pair.old.clone()).is_some_and(|time| time > 10.0 * DRIFT_S);
    let solvers = grouped(pairs.iter().filter(is_long), |pair| pair.solver)
        .into_iter()
        .filter(|pairs| pairs.len() >= PAIRS_FOR_DRIFT);
    let scatters = solvers.filter_map(|pairs| {
        mad(&pairs
            .iter()
            .map(|pair| pair.log_ratio())
            .collect::<Vec<_>>())
    });
    median(scatters.collect()).unwrap_or(0.0) * MAD_TO_SIGMA
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steady(old: f64, new: f64, samples: usize) -> PairedSamples<'static> {
        PairedSamples {
            solver: "s",
            threads: 1,
            old: vec![old; samples],
            new: vec![new; samples],
        }
    }

    fn lower_end(pairs: &[PairedSamples]) -> f64 {
        ratios(pairs).0[0].interval.unwrap().0
    }

    #[test]
    fn samples_that_all_agree_still_allow_for_drift() {
        let expected = 1.3 * (-1.959_964 * LEAST_DRIFT.hypot(DRIFT_S / 10.0)).exp();
        assert!((lower_end(&[steady(10.0, 13.0, 5)]) - expected).abs() < 1e-6);
    }

    #[test]
    fn scatter_threads_many_tests_short_passes_and_measured_drift_each_widen_the_interval() {
        let alone = lower_end(&[steady(1.0, 1.3, 5)]);
        let many = lower_end(&[1.3; 7].map(|new| steady(1.0, new, 5)));
        assert!(
            lower_end(&[PairedSamples {
                old: vec![0.8, 0.9, 1.0, 1.1, 1.2],
                ..steady(1.0, 1.3, 5)
            }]) < alone
        );
        assert!(lower_end(&[steady(1e-5, 1.3e-5, 5)]) < alone);
        assert!(
            lower_end(&[PairedSamples {
                threads: 2,
                ..steady(1.0, 1.3, 5)
            }]) < alone
        );
        assert!(many < alone);
        assert!(
            lower_end(&[1.3, 0.7, 0.8, 0.9, 1.0, 1.1, 1.2].map(|new| steady(1.0, new, 5))) < many
        );
    }

    #[test]
    fn two_samples_give_no_interval() {
        assert_eq!(
            ratios(&[steady(1.0, 2.0, 2)]).0,
            [Ratio {
                value: 2.0,
                interval: None
            }]
        );
    }

    #[test]
    fn the_mean_is_geometric() {
        assert!(
            (ratios(&[steady(1.0, 4.0, 3), steady(4.0, 1.0, 3)])
                .1
                .unwrap()
                .value
                - 1.0)
                .abs()
                < 1e-12
        );
    }
}
