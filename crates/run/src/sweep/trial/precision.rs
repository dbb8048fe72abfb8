//! `--precision`: the trials of a unit take rounds of samples until the ratios between them are known well enough.
//!
//! A machine's speed changes from one moment to the next, so the passes of a round are open at the same time, and take
//! turns of about a query each. A slow moment then falls on all solvers alike.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use gridsweep_base::{Result, Stop, sys::process::own_cpu_time};

use super::{sample::SamplePasses, state::Trial};
use crate::{
    results::estimate::{ALPHA, ENOUGH_ROUNDS, precision},
    sweep::{
        pass::Pass,
        progress::Turn,
        sampling::{PassTime, SamplingState},
        workers::Workers,
    },
};

/// A shorter pass is repeated within its sample, which bounds the number of rounds.
const SHORTEST_SAMPLE: Duration = Duration::from_millis(5);
/// A turn has as many queries as fill this time, so that a quick solver does not meet cold caches on each.
const SHORTEST_TURN: Duration = Duration::from_millis(1);
/// Rounds tend to end just when their samples happen to scatter little. So they end by the 99% interval, and the 95%
/// interval that is reported still holds.
const ALPHA_FOR_ENDING: f64 = 0.01;
/// The precision is worked out again once the rounds have grown by one part in so many.
const ROUNDS_PER_NEW_ROUND: usize = 8;

/// A trial that is still taking samples.
struct Entrant<'e, 't> {
    trial: &'e mut Trial<'t>,
    state: SamplingState,
    has_stopped: bool,
}

pub fn sample_to_precision(
    trials: &mut [&mut Trial],
    states: &[SamplingState],
    turn: Turn,
    workers: &mut Workers,
) -> Result<()> {
    let Some(options) = trials.first().map(|trial| &trial.runner.plan.options) else {
        return Ok(());
    };
    let limit = options.timeout.duration().unwrap_or(Duration::MAX);
    let mut entrants = Vec::new();
    for (trial, &state) in trials.iter_mut().zip(states) {
        entrants.push(Entrant {
            trial,
            state,
            has_stopped: false,
        });
    }
    let mut random = fastrand::Rng::with_seed(0);
    let began = Instant::now();
    let mut next_look = 0;
    for round in 0.. {
        if round == next_look {
            if is_precise(&entrants) {
                break;
            }
            next_look += 1 + round / ROUNDS_PER_NEW_ROUND;
        }
        let round_began = Instant::now();
        take_round(&mut entrants, &mut random, turn, workers)?;
        entrants.retain(|entrant| !entrant.has_stopped);
        if entrants.is_empty() || began.elapsed() + round_began.elapsed() > limit {
            break;
        }
    }
    Ok(())
}

fn is_precise(entrants: &[Entrant]) -> bool {
    let Trial { runner, unit, .. } = *entrants[0].trial;
    let options = &runner.plan.options;
    let results = Vec::from_iter(entrants.iter().map(|entrant| &entrant.trial.result));
    let least_rounds = options
        .samples
        .map_or(0, |samples| samples.get())
        .max(ENOUGH_ROUNDS);
    // `compare` shares its chance of error among the intervals of all units, and that of their mean.
    let alpha = ALPHA_FOR_ENDING.min(ALPHA / (runner.units.len() + 1) as f64);
    results
        .iter()
        .all(|result| result.samples.len() >= least_rounds)
        && options
            .precision
            .is_none_or(|asked| precision(&unit.header, &results, alpha) <= asked.share())
}

/// Takes one sample of each entrant. The order is random, so that none always follows the same rival.
fn take_round(
    entrants: &mut [Entrant],
    random: &mut fastrand::Rng,
    turn: Turn,
    workers: &mut Workers,
) -> Result<()> {
    random.shuffle(entrants);
    let mut memory_left = entrants[0].trial.limits.memory.0;
    let mut together = Vec::new();
    for entrant in entrants {
        let (trial, batch) = (&mut entrant.trial, entrant.state.batch(SHORTEST_SAMPLE));
        // Its memory is known from its first sample on. A submission always runs alone.
        let bytes = trial.result.peak_bytes().unwrap_or(0);
        let can_share =
            !trial.result.samples.is_empty() && !trial.runner.is_submission(&trial.result.info);
        if batch == 1 && can_share && bytes <= memory_left {
            memory_left -= bytes;
            together.push(entrant);
        } else {
            let time = trial.take_sample(batch, turn, workers)?;
            entrant.add(time, batch);
        }
    }
    sample_together(&mut together, random, turn, workers)
}

/// A pass that is waiting for its next turn.
struct OpenPass<'p> {
    pass: Result<Pass<'p>, Stop>,
    so_far: SamplePasses,
}

fn sample_together(
    entrants: &mut [&mut Entrant],
    random: &mut fastrand::Rng,
    turn: Turn,
    workers: &mut Workers,
) -> Result<()> {
    let mut inputs = Vec::new();
    for Entrant { trial, .. } in entrants.iter() {
        let problem = trial.problem_of(trial.classes.iter());
        inputs.push((
            Arc::clone(&trial.solver),
            problem,
            trial.budget(trial.show_progress(turn)),
        ));
    }
    let mut open = Vec::new();
    for (entrant, (solver, problem, budget)) in entrants.iter_mut().zip(&inputs) {
        let mut so_far = SamplePasses::new(entrant.trial, 1);
        let cpu_before = own_cpu_time();
        let pass = entrant
            .trial
            .on_workers(workers, |_| Ok(Pass::prepare(&**solver, problem, budget)))?;
        so_far.cpu = own_cpu_time() - cpu_before;
        open.push(OpenPass { pass, so_far });
    }

    let queries = entrants
        .iter()
        .map(|entrant| entrant.trial.classes.len())
        .max();
    let mut order = Vec::from_iter(0..entrants.len());
    for query in 0..queries.unwrap_or(0) {
        random.shuffle(&mut order);
        for &index in &order {
            if open[index].so_far.answers() == query {
                entrants[index].take_turn(&mut open[index], workers)?;
            }
        }
    }

    for (entrant, OpenPass { pass, mut so_far }) in entrants.iter_mut().zip(open) {
        let ending = pass.map(|pass| so_far.total.add(pass.measurement()));
        let time = entrant.trial.record_sample(so_far, 1, ending)?;
        entrant.add(time, 1);
    }
    Ok(())
}

impl Entrant<'_, '_> {
    fn add(&mut self, time: Option<PassTime>, batch: u32) {
        match time {
            Some(time) => self.state.add(time, batch),
            None => self.has_stopped = true,
        }
    }

    fn take_turn(&mut self, open: &mut OpenPass, workers: &mut Workers) -> Result<()> {
        let OpenPass {
            pass: Ok(pass),
            so_far,
        } = open
        else {
            return Ok(());
        };
        let classes = self.trial.classes;
        let share_of_pass = SHORTEST_TURN.div_duration_f64(self.state.latest().work);
        let queries = (share_of_pass * classes.len() as f64).ceil() as usize;
        let mut due = classes[so_far.answers()..].iter().take(queries);
        let cpu_before = own_cpu_time();
        let ending = self.trial.on_workers(workers, |trial| {
            pass.resume();
            Ok(due.try_for_each(|class| so_far.answer(trial, class, pass)))
        })?;
        so_far.cpu += own_cpu_time() - cpu_before;
        if let Err(stop) = ending {
            open.pass = Err(stop);
        }
        Ok(())
    }
}
