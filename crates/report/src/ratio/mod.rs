//! The ratio between two sets of samples, such as a solver's new and old times, with a confidence interval.
//!
//! All is done on logarithms. The variances of two sources of uncertainty add. *Scatter* is how the samples of one run
//! differ. *Drift* is a change in the machine's speed between two runs: it moves all samples of a run together, so
//! they cannot show it. Samples that were taken in turn drift alike, so their ratio has only scatter.
//!
//! The confidence is 95% for all intervals at once (Bonferroni).

#[cfg(test)]
mod tests;

use gridsweep_run::results::{
    estimate::{ALPHA, Estimate, MAD_TO_SIGMA},
    statistics::{mad, mean, median},
};

use super::grouping::grouped;

/// The least drift that is assumed between two runs, as a standard deviation: 0.04 is about 4%.
const MIN_DRIFT: f64 = 0.04;
/// The least drift on several threads, where a pass also depends on what else wants the cores.
const MIN_PARALLEL_DRIFT: f64 = 0.08;
/// The most that the fixed shift of [`Noise::Time`] adds to the drift.
const MAX_SHORT_DRIFT: f64 = 0.4;
/// Only times over this multiple of their `shift_s` are used to measure drift. In shorter ones the shift would hide it.
const SHIFTS_IN_A_LONG_TIME: f64 = 10.0;
/// The fewest pairs of one solver from which drift is measured.
const PAIRS_FOR_DRIFT: usize = 5;

/// How a figure varies when the same work is done again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Noise {
    /// It scatters and drifts. It also shifts by about `shift_s` seconds from one process to the next, however short
    /// it is, because of caches and page faults.
    Time { shift_s: f64 },
    /// It scatters but does not drift, like peak memory.
    Scatter,
    /// It is the same every time, so one sample is enough.
    None,
}

/// The positive samples of one measure in two trials.
pub struct PairedSamples {
    pub solver: String,
    pub threads: usize,
    pub old: Vec<f64>,
    pub new: Vec<f64>,
    pub noise: Noise,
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

impl Ratio {
    pub fn is_surely_over(&self, limit: f64) -> bool {
        self.interval.is_some_and(|interval| interval.lower > limit)
    }
}

/// The ratios of new over old.
pub struct Ratios {
    /// A ratio for each pair.
    pub each: Vec<Ratio>,
    /// The geometric mean for each solver.
    pub means: Vec<(String, Ratio)>,
}

/// The logarithm of a ratio, with its uncertainty.
#[derive(Clone, Copy)]
struct LogRatio {
    estimate: Estimate,
    /// The standard deviation of the drift.
    drift: f64,
}

pub fn ratios(pairs: &[PairedSamples]) -> Ratios {
    let logs = log_ratios(pairs);
    let by_solver = grouped(pairs.iter().zip(&logs), |&(pair, _)| &pair.solver);
    // The mean of several pairs has an interval of its own.
    let intervals = pairs.len() + by_solver.iter().filter(|group| group.len() > 1).count();
    let mut means = Vec::new();
    for group in by_solver {
        let mean = LogRatio::mean(&Vec::from_iter(group.iter().map(|&(_, &log)| log)));
        means.extend(mean.map(|mean| (group[0].0.solver.clone(), mean.ratio(intervals))));
    }
    Ratios {
        each: logs.iter().map(|log| log.ratio(intervals)).collect(),
        means,
    }
}

/// The geometric mean of all pairs' ratios. It is the only interval, so it needs no Bonferroni correction.
pub fn mean_ratio(pairs: &[PairedSamples]) -> Option<Ratio> {
    LogRatio::mean(&log_ratios(pairs)).map(|mean| mean.ratio(1))
}

fn log_ratios(pairs: &[PairedSamples]) -> Vec<LogRatio> {
    let measured = measured_drift(pairs);
    let log_ratio = |pair: &PairedSamples| LogRatio {
        estimate: pair.estimate(),
        drift: pair.drift(measured),
    };
    pairs.iter().map(log_ratio).collect()
}

impl LogRatio {
    /// Scatter averages out over the pairs. Drift may be common to them all, and does not.
    fn mean(logs: &[LogRatio]) -> Option<LogRatio> {
        let drift = mean(&Vec::from_iter(logs.iter().map(|log| log.drift)))?;
        let estimate = Estimate::mean_of(&Vec::from_iter(logs.iter().map(|log| log.estimate)));
        Some(LogRatio { estimate, drift })
    }

    /// The ratio with its interval. `intervals` is how many are reported together, and so divide [`ALPHA`] among them.
    fn ratio(&self, intervals: usize) -> Ratio {
        let level = 1.0 - ALPHA / 2.0 / intervals as f64;
        let log = self.estimate.value;
        let interval = self
            .estimate
            .half_width(level, self.drift)
            .map(|half_width| Interval {
                lower: (log - half_width).exp(),
                upper: (log + half_width).exp(),
            });
        Ratio {
            value: log.exp(),
            interval,
        }
    }
}

impl PairedSamples {
    fn estimate(&self) -> Estimate {
        if self.noise == Noise::None {
            Estimate::exact((self.new[0] / self.old[0]).ln())
        } else if self.is_in_turn {
            Estimate::of_rounds(&self.old, &self.new)
        } else {
            Estimate::of_ratio(&self.old, &self.new)
        }
    }

    /// The typical old and new figures, to be shown beside the ratio. Their quotient is exactly that ratio, which the
    /// quotient of the two medians need not be.
    pub fn centres(&self) -> [f64; 2] {
        let [old, new] = [&self.old, &self.new].map(|samples| Estimate::of_level(samples).value);
        let half_step = self.estimate().value / 2.0;
        [-half_step, half_step].map(|step| (f64::midpoint(old, new) + step).exp())
    }

    /// The standard deviation of this pair's drift, given the drift that was `measured` over all pairs.
    fn drift(&self, measured: f64) -> f64 {
        let Noise::Time { shift_s } = self.noise else {
            return 0.0;
        };
        if self.is_in_turn {
            return 0.0;
        }
        let least = if self.threads > 1 {
            MIN_PARALLEL_DRIFT
        } else {
            MIN_DRIFT
        };
        let relative_shift = (shift_s / self.old_median()).min(MAX_SHORT_DRIFT);
        measured.max(least).hypot(relative_shift)
    }

    fn is_long(&self) -> bool {
        matches!(self.noise, Noise::Time { shift_s } if self.old_median() > SHIFTS_IN_A_LONG_TIME * shift_s)
    }

    fn old_median(&self) -> f64 {
        median(self.old.clone()).expect("a pair has samples")
    }
}

/// Estimates the drift as a standard deviation, or gives 0 if no solver has enough long times.
///
/// A real change moves all of a solver's ratios together, so their spread about that solver's median is taken as drift.
fn measured_drift(pairs: &[PairedSamples]) -> f64 {
    let long_pairs = pairs.iter().filter(|pair| pair.is_long());
    let mut spreads = Vec::new();
    for of_solver in grouped(long_pairs, |&pair| &pair.solver) {
        let logs: Vec<f64> = of_solver.iter().map(|pair| pair.estimate().value).collect();
        if logs.len() >= PAIRS_FOR_DRIFT
            && let Some(spread) = mad(&logs)
        {
            spreads.push(spread);
        }
    }
    median(spreads).unwrap_or(0.0) * MAD_TO_SIGMA
}
