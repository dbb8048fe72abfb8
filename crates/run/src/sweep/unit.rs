//! Runs the work that one unit still lacks: first every trial's answers, then their samples in turn.

use std::collections::BTreeMap;

use gridsweep_base::Result;
use gridsweep_solve::{Origin, Question, recounter};

use super::{
    classes::QueryOrder,
    progress::Turn,
    runner::Runner,
    sampling::{Policy, interleave},
    trial::{Trial, sample_to_precision},
    workers::Workers,
};
use crate::{
    programs::{given_values, short_contents},
    results::{Folder, Record, SavedGrid, UnitResult},
    units::{InstanceKind, Unit},
};

/// The largest grid that a run keeps for drawing, and the most grids.
const MAX_SAVED_CELLS: usize = 300_000;
const MAX_SAVED_GRIDS: usize = 64;

pub fn run(runner: &Runner, unit: &Unit, folder: &Folder, workers: &mut Workers) -> Result<()> {
    record_unit(runner, unit, folder, BTreeMap::new())?;
    save_grid(unit, folder)?;

    let order = QueryOrder::new(&unit.problem, runner.plan.options.symmetry);
    let mut trials = Vec::new();
    for solver in runner.roster.solvers_for(unit) {
        let estimate =
            runner
                .roster
                .hopeless_estimate(unit, &*solver, *runner.plan.options.timeout);
        for &threads in runner.roster.thread_counts(&solver.info()) {
            let mut trial = Trial::new(runner, unit, &order, solver.clone(), threads, folder);
            trial.hopeless_estimate = estimate;
            trials.push(trial);
        }
    }
    let threads = runner.roster.threads.last().copied().unwrap_or(1);
    let recount = || Trial::new(runner, unit, &order, recounter(), threads, folder);
    let ending = run_trials(runner, &mut trials, recount, workers);

    // The trials' results are kept even if the work above failed.
    let mut external_routes = Vec::new();
    for mut trial in trials {
        external_routes.extend(trial.take_external_routes());
        trial.hand_in(&mut folder.run())?;
    }
    ending?;
    runner.record_diagnoses(unit, external_routes, folder)?;

    let has_walk = runner.search_for_walks(unit, folder, workers)?;
    if !has_walk.is_empty() {
        record_unit(runner, unit, folder, has_walk)?;
    }
    Ok(())
}

fn run_trials<'t>(
    runner: &Runner,
    trials: &mut Vec<Trial<'t>>,
    recount: impl FnOnce() -> Trial<'t>,
    workers: &mut Workers,
) -> Result<()> {
    let count = trials.len();
    let mut states = Vec::new();
    for (index, trial) in trials.iter_mut().enumerate() {
        states.push(trial.find_answers(Turn { index, count }, workers)?);
    }
    if needs_recount(trials) {
        trials.push(recount());
        states.push(trials[count].find_answers(Turn::last_of(count), workers)?);
    }

    let unsettled = trials.iter_mut().zip(states);
    let (mut sampled, states): (Vec<_>, Vec<_>) = unsettled
        .filter_map(|(trial, state)| Some((trial, state?)))
        .unzip();
    if runner.policy() == Policy::ToPrecision {
        sample_to_precision(&mut sampled, &states, Turn::last_of(count), workers)?;
    } else {
        interleave(&states, runner.policy(), |index, batch| {
            sampled[index].take_sample(batch, Turn::last_of(count), workers)
        })?;
    }
    for trial in sampled {
        trial.end(None)?;
    }
    Ok(())
}

/// Whether leaving solvers out has left one built-in counter alone with its answers, and a recount could check them.
fn needs_recount(trials: &[Trial]) -> bool {
    let mut answered = trials.iter().map(Trial::result).filter(|result| {
        result.info.origin == Origin::BuiltIn
            && result.solved() > 0
            && result.failures().next().is_none()
    });
    let recounter = recounter().info();
    trials.iter().any(|trial| trial.hopeless_estimate.is_some())
        && trials
            .iter()
            .all(|trial| trial.result().info.name != recounter.name)
        && answered.clone().next().is_some()
        && answered.all(|result| result.info.engine == recounter.engine)
}

/// Records the unit with these results of our own search, unless the run has the same already.
fn record_unit(
    runner: &Runner,
    unit: &Unit,
    folder: &Folder,
    has_walk: BTreeMap<usize, bool>,
) -> Result<()> {
    let mut new = UnitResult::new(unit);
    new.has_walk = has_walk;
    if !runner.plan.programs.is_empty() {
        new.contents = unit.file.as_ref().and_then(short_contents);
        new.given = given_values(&runner.plan.programs, &unit.problem);
    }
    let run = folder.run();
    if let Some(old) = run.unit(&unit.header.key) {
        // A unit keeps the name and the place that it was first given, and does not forget a known answer.
        new.header = old.header.clone();
        if new.known.is_empty() {
            new.known = old.known.clone();
        }
        new.contents = new.contents.or(old.contents.clone());
        new.given.extend(old.given.clone());
        new.has_walk.extend(&old.has_walk);
        if new.is_described_like(old) {
            return Ok(());
        }
    } else {
        new.header.place.extension = run.extensions();
    }
    drop(run);
    folder.append(Record::Unit(Box::new(new)))
}

/// Keeps the grid for the report, if there is something to draw on it and room for it.
fn save_grid(unit: &Unit, folder: &Folder) -> Result<()> {
    let header = &unit.header;
    let is_drawn = match header.kind() {
        InstanceKind::Board => header.rules.question == Question::Route,
        InstanceKind::Maze => true,
        InstanceKind::Graph => false,
    };
    let run = folder.run();
    let has_room = header.size.area() <= MAX_SAVED_CELLS && run.grids.len() < MAX_SAVED_GRIDS;
    if !is_drawn || !has_room || run.grids.contains_key(&header.fingerprint) {
        return Ok(());
    }
    drop(run);
    let grid = SavedGrid::of(&unit.problem.grid, &header.fingerprint);
    folder.append(Record::Grid(grid))
}
