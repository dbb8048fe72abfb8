//! Runs what one unit still lacks: first every solver's answers, then their samples in turn.

use std::{
    sync::{Arc, PoisonError},
    time::Duration,
};

use anyhow::Result;

use super::{
    Shared,
    lane::{Lane, Task},
    resume,
    sampling::{Policy, Tally, interleave},
    workers::Workers,
};
use crate::{
    grid::Size,
    plan::{Head, Unit},
    results::{End, Event, GridSketch, Halt, LaneId, Limits, Record, Status},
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
    let entrants = shared.sweep.entrants.for_unit(unit);
    let count = entrants.len();

    let mut sampled: Vec<(Lane, Tally)> = Vec::new();
    for (index, entrant) in entrants.into_iter().enumerate() {
        let lane = Lane {
            id: LaneId {
                unit: unit.head.key.clone(),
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
        let tally = take_up(&lane, policy, workers)?;
        note_timeout(&lane);
        sampled.extend(tally.map(|tally| (lane, tally)));
    }

    let tallies: Vec<Tally> = sampled.iter().map(|&(_, tally)| tally).collect();
    sampled
        .iter_mut()
        .for_each(|(lane, _)| lane.turn = (count - 1, count));
    interleave(&tallies, policy, |index, batch| {
        on_workers(&sampled[index].0, workers, |lane| lane.sample(batch))
    })?;
    sampled.iter().try_for_each(|(lane, _)| end(lane, None))
}

/// Records the unit and its grid, unless an earlier session has.
fn introduce(shared: &Shared, unit: &Unit) -> Result<()> {
    let (mut folder, head) = (shared.folder(), &unit.head);
    let extensions = folder
        .run()
        .sessions
        .windows(2)
        .filter(|pair| pair[0].plan_id != pair[1].plan_id)
        .count();
    // A unit keeps the name and the place that it was first given, and does not forget a known answer.
    let revised = |old: &Head| {
        let known = if head.known.is_empty() {
            &old.known
        } else {
            &head.known
        };
        Head {
            instance: old.instance.clone(),
            position: old.position,
            known: known.clone(),
            ..head.clone()
        }
    };
    let record = match folder.run().unit(&head.key) {
        Some(old) => Some(revised(&old.head)).filter(|new| *new != old.head),
        None => Some(Head {
            position: head.position + extensions * POSITIONS_A_PLAN,
            ..head.clone()
        }),
    };
    let grids = &folder.run().grids;
    let is_kept = (!head.is_board() || head.question == Question::Route)
        && head.size.area() <= MOST_KEPT_CELLS
        && grids.len() < MOST_KEPT_GRIDS
        && !grids.contains_key(&head.grid);
    let sketch = is_kept.then(|| Record::Grid(GridSketch::of(&unit.problem.grid, &head.grid)));
    folder.append(
        record
            .map(|head| Record::Unit(head.into()))
            .into_iter()
            .chain(sketch),
    )
}

/// The tasks without copies, and with them if `symmetry` is on.
fn tasks(unit: &Unit, symmetry: bool) -> [Arc<[Task]>; 2] {
    let mut order: Vec<usize> = (0..unit.problem.queries.len()).collect();
    let is_grouped = symmetry || unit.head.question.counts_walks();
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

/// Finds the lane's missing answers. Returns its samples so far, if it is fit to be sampled.
fn take_up(lane: &Lane, policy: Policy, workers: &mut Workers) -> Result<Option<Tally>> {
    let missing: Vec<&Task> = match lane.shared.folder().run().lane(&lane.id) {
        Some(old) if resume::is_settled(old, lane.limits, policy) => return Ok(None),
        Some(old) => lane
            .tasks
            .iter()
            .filter(|task| resume::is_missing(old, task.query, lane.limits))
            .collect(),
        None => lane.tasks.iter().collect(),
    };
    let (id, info, session) = (
        lane.id.clone(),
        lane.entrant.info.clone(),
        lane.shared.session,
    );
    lane.shared
        .record([Record::Trial(id, Event::Begin { info, session })])?;

    let halt = match (&lane.entrant.fit, smaller_timeout(lane)) {
        (Err(Unsupported(reason)), _) => Some(Halt::skipped(reason.clone())),
        _ if missing.is_empty() => None,
        (_, Some(size)) => Some(Halt::skipped(format!("it timed out on {size}"))),
        _ => on_workers(lane, workers, |lane| lane.find_answers(&missing, policy))?,
    };
    let Some(first_pass) = lane
        .first_pass_time()
        .filter(|_| halt.is_none() && !lane.tasks.is_empty())
    else {
        return end(lane, halt).map(|()| None);
    };
    let times = lane
        .shared
        .folder()
        .run()
        .lane(&lane.id)
        .map_or(Vec::new(), |lane| lane.pass_times());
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
    lane: &Lane,
    workers: &mut Workers,
    work: impl FnOnce(&Lane) -> Result<T> + Send,
) -> Result<T> {
    let is_sequential = !lane.entrant.info.parallel && lane.entrant.info.origin != Origin::Guest;
    // A guest that uses rayon without saying so still gets one thread.
    if is_sequential {
        work(lane)
    } else {
        workers.run(lane.entrant.threads, || work(lane))
    }
}

fn end(lane: &Lane, rest: Option<Halt>) -> Result<()> {
    lane.shared.record([Record::Trial(
        lane.id.clone(),
        Event::End(End {
            rest,
            limits: lane.limits,
        }),
    )])
}

fn place_in_range(lane: &Lane) -> Option<TimedOut> {
    let (head, solver) = (&lane.unit.head, (lane.id.solver.clone(), lane.id.threads));
    Some(TimedOut {
        range: lane.unit.range?,
        question: head.question,
        solver,
        size: head.size,
    })
}

fn note_timeout(lane: &Lane) {
    let has_timed_out =
        |lane: &crate::results::Lane| lane.halts().any(|halt| halt.status == Status::Timeout);
    let place = place_in_range(lane).filter(|_| {
        lane.shared
            .folder()
            .run()
            .lane(&lane.id)
            .is_some_and(has_timed_out)
    });
    lane.shared
        .timed_out
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .extend(place);
}

/// A board of the same range that this one contains, and on which this solver timed out.
fn smaller_timeout(lane: &Lane) -> Option<Size> {
    let here = place_in_range(lane)?;
    let is_alike = |other: &&TimedOut| {
        (other.range, other.question, &other.solver) == (here.range, here.question, &here.solver)
    };
    let timed_out = lane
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
