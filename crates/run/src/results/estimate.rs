//! Ratios between timings with their standard errors, for samples of which a few may have been disturbed. All is done
//! on logarithms.
//!
//! An outlier is winsorised: it is moved to 2.5 standard deviations from the median, and it costs a degree of freedom.
//! All other samples count in full, which trimming would not allow with as few as five.

use std::collections::BTreeSet;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use super::{
    statistics::{mad, mean, median},
    trial::{TrialResult, has_many_routes},
};
use crate::units::UnitHeader;

/// The chance that an interval may miss the truth.
pub const ALPHA: f64 = 0.05;
pub const MIN_SAMPLES: usize = 3;
/// From this many rounds, comparing round by round leaves enough degrees of freedom.
pub const ENOUGH_ROUNDS: usize = 10;
/// Fewer rounds are compared one by one only if that divides the variance by this much, which shows a strong drift.
const GAIN_OF_FEW_ROUNDS: f64 = 200.0;
/// Turns a median absolute deviation (MAD) into a standard deviation.
pub const MAD_TO_SIGMA: f64 = 1.4826;
/// Among fewer samples, an outlier cannot be told from scatter.
const MIN_SAMPLES_FOR_OUTLIERS: usize = 5;
/// Samples that are closer than this are tied, as on a coarse clock.
const TIED: f64 = 1e-6;
/// Where most samples are tied, the others are outliers only if they are at most one in this many.
const OUTLIER_ONE_IN: usize = 4;
const OUTLIER_SIGMAS: f64 = 2.5;
/// Winsorising makes the variance a little too small. With this share of the degrees of freedom, an interval still
/// covers as often as it claims.
const FREEDOM_SHARE: f64 = 0.7;
/// With more degrees of freedom, Student's t is the normal distribution to three digits.
const FREEDOM_OF_NORMAL: f64 = 5000.0;

/// The figures of two trials of one unit in the rounds that both took part in, given a figure for each sample.
/// `None` if there are too few, as when a later session added one of the solvers.
pub fn common_rounds(trials: [&TrialResult; 2], figures: [&[f64]; 2]) -> Option<[Vec<f64>; 2]> {
    let of_session = |side: usize, session: usize| {
        let samples = trials[side].sample_sessions.iter().zip(figures[side]);
        samples.filter_map(move |(&its, &figure)| (its == session).then_some(figure))
    };
    if (0..2).any(|side| figures[side].len() != trials[side].samples.len()) {
        return None;
    }
    let sessions = BTreeSet::from_iter(&trials[0].sample_sessions).into_iter();
    let rounds = sessions.flat_map(|&session| of_session(0, session).zip(of_session(1, session)));
    let (old, new): (Vec<f64>, Vec<f64>) = rounds.unzip();
    (old.len() >= MIN_SAMPLES).then_some([old, new])
}

/// How well the least sure ratio between the trials of one unit is known: 0.02 for ±2%, and infinite with too few
/// samples. An interval misses with the chance `alpha`. A single trial has the precision of its own time.
pub fn precision(unit: &UnitHeader, trials: &[&TrialResult], alpha: f64) -> f64 {
    let times = Vec::from_iter(trials.iter().map(|trial| {
        if has_many_routes(unit, trial.outcomes.len()) {
            trial.query_times()
        } else {
            trial.pass_times()
        }
    }));
    let margin = |estimate: Option<Estimate>| {
        let half_width = estimate.and_then(|estimate| estimate.half_width(1.0 - alpha / 2.0, 0.0));
        half_width.map_or(f64::INFINITY, f64::exp_m1)
    };
    if let [only] = &times[..] {
        return margin(Some(Estimate::of_level(only)));
    }
    let mut worst = 0.0;
    for one in 0..trials.len() {
        for other in 0..one {
            let rounds = common_rounds([trials[one], trials[other]], [&times[one], &times[other]]);
            worst = margin(rounds.map(|[old, new]| Estimate::of_rounds(&old, &new))).max(worst);
        }
    }
    worst
}

/// A time of 0, which a coarse clock can give, counts as a picosecond.
fn logarithms(figures: &[f64]) -> Vec<f64> {
    figures
        .iter()
        .map(|figure| figure.max(1e-12).ln())
        .collect()
}

#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: f64,
    /// `None` with too few samples.
    error: Option<StandardError>,
}

