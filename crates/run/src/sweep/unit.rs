//! Runs the work that one unit still lacks: first every trial's answers, then their samples in turn.

use std::collections::BTreeMap;

use gridsweep_base::Result;
use gridsweep_solve::Question;

use super::{
    classes::QueryOrder,
    progress::Turn,
    runner::Runner,
    sampling::{SamplingState, interleave},
    trial::Trial,
    workers::Workers,
};
use crate::{
    programs::short_contents,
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
        for &threads in runner.roster.thread_counts(&solver.info()) {
            trials.push(Trial::new(
                runner,
                unit,
                &order,
                solver.clone(),
                threads,
                folder,
            ));
        }
    }
    let ending = run_trials(runner, &mut trials, workers);

    // The trials' results are kept even if the work above failed.
    for trial in trials {
        trial.hand_in(&mut folder.run())?;
    }
    ending?;

    let has_walk = runner.search_for_walks(unit, folder, workers)?;
    if !has_walk.is_empty() {
        record_unit(runner, unit, folder, has_walk)?;
    }
    Ok(())
}

fn run_trials(runner: &Runner, trials: &mut [Trial], workers: &mut Workers) -> Result<()> {
    let count = trials.len();
    let mut sampled = Vec::new();
    let mut states: Vec<SamplingState> = Vec::new();
    for (index, trial) in trials.iter_mut().enumerate() {
        if let Some(state) = trial.find_answers(Turn { index, count }, workers)? {
            sampled.push(trial);
            states.push(state);
        }
    }
    interleave(&states, runner.policy(), |index, batch| {
        sampled[index].take_sample(batch, Turn::last_of(count), workers)
    })?;
    for trial in sampled {
        trial.end(None)?;
    }
    Ok(())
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
        new.contents = short_contents(&unit.problem);
    }
    let run = folder.run();
    if let Some(old) = run.unit(&unit.header.key) {
        // A unit keeps the name and the place that it was first given, and does not forget a known answer.
        new.header = old.header.clone();
        if new.known.is_empty() {
            new.known = old.known.clone();
        }
        new.contents = new.contents.or(old.contents.clone());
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
