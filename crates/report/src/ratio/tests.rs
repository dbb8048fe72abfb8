use statrs::distribution::{ContinuousCDF, Normal};

use super::*;

const SHIFT_S: f64 = 300e-6;

fn steady(old: f64, new: f64, samples: usize) -> PairedSamples {
    PairedSamples {
        solver: "s".into(),
        threads: 1,
        old: vec![old; samples],
        new: vec![new; samples],
        noise: Noise::Time { shift_s: SHIFT_S },
        is_in_turn: false,
    }
}

fn lower_end(pairs: &[PairedSamples]) -> f64 {
    ratios(pairs).each[0].interval.unwrap().lower
}

#[test]
fn samples_that_all_agree_still_allow_for_drift() {
    let expected = 1.3 * (-1.959_964 * MIN_DRIFT.hypot(SHIFT_S / 10.0)).exp();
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
    const TRIALS: usize = 8000;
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
    let mean = ratios(&opposites).means[0].1;
    assert!((mean.value - 1.0).abs() < 1e-12);
}

/// The share of simulated comparisons in which a gate at 10% fails, if the new solver takes `slowdown` times as long.
///
/// The noise is 5% times Student's t with 3 degrees of freedom. One sample in twenty is then off by over 15%.
fn alarms(slowdown: f64, samples: usize, maps: usize, is_in_turn: bool) -> f64 {
    let trials = if maps == 1 { 10_000 } else { 500 };
    let mut random = fastrand::Rng::with_seed(2);
    let mut normal =
        || (-2.0 * (1.0 - random.f64()).ln()).sqrt() * (std::f64::consts::TAU * random.f64()).cos();
    let mut noisy = |time: f64| {
        let chi_squared: f64 = (0..3).map(|_| normal().powi(2)).sum();
        time * (0.05 * normal() / (chi_squared / 3.0).sqrt()).exp()
    };
    let mut failed = 0;
    for _ in 0..trials {
        let mut pairs = Vec::new();
        for _ in 0..maps {
            let [old, new] =
                [0.1, 0.1 * slowdown].map(|time| Vec::from_iter((0..samples).map(|_| noisy(time))));
            pairs.push(PairedSamples {
                old,
                new,
                is_in_turn,
                ..steady(1.0, 1.0, 0)
            });
        }
        let ratios = ratios(&pairs);
        let mut all = ratios.each.iter().chain([&ratios.means[0].1]);
        failed += usize::from(all.any(|ratio| ratio.is_surely_over(1.1)));
    }
    failed as f64 / f64::from(trials)
}

/// Run with `--nocapture` for the figures in docs/reports.md.
#[test]
fn the_gate_catches_a_slow_down_of_half_and_seldom_cries_wolf() {
    for is_in_turn in [false, true] {
        for (samples, maps) in [(5, 1), (10, 1), (5, 20), (10, 20)] {
            let shares =
                [1.0, 1.1, 1.2, 1.5].map(|slowdown| alarms(slowdown, samples, maps, is_in_turn));
            println!("in turn {is_in_turn}, {samples} samples, {maps} maps: {shares:.4?}");
            assert!(shares[0] < 0.01 && shares[3] >= 0.99);
        }
    }
}

#[test]
fn a_figure_without_noise_needs_one_sample() {
    let nodes = PairedSamples {
        noise: Noise::None,
        ..steady(100.0, 111.0, 1)
    };
    assert!((lower_end(&[nodes]) - 1.11).abs() < 1e-9);
}