#[derive(Clone, Copy)]
struct StandardError {
    variance: f64,
    degrees_of_freedom: f64,
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        let error = StandardError {
            variance: 0.0,
            degrees_of_freedom: 1.0,
        };
        Self {
            value,
            error: Some(error),
        }
    }

    /// The logarithm of a typical figure.
    pub fn of_level(figures: &[f64]) -> Self {
        Self::of_centre(&logarithms(figures))
    }

    /// The logarithm of new over old, where the nth figure of each is from one round, so that they drift alike.
    pub fn of_rounds(old: &[f64], new: &[f64]) -> Self {
        let rounds = logarithms(old).into_iter().zip(logarithms(new));
        let paired = Self::of_centre(&Vec::from_iter(rounds.map(|(old, new)| new - old)));
        if old.len() >= ENOUGH_ROUNDS {
            return paired;
        }
        let unpaired = Self::of_ratio(old, new);
        if paired.variance() * GAIN_OF_FEW_ROUNDS < unpaired.variance() {
            paired
        } else {
            unpaired
        }
    }

    fn of_centre(samples: &[f64]) -> Self {
        let samples = Winsorised::of(samples, sigma(samples));
        Self {
            value: samples.mean,
            error: pooled_error(&[samples]),
        }
    }

    /// The logarithm of new over old. The two sets share one variance, as in Student's test.
    pub fn of_ratio(old: &[f64], new: &[f64]) -> Self {
        let [old, new] = &[old, new].map(logarithms);
        let sigma = f64::midpoint(sigma(old), sigma(new));
        let sets = [old, new].map(|samples| Winsorised::of(samples, sigma));
        Self {
            value: sets[1].mean - sets[0].mean,
            error: pooled_error(&sets),
        }
    }

    /// The mean of independent estimates. Their variances add, and their degrees of freedom are pooled by the
    /// Welch–Satterthwaite equation.
    pub fn mean_of(estimates: &[Estimate]) -> Self {
        let count = estimates.len() as f64;
        let value = estimates.iter().map(|estimate| estimate.value).sum::<f64>() / count;
        let mut variance = 0.0;
        let mut spread = 0.0;
        for estimate in estimates {
            let Some(error) = estimate.error else {
                return Self { value, error: None };
            };
            variance += error.variance;
            spread += error.variance.powi(2) / error.degrees_of_freedom;
        }
        if spread == 0.0 {
            return Self::exact(value);
        }
        let error = StandardError {
            variance: variance / count.powi(2),
            degrees_of_freedom: variance.powi(2) / spread,
        };
        Self {
            value,
            error: Some(error),
        }
    }

    /// The square of the standard error, which is infinite with too few samples.
    fn variance(&self) -> f64 {
        self.error.map_or(f64::INFINITY, |error| error.variance)
    }

    /// Half the width of the interval at the quantile `level`, with a further error whose standard deviation is `drift`.
    pub fn half_width(&self, level: f64, drift: f64) -> Option<f64> {
        let error = self.error?;
        let variance = error.variance + drift.powi(2);
        if variance == 0.0 {
            return Some(0.0);
        }
        // The drift is taken as known, so by Welch–Satterthwaite it adds degrees of freedom.
        let freedom = error.degrees_of_freedom * (variance / error.variance).powi(2);
        let quantile = if freedom > FREEDOM_OF_NORMAL {
            Normal::standard().inverse_cdf(level)
        } else {
            StudentsT::new(0.0, 1.0, FREEDOM_SHARE * freedom)
                .ok()?
                .inverse_cdf(level)
        };
        Some(variance.sqrt() * quantile)
    }
}

struct Winsorised {
    count: usize,
    /// The number of samples that were not moved.
    kept: usize,
    mean: f64,
    /// The sum of the squared distances from the mean.
    squares: f64,
}

impl Winsorised {
    fn of(samples: &[f64], sigma: f64) -> Self {
        let centre = median(samples.to_vec()).unwrap_or(0.0);
        let is_apart = |sample: &&f64| (*sample - centre).abs() > TIED;
        let ties_hide_scatter = sigma < TIED
            && samples.iter().filter(is_apart).count() * OUTLIER_ONE_IN > samples.len();
        let reach = if samples.len() < MIN_SAMPLES_FOR_OUTLIERS || ties_hide_scatter {
            f64::INFINITY
        } else {
            OUTLIER_SIGMAS * sigma
        };
        let moved = Vec::from_iter(
            samples
                .iter()
                .map(|sample| sample.clamp(centre - reach, centre + reach)),
        );
        let mean = mean(&moved).unwrap_or(0.0);
        Self {
            count: samples.len(),
            kept: samples
                .iter()
                .filter(|&sample| (sample - centre).abs() <= reach)
                .count(),
            mean,
            squares: moved.iter().map(|sample| (sample - mean).powi(2)).sum(),
        }
    }
}

/// The standard error of one set's mean, or of the difference between the means of two.
fn pooled_error(sets: &[Winsorised]) -> Option<StandardError> {
    if sets.iter().any(|set| set.count < MIN_SAMPLES) {
        return None;
    }
    let sum = |term: fn(&Winsorised) -> f64| sets.iter().map(term).sum::<f64>();
    let (count, kept) = (
        sum(|set| set.count as f64),
        sum(|set| set.kept as f64).max(1.0),
    );
    let of_one_sample = sum(|set| set.squares) / (count - sets.len() as f64);
    // The moved samples say nothing of where the centre is, so the error grows with their share (Huber).
    let variance = of_one_sample * sum(|set| 1.0 / set.count as f64) * (count / kept).powi(2);
    Some(StandardError {
        variance,
        degrees_of_freedom: (kept - sets.len() as f64).max(1.0),
    })
}

/// A standard deviation that outliers do not move. The MAD of few samples is too small, by about the last factor.
fn sigma(samples: &[f64]) -> f64 {
    let count = samples.len() as f64;
    MAD_TO_SIGMA * mad(samples).unwrap_or(0.0) * count / (count - 0.8)
}
