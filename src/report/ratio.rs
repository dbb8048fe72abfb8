//! How much slower one set of samples is than another, with an interval that allows for what samples cannot show.
//!
//! All is done on logarithms. Two sources of doubt add in quadrature: the scatter of the samples, and the drift between
//! two runs, which moves all samples of a run together. Samples that were taken in turn drift alike, so they are compared
//! round by round, and have no such doubt. The confidence is 95% for all intervals at once (Bonferroni).

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use crate::{
    report::grouping::grouped,
    results::statistics::{mad, mean, median},
};

pub const MIN_SAMPLES: usize = 3;
const ALPHA: f64 = 0.05;
/// Turns a median absolute deviation into a standard deviation, and that into the error of a median.
const MAD_TO_SIGMA: f64 = 1.4826;
const MEDIAN_ERROR: f64 = 1.2533;
/// The MAD of so few values, from none up, is too small by these factors. Beyond them it is n / (n - 0.8).
const SMALL_SAMPLE_FACTORS: [f64; 10] = [
    1.0, 1.0, 1.196, 1.495, 1.363, 1.206, 1.200, 1.140, 1.129, 1.107,
];
/// A MAD is as sure as the standard deviation of this share of its values.
const MAD_EFFICIENCY: f64 = 0.37;
/// The share of the rounds that is left out at each end.
const TRIMMED: f64 = 0.2;
/// The share of the usual degrees of freedom that a trimmed mean gets. All of them give few rounds too narrow an interval.
const TRIMMED_FREEDOM: f64 = 0.75;
/// The drift that is always allowed for.
const MIN_DRIFT: f64 = 0.04;
/// A pass on several threads also depends on what else wants the cores.
const MIN_PARALLEL_DRIFT: f64 = 0.08;
/// Caches, page faults and waking threads shift a pass by about this much between processes, however short it is.
const DRIFT_S: f64 = 300e-6;
/// The most that `DRIFT_S` adds, as a share of the pass.
const MAX_SHORT_DRIFT: f64 = 0.4;
/// A shorter pass drifts too much by itself to help measure the drift of the others.
const LONG_PASS_S: f64 = 10.0 * DRIFT_S;
/// From this many pairs of one solver, their scatter is a fair measure of the drift.
const PAIRS_FOR_DRIFT: usize = 5;

/// The times of one trial's passes in each run.
pub struct PairedSamples<'a> {
    pub solver: &'a str,
    pub threads: usize,
    pub old: Vec<f64>,
    pub new: Vec<f64>,
    /// Whether the nth sample of each is from one round of one sweep.
    pub is_in_turn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio {
    pub value: f64,
    /// `None` with too few samples.
    pub interval: Option<Interval>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub lower: f64,
    pub upper: f64,
}

/// New over old.
pub struct Ratios {
    /// For each pair.
    pub each: Vec<Ratio>,
    /// The geometric mean. `None` if there are no pairs.
    pub mean: Option<Ratio>,
}

/// The logarithm of a ratio, with the doubts about it.
struct LogRatio {
    value: f64,
    /// The half-width that the samples alone would give the interval. `None` with too few samples.
    scatter: Option<f64>,
    /// A standard deviation.
    drift: f64,
}

pub fn ratios(pairs: &[PairedSamples]) -> Ratios {
    let level = quantile_level(pairs.len());
    let z = Normal::standard().inverse_cdf(level);
    let measured = measured_drift(pairs);
    let mut logs = Vec::new();
    for pair in pairs {
        if pair.is_in_turn {
            logs.push(pair.by_round(level));
            continue;
        }
        logs.push(LogRatio {
            value: pair.log_ratio(),
            scatter: pair.scatter(level),
            drift: pair.drift(measured),
        });
    }
    Ratios {
        each: logs.iter().map(|log| log.ratio(z)).collect(),
        mean: LogRatio::mean(&logs).map(|mean| mean.ratio(z)),
    }
}

/// The quantile at which each interval ends, when `ALPHA` is shared among both ends of them all.
fn quantile_level(pairs: usize) -> f64 {
    // The mean of several pairs has an interval of its own.
    let intervals = if pairs > 1 { pairs + 1 } else { 1 };
    1.0 - ALPHA / 2.0 / intervals as f64
}

