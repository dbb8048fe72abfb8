//! Runs what one unit still lacks: first every solver's answers, then their samples in turn.

use std::{
    sync::{Arc, PoisonError},
    time::Duration,
};

use anyhow::Result;

use super::{
    Shared, resume,
    sampling::{Policy, Tally, interleave},
    trial::{Task, Trial},
    workers::Workers,
};
use crate::{
    grid::Size,
    plan::{Unit, UnitHeader},
    results::{End, Event, Halt, Limits, Record, SavedGrid, Status, TrialId},
    solve::{Origin, Question, Unsupported},
};

/// The largest grid that a run keeps for drawing, and the most grids.
const MOST_KEPT_CELLS: usize = 300_000;
const MOST_KEPT_GRIDS: usize = 64;
/// Puts the units that extend a run after those that it had.
const POSITIONS_A_PLAN: usize = 100_000_000;

/// A board of a range on which a solver ran out of time.
pub struct TimedOut {
    range: usize,
    question: Question,
    solver: (String, usize),
    size: Size,
}

pub fn run(shared: &Shared, unit: &Unit, workers: &mut Workers) -> Result<()> {
    introduce(shared, unit)?;
    let options = &shared.sweep.plan.options;
    let policy = options.samples.map_or(Policy::WithinBudget, |samples| {
        Policy::Exactly(samples.get())
    });
    let [every_start, one_per_class] = tasks(unit, options.symmetry);
    let roster = shared.sweep.roster.for_unit(unit);
    let count = roster.len();

    let mut sampled: Vec<(Trial, Tally)> = Vec::new();
    for (index, entrant) in roster.into_iter().enumerate() {
        let trial = Trial {
            id: TrialId {
                unit: unit.header.key.clone(),
                solver: entrant.info.name.clone(),
                threads: entrant.threads,
            },
            limits: Limits {
                timeout: options.timeout(),
                call_timeout: entrant.call_timeout,
                memory: shared.memory,
            },
            tasks: if entrant.info.respects_symmetry() {
                one_per_class.clone()
            } else {
                every_start.clone()
            },
            turn: (index, count),
            shared,
            unit,
            entrant,
        };
        let tally = take_up(&trial, policy, workers)?;
        note_timeout(&trial);
        sampled.extend(tally.map(|tally| (trial, tally)));
    }

    let tallies: Vec<Tally> = sampled.iter().map(|&(_, tally)| tally).collect();
    sampled
        .iter_mut()
        .for_each(|(trial, _)| trial.turn = (count - 1, count));
    interleave(&tallies, policy, |index, batch| {
        on_workers(&sampled[index].0, workers, |trial| trial.sample(batch))
    })?;
    sampled.iter().try_for_each(|(trial, _)| end(trial, None))
}

/// Records the unit and its grid, unless an earlier session has.
fn introduce(shared: &Shared, unit: &Unit) -> Result<()> {
    let (mut folder, header) = (shared.folder(), &unit.header);
    let extensions = folder
        .run()
        .sessions
        .windows(2)
        .filter(|pair| pair[0].plan_id != pair[1].plan_id)
        .count();
    // A unit keeps the name and the place that it was first given, and does not forget a known answer.
    let revised = |old: &UnitHeader| {
        let known = if header.known.is_empty() {
            &old.known
        } else {
            &header.known
        };
        UnitHeader {
            instance: old.instance.clone(),
            position: old.position,
            known: known.clone(),
            ..header.clone()
        }
    };
    let record = match folder.run().unit(&header.key) {
        Some(old) => Some(revised(&old.header)).filter(|new| *new != old.header),
        None => Some(UnitHeader {
            position: header.position + extensions * POSITIONS_A_PLAN,
            ..header.clone()
        }),
    };
    let grids = &folder.run().grids;
    let is_kept = (!header.is_board() || header.question == Question::Route)
        && header.size.area() <= MOST_KEPT_CELLS
        && grids.len() < MOST_KEPT_GRIDS
        && !grids.contains_key(&header.grid);
    let saved = is_kept.then(|| Record::Grid(SavedGrid::of(&unit.problem.grid, &header.grid)));
    folder.append(
        record
            .map(|header| Record::Unit(header.into()))
            .into_iter()
            .chain(saved),
    )
}

