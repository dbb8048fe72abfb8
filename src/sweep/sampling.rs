//! Decides how many samples each solver gets, and in what order. This module reads no clock, so its tests are exact.

use std::time::Duration;

use anyhow::Result;

/// The time that one solver may spend on the samples of one unit.
const BUDGET: Duration = Duration::from_millis(500);
const MAX_SAMPLES: usize = 20;
/// A pass that is shorter than this is repeated within its sample.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(50);
/// Every pass is taken to last at least this long, which bounds the size of a batch.
const SHORTEST_PASS: Duration = Duration::from_nanos(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    WithinBudget,
    Exactly(usize),
}

impl Policy {
    pub fn least_samples(self) -> usize {
        match self {
            Policy::WithinBudget => 1,
            Policy::Exactly(samples) => samples,
        }
    }

    /// Whether the pass that found the answers is a sample, or only the warm-up.
    pub fn keeps_first_pass(self, time: Duration) -> bool {
        match self {
            Policy::WithinBudget => time > BUDGET,
            Policy::Exactly(samples) => samples == 1,
        }
    }
}

/// One solver's samples so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SamplingState {
    pub taken: usize,
    pub spent: Duration,
    /// The time of the solver's latest pass.
    pub pass: Duration,
}

impl SamplingState {
    /// The state of a trial that has earlier `samples`, and whose first pass took `first_pass`. Times are in seconds.
    pub fn so_far(samples: &[f64], first_pass: f64) -> Self {
        Self {
            taken: samples.len(),
            spent: Duration::from_secs_f64(samples.iter().sum()),
            pass: Duration::from_secs_f64(first_pass),
        }
    }

    fn wants_more(&self, policy: Policy) -> bool {
        if self.taken < policy.least_samples() {
            return true;
        }
        let has_room = self.taken < MAX_SAMPLES && self.spent + self.pass <= BUDGET;
        policy == Policy::WithinBudget && has_room
    }

    /// The number of passes in the solver's next sample.
    fn batch(&self) -> u32 {
        let pass = self.pass.max(SHORTEST_PASS);
        SHORTEST_SAMPLE.as_nanos().div_ceil(pass.as_nanos()) as u32
    }

    fn add(&mut self, pass: Duration, batch: u32) {
        self.taken += 1;
        self.spent += pass * batch;
        self.pass = pass;
    }
}

/// Takes samples in rounds, each begun by the next solver, so that a drift in the machine's speed falls on all alike.
///
/// `sample(solver, batch)` runs a batch of passes and gives their mean time, or `None` if that solver is to stop.
pub fn interleave(
    tallies: &[SamplingState],
    policy: Policy,
    mut sample: impl FnMut(usize, u32) -> Result<Option<Duration>>,
) -> Result<()> {
    let mut tallies = tallies.to_vec();
    let mut has_stopped = vec![false; tallies.len()];
    let mut round: Vec<usize> = (0..tallies.len()).collect();
    loop {
        round.retain(|&solver| !has_stopped[solver] && tallies[solver].wants_more(policy));
        if round.is_empty() {
            return Ok(());
        }
        for &solver in &round {
            let batch = tallies[solver].batch();
            match sample(solver, batch)? {
                Some(pass) => tallies[solver].add(pass, batch),
                None => has_stopped[solver] = true,
            }
        }
        round.rotate_left(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The calls that are made when each solver always takes the same number of microseconds.
    fn calls(micros: &[u64], policy: Policy) -> Vec<(usize, u32)> {
        let tallies: Vec<SamplingState> = micros
            .iter()
            .map(|&time| SamplingState {
                pass: Duration::from_micros(time),
                ..SamplingState::default()
            })
            .collect();
        let mut calls = Vec::new();
        let fake_clock = |solver: usize, batch| {
            calls.push((solver, batch));
            Ok(Some(tallies[solver].pass))
        };
        interleave(&tallies, policy, fake_clock).unwrap();
        calls
    }

    #[test]
    fn the_order_rotates() {
        let order: Vec<usize> = calls(&[900, 900, 900], Policy::Exactly(3))
            .iter()
            .map(|call| call.0)
            .collect();
        assert_eq!(order, [0, 1, 2, 1, 2, 0, 2, 0, 1]);
    }

    #[test]
    fn each_solver_gets_what_fits_its_budget() {
        let calls = calls(&[1_000, 100_000, 400_000], Policy::WithinBudget);
        assert_eq!(
            [0, 1, 2].map(|solver| calls.iter().filter(|call| call.0 == solver).count()),
            [20, 5, 1]
        );
    }

    #[test]
    fn short_passes_are_batched() {
        assert_eq!(
            calls(&[0, 3, 50], Policy::Exactly(1)),
            [(0, 1000), (1, 17), (2, 1)]
        );
    }

    #[test]
    fn only_a_slow_or_single_pass_goes_without_a_warm_up() {
        let (quick, slow) = (Duration::from_millis(400), Duration::from_secs(1));
        assert!(
            !Policy::WithinBudget.keeps_first_pass(quick)
                && Policy::WithinBudget.keeps_first_pass(slow)
        );
        assert!(
            Policy::Exactly(1).keeps_first_pass(quick)
                && !Policy::Exactly(2).keeps_first_pass(slow)
        );
    }

    #[test]
    fn a_solver_that_stops_leaves_the_others_running() {
        let mut order = Vec::new();
        let second_stops = |solver, _| {
            order.push(solver);
            Ok((solver == 0).then_some(Duration::from_millis(1)))
        };
        interleave(
            &[SamplingState::default(); 2],
            Policy::Exactly(3),
            second_stops,
        )
        .unwrap();
        assert_eq!(order, [0, 1, 0, 0]);
    }
}