impl LogRatio {
    /// Scatter averages out over the pairs. Drift may be common to them all, and does not.
    fn mean(logs: &[LogRatio]) -> Option<LogRatio> {
        if logs.is_empty() {
            return None;
        }
        let count = logs.len() as f64;
        let squares: Option<f64> = logs.iter().map(|log| Some(log.scatter?.powi(2))).sum();
        Some(LogRatio {
            value: logs.iter().map(|log| log.value).sum::<f64>() / count,
            scatter: squares.map(|squares| squares.sqrt() / count),
            drift: logs.iter().map(|log| log.drift).sum::<f64>() / count,
        })
    }

    /// The interval allows for `z` standard deviations of drift.
    fn ratio(&self, z: f64) -> Ratio {
        let interval = self.scatter.map(|scatter| {
            let half_width = scatter.hypot(z * self.drift);
            Interval {
                lower: (self.value - half_width).exp(),
                upper: (self.value + half_width).exp(),
            }
        });
        Ratio {
            value: self.value.exp(),
            interval,
        }
    }
}

impl PairedSamples<'_> {
    fn log_ratio(&self) -> f64 {
        match (median(self.new.clone()), median(self.old.clone())) {
            (Some(new), Some(old)) => (new / old).ln(),
            _ => 0.0,
        }
    }

    /// The standard error of the log ratio, times Student's t at `level`.
    fn scatter(&self, level: f64) -> Option<f64> {
        let error = log_median_error(&self.old)?.hypot(log_median_error(&self.new)?);
        let degrees_of_freedom = MAD_EFFICIENCY * 2.0 * self.old.len().min(self.new.len()) as f64;
        Some(error * students_t(degrees_of_freedom, level)?)
    }

    /// The trimmed mean of each round's log ratio, with Tukey and McLaughlin's error. A few disturbed rounds spoil neither.
    fn by_round(&self, level: f64) -> LogRatio {
        let mut logs: Vec<f64> = self
            .old
            .iter()
            .zip(&self.new)
            .map(|(old, new)| (new / old).ln())
            .collect();
        logs.sort_by(f64::total_cmp);
        let cut = (logs.len() as f64 * TRIMMED) as usize;
        let kept = &logs[cut..logs.len() - cut];
        let mut scatter = None;
        if let [lowest, .., highest] = *kept
            && logs.len() >= MIN_SAMPLES
        {
            let clamped: Vec<f64> = logs.iter().map(|log| log.clamp(lowest, highest)).collect();
            let centre = mean(&clamped).unwrap_or(0.0);
            let squares: f64 = clamped.iter().map(|log| (log - centre).powi(2)).sum();
            let count = kept.len() as f64;
            let error = (squares / (count * (count - 1.0))).sqrt();
            scatter = students_t(TRIMMED_FREEDOM * (count - 1.0), level).map(|t| error * t);
        }
        LogRatio {
            value: mean(kept).unwrap_or(0.0),
            scatter,
            drift: 0.0,
        }
    }

    fn drift(&self, measured: f64) -> f64 {
        let least = if self.threads > 1 {
            MIN_PARALLEL_DRIFT
        } else {
            MIN_DRIFT
        };
        let of_short_pass = match median(self.old.clone()) {
            Some(time) => (DRIFT_S / time).min(MAX_SHORT_DRIFT),
            None => 0.0,
        };
        measured.max(least).hypot(of_short_pass)
    }

    fn is_long(&self) -> bool {
        median(self.old.clone()).is_some_and(|time| time > LONG_PASS_S)
    }
}

/// The standard error of the median of the times' logarithms.
fn log_median_error(times: &[f64]) -> Option<f64> {
    if times.len() < MIN_SAMPLES {
        return None;
    }
    let logs: Vec<f64> = times.iter().map(|time| time.ln()).collect();
    let count = logs.len() as f64;
    let factor = SMALL_SAMPLE_FACTORS
        .get(logs.len())
        .copied()
        .unwrap_or(count / (count - 0.8));
    Some(MEDIAN_ERROR * MAD_TO_SIGMA * factor * mad(&logs)? / count.sqrt())
}

fn students_t(degrees_of_freedom: f64, level: f64) -> Option<f64> {
    Some(
        StudentsT::new(0.0, 1.0, degrees_of_freedom)
            .ok()?
            .inverse_cdf(level),
    )
}