/// The tasks without copies, and with them if `symmetry` is on.
fn tasks(unit: &Unit, symmetry: bool) -> [Arc<[Task]>; 2] {
    let mut order: Vec<usize> = (0..unit.problem.queries.len()).collect();
    let is_grouped = symmetry || unit.header.question.counts_walks();
    let leaders = if is_grouped {
        unit.problem.class_leaders()
    } else {
        order.clone()
    };
    // A solver may answer a whole class at once, and a resumed sweep should not have to do that again.
    order.sort_by_key(|&query| leaders[query]);
    let every_start: Arc<[Task]> = order
        .iter()
        .map(|&query| Task {
            query,
            copies: Vec::new(),
        })
        .collect();
    let classes = order.chunk_by(|&one, &next| leaders[one] == leaders[next]);
    let one_per_class = || {
        classes
            .map(|class| Task {
                query: class[0],
                copies: class[1..].into(),
            })
            .collect()
    };
    [
        every_start.clone(),
        if symmetry {
            one_per_class()
        } else {
            every_start
        },
    ]
}

/// Finds the trial's missing answers. Returns its samples so far, if it is fit to be sampled.
fn take_up(trial: &Trial, policy: Policy, workers: &mut Workers) -> Result<Option<Tally>> {
    let missing: Vec<&Task> = match trial.shared.folder().run().trial(&trial.id) {
        Some(old) if resume::is_settled(old, trial.limits, policy) => return Ok(None),
        Some(old) => trial
            .tasks
            .iter()
            .filter(|task| resume::is_missing(old, task.query, trial.limits))
            .collect(),
        None => trial.tasks.iter().collect(),
    };
    let (id, info, session) = (
        trial.id.clone(),
        trial.entrant.info.clone(),
        trial.shared.session,
    );
    trial
        .shared
        .record([Record::Trial(id, Event::Begin { info, session })])?;

    let halt = match (&trial.entrant.fit, smaller_timeout(trial)) {
        (Err(Unsupported(reason)), _) => Some(Halt::skipped(reason.clone())),
        _ if missing.is_empty() => None,
        (_, Some(size)) => Some(Halt::skipped(format!("it timed out on {size}"))),
        _ => on_workers(trial, workers, |trial| trial.find_answers(&missing, policy))?,
    };
    let Some(first_pass) = trial
        .first_pass_time()
        .filter(|_| halt.is_none() && !trial.tasks.is_empty())
    else {
        return end(trial, halt).map(|()| None);
    };
    let times = trial
        .shared
        .folder()
        .run()
        .trial(&trial.id)
        .map_or(Vec::new(), |trial| trial.pass_times());
    let (spent, pass) = (
        Duration::from_secs_f64(times.iter().sum()),
        Duration::from_secs_f64(first_pass),
    );
    Ok(Some(Tally {
        taken: times.len(),
        spent,
        pass,
    }))
}

fn on_workers<T: Send>(
    trial: &Trial,
    workers: &mut Workers,
    work: impl FnOnce(&Trial) -> Result<T> + Send,
) -> Result<T> {
    let is_sequential = !trial.entrant.info.parallel && trial.entrant.info.origin != Origin::Guest;
    // A guest that uses rayon without saying so still gets one thread.
    if is_sequential {
        work(trial)
    } else {
        workers.run(trial.entrant.threads, || work(trial))
    }
}

fn end(trial: &Trial, rest: Option<Halt>) -> Result<()> {
    trial.shared.record([Record::Trial(
        trial.id.clone(),
        Event::End(End {
            rest,
            limits: trial.limits,
        }),
    )])
}

fn place_in_range(trial: &Trial) -> Option<TimedOut> {
    let (header, solver) = (
        &trial.unit.header,
        (trial.id.solver.clone(), trial.id.threads),
    );
    Some(TimedOut {
        range: trial.unit.range?,
        question: header.question,
        solver,
        size: header.size,
    })
}

fn note_timeout(trial: &Trial) {
    let has_timed_out = |trial: &crate::results::TrialResult| {
        trial.halts().any(|halt| halt.status == Status::Timeout)
    };
    let place = place_in_range(trial).filter(|_| {
        trial
            .shared
            .folder()
            .run()
            .trial(&trial.id)
            .is_some_and(has_timed_out)
    });
    trial
        .shared
        .timed_out
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .extend(place);
}

/// A board of the same range that this one contains, and on which this solver timed out.
fn smaller_timeout(trial: &Trial) -> Option<Size> {
    let here = place_in_range(trial)?;
    let is_alike = |other: &&TimedOut| {
        (other.range, other.question, &other.solver) == (here.range, here.question, &here.solver)
    };
    let timed_out = trial
        .shared
        .timed_out
        .lock()
        .unwrap_or_else(PoisonError::into_inner);
    timed_out
        .iter()
        .filter(is_alike)
        .map(|other| other.size)
        .find(|&size| size != here.size && here.size.covers(size))
}
