//! Decides how many samples each solver gets, and in what order. It reads no clock, so it is tested exactly.
//!
//! A solver's own number of samples depends on its time without preparation alone. Slow preparation lowers the number
//! of rounds for all solvers of the unit, so that none is measured more often or warmer than another because of it.

use std::time::Duration;

use gridsweep_base::Result;

/// The time that one solver may spend on the samples of one unit, and also on preparing for them.
const BUDGET: Duration = Duration::from_millis(500);
const MAX_ROUNDS: usize = 20;
/// However slow a preparation is, this many rounds are allowed.
const MIN_ROUNDS: usize = 5;
/// A shorter pass is repeated within its sample.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(50);
/// No pass is taken to be shorter, which bounds a batch.
const SHORTEST_PASS: Duration = Duration::from_nanos(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    WithinBudget,
    Exactly(usize),
    /// As many as `--precision` needs.
    ToPrecision,
}

impl Policy {
    /// Whether a trial with so many samples needs no more, whatever they are.
    pub fn is_met_by(self, samples: usize) -> bool {
        match self {
            Policy::WithinBudget => samples > 0,
            Policy::Exactly(wanted) => samples >= wanted,
            Policy::ToPrecision => false,
        }
    }

    /// What becomes of the pass that found the answers. A user's own solver `may_start_cold` however long it runs: it
    /// may first compile itself, or fill a cache on disk.
    pub fn first_pass_use(self, pass: PassTime, may_start_cold: bool) -> FirstPass {
        let is_warm = pass.work > BUDGET && !may_start_cold;
        match self {
            Policy::WithinBudget | Policy::Exactly(1) if is_warm => FirstPass::Sample,
            Policy::Exactly(1) => FirstPass::ColdSample,
            _ => FirstPass::WarmUp,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstPass {
    WarmUp,
    Sample,
    /// A sample that decides no winner.
    ColdSample,
}

/// The two parts of the time of a pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PassTime {
    pub preparation: Duration,
    pub work: Duration,
}

/// One solver's samples so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SamplingState {
    taken: usize,
    /// The time of all its samples, without preparation.
    spent: Duration,
    latest: PassTime,
}

impl SamplingState {
    /// The state of a trial that has `samples` from earlier sessions.
    pub fn so_far(samples: &[PassTime], first_pass: PassTime) -> Self {
        Self {
            taken: samples.len(),
            spent: samples.iter().map(|pass| pass.work).sum(),
            latest: first_pass,
        }
    }

    fn wants_more(&self, policy: Policy, rounds: usize) -> bool {
        if !policy.is_met_by(self.taken) {
            return true;
        }
        let has_room = self.taken < rounds && self.spent + self.latest.work <= BUDGET;
        policy == Policy::WithinBudget && has_room
    }

    pub fn latest(&self) -> PassTime {
        self.latest
    }

    /// The number of passes that make its next sample last at least `shortest`.
    pub fn batch(&self, shortest: Duration) -> u32 {
        let pass = (self.latest.preparation + self.latest.work).max(SHORTEST_PASS);
        shortest.as_nanos().div_ceil(pass.as_nanos()) as u32
    }

    pub fn add(&mut self, pass: PassTime, batch: u32) {
        self.taken += 1;
        self.spent += pass.work * batch;
        self.latest = pass;
    }
}

/// The number of rounds in which the slowest preparation fits the budget.
fn most_rounds(states: &[SamplingState]) -> usize {
    let slowest = states.iter().map(|state| state.latest.preparation).max();
    let fitting = BUDGET.div_duration_f64(slowest.unwrap_or_default());
    (fitting as usize).clamp(MIN_ROUNDS, MAX_ROUNDS)
}

/// Takes samples in rounds, each begun by the next solver, so that a drift in the machine's speed falls on all alike.
///
/// `sample(solver, batch)` runs a batch of passes and gives their mean time, or `None` if that solver is to stop.
pub fn interleave(
    states: &[SamplingState],
    policy: Policy,
    mut sample: impl FnMut(usize, u32) -> Result<Option<PassTime>>,
) -> Result<()> {
    let rounds = most_rounds(states);
    let mut states = states.to_vec();
    let mut has_stopped = vec![false; states.len()];
    let mut round: Vec<usize> = (0..states.len()).collect();
    loop {
        round.retain(|&solver| !has_stopped[solver] && states[solver].wants_more(policy, rounds));
        if round.is_empty() {
            return Ok(());
        }
        for &solver in &round {
            let batch = states[solver].batch(SHORTEST_SAMPLE);
            match sample(solver, batch)? {
                Some(pass) => states[solver].add(pass, batch),
                None => has_stopped[solver] = true,
            }
        }
        round.rotate_left(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pass(preparation_micros: u64, work_micros: u64) -> PassTime {
        PassTime {
            preparation: Duration::from_micros(preparation_micros),
            work: Duration::from_micros(work_micros),
        }
    }

    /// The calls that are made when each solver always takes the same time.
    fn calls_for(passes: &[PassTime], policy: Policy) -> Vec<(usize, u32)> {
        let states = Vec::from_iter(passes.iter().map(|&pass| SamplingState::so_far(&[], pass)));
        let mut calls = Vec::new();
        let fake_clock = |solver: usize, batch| {
            calls.push((solver, batch));
            Ok(Some(passes[solver]))
        };
        interleave(&states, policy, fake_clock).unwrap();
        calls
    }

    fn calls(micros: &[u64], policy: Policy) -> Vec<(usize, u32)> {
        calls_for(
            &Vec::from_iter(micros.iter().map(|&work| pass(0, work))),
            policy,
        )
    }

    #[test]
    fn a_slow_preparation_costs_its_solver_no_warm_up_and_no_more_samples_than_the_others() {
        let slow = pass(30_000_000, 1_000);
        assert_eq!(
            Policy::WithinBudget.first_pass_use(slow, false),
            FirstPass::WarmUp
        );
        let calls = calls_for(&[slow, pass(0, 1_000)], Policy::WithinBudget);
        assert_eq!(
            [0, 1].map(|solver| calls.iter().filter(|call| call.0 == solver).count()),
            [5, 5]
        );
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
        let (quick, slow) = (pass(0, 400_000), pass(0, 1_000_000));
        for (policy, pass, may_start_cold, expected) in [
            (Policy::WithinBudget, quick, false, FirstPass::WarmUp),
            (Policy::WithinBudget, slow, false, FirstPass::Sample),
            (Policy::WithinBudget, slow, true, FirstPass::WarmUp),
            (Policy::Exactly(1), quick, false, FirstPass::ColdSample),
            (Policy::Exactly(1), slow, false, FirstPass::Sample),
            (Policy::Exactly(1), slow, true, FirstPass::ColdSample),
            (Policy::Exactly(2), slow, false, FirstPass::WarmUp),
            (Policy::ToPrecision, slow, false, FirstPass::WarmUp),
        ] {
            assert_eq!(policy.first_pass_use(pass, may_start_cold), expected);
        }
    }

    #[test]
    fn a_solver_that_stops_leaves_the_others_running() {
        let mut order = Vec::new();
        let second_stops = |solver, _| {
            order.push(solver);
            Ok((solver == 0).then_some(pass(0, 1_000)))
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