/// A real change moves a solver's ratios together, so their scatter about that solver's median is drift.
fn measured_drift(pairs: &[PairedSamples]) -> f64 {
    let long_pairs = pairs.iter().filter(|pair| pair.is_long());
    let mut scatters = Vec::new();
    for of_solver in grouped(long_pairs, |pair| pair.solver) {
        let logs: Vec<f64> = of_solver.iter().map(|pair| pair.log_ratio()).collect();
        if logs.len() >= PAIRS_FOR_DRIFT
            && let Some(scatter) = mad(&logs)
        {
            scatters.push(scatter);
        }
    }
    median(scatters).unwrap_or(0.0) * MAD_TO_SIGMA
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
            is_in_turn: false,
        }
    }

    fn lower_end(pairs: &[PairedSamples]) -> f64 {
        ratios(pairs).each[0].interval.unwrap().lower
    }

    #[test]
    fn samples_that_all_agree_still_allow_for_drift() {
        let expected = 1.3 * (-1.959_964 * MIN_DRIFT.hypot(DRIFT_S / 10.0)).exp();
        assert!((lower_end(&[steady(10.0, 13.0, 5)]) - expected).abs() < 1e-6);
    }

    #[test]
    fn scatter_threads_many_tests_short_passes_and_measured_drift_each_widen_the_interval() {
        let alone = lower_end(&[steady(1.0, 1.3, 5)]);

        let scattered = PairedSamples {
            old: vec![0.8, 0.9, 1.0, 1.1, 1.2],
            ..steady(1.0, 1.3, 5)
        };
        assert!(lower_end(&[scattered]) < alone);

        let short = steady(1e-5, 1.3e-5, 5);
        assert!(lower_end(&[short]) < alone);

        let parallel = PairedSamples {
            threads: 2,
            ..steady(1.0, 1.3, 5)
        };
        assert!(lower_end(&[parallel]) < alone);

        let many = lower_end(&[1.3; 7].map(|new| steady(1.0, new, 5)));
        assert!(many < alone);

        let drifting = [1.3, 0.7, 0.8, 0.9, 1.0, 1.1, 1.2].map(|new| steady(1.0, new, 5));
        assert!(lower_end(&drifting) < many);
    }

    /// In how many of 100 simulated comparisons of equal solvers the interval leaves out 1.
    fn misses(samples: usize, noise: f64, is_in_turn: bool) -> f64 {
        const TRIALS: usize = 2000;
        let mut random = fastrand::Rng::with_seed(1);
        let mut times = || {
            let mut time = || (noise * Normal::standard().inverse_cdf(random.f64())).exp();
            Vec::from_iter((0..samples).map(|_| time()))
        };
        let mut missed = 0;
        for _ in 0..TRIALS {
            let pair = PairedSamples {
                old: times(),
                new: times(),
                is_in_turn,
                ..steady(1.0, 1.0, 0)
            };
            let interval = ratios(&[pair]).each[0].interval.unwrap();
            missed += usize::from(interval.lower > 1.0 || interval.upper < 1.0);
        }
        (100 * missed) as f64 / TRIALS as f64
    }

    #[test]
    fn the_interval_misses_at_most_five_times_in_a_hundred() {
        for samples in [3, 5, 10] {
            // At the higher noise, the allowance for drift no longer hides an error in the scatter.
            for (noise, is_in_turn) in [(0.1, false), (0.5, false), (0.1, true)] {
                let missed = misses(samples, noise, is_in_turn);
                println!("{samples} samples, noise {noise}, in turn {is_in_turn}: {missed}");
                assert!(missed <= 5.0);
            }
        }
    }

    #[test]
    fn samples_in_turn_cancel_a_drift() {
        let old = Vec::from_iter((1..=30).map(f64::from));
        let new = old.iter().map(|time| time * 1.1).collect();
        let pair = PairedSamples {
            old,
            new,
            is_in_turn: true,
            ..steady(1.0, 1.0, 0)
        };
        assert!((lower_end(&[pair]) - 1.1).abs() < 1e-9);
    }

    #[test]
    fn two_samples_give_no_interval() {
        assert_eq!(
            ratios(&[steady(1.0, 2.0, 2)]).each,
            [Ratio {
                value: 2.0,
                interval: None
            }]
        );
    }

    #[test]
    fn the_mean_is_geometric() {
        let opposites = [steady(1.0, 4.0, 3), steady(4.0, 1.0, 3)];
        let mean = ratios(&opposites).mean.unwrap();
        assert!((mean.value - 1.0).abs() < 1e-12);
    }
}
