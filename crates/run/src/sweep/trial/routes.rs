//! Checks a trial's routes by walking them: all that come with its answers, or else a few. One is saved for the report.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use gridsweep_base::{Result, Stop};
use gridsweep_solve::{Answer, Origin, Problem, Trace};

use super::state::Trial;
use crate::{
    results::{Outcome, Record, SavedRoute},
    sweep::{classes::QueryClass, pass::Pass},
};

const MAX_WALKS: usize = 16;
/// A route is not drawn if it has more moves than this for each square of the grid.
const MAX_DRAWN_VISITS: usize = 4;
/// No further route is checked after this long.
const WALKING_TIME: Duration = Duration::from_millis(500);

/// The query whose route is drawn. Scenarios put their longest routes last.
pub fn drawn_query(trial: &Trial, answered: &[&QueryClass]) -> usize {
    let class = if trial.unit.problem.has_one_goal() {
        answered[0]
    } else {
        answered[answered.len() - 1]
    };
    class.leader
}

/// The records for a query's route: its fault, if any, and the route itself if it `is_drawn`.
pub fn walk(
    trial: &mut Trial,
    index: usize,
    trace: Trace,
    answer: &mut Answer,
    is_drawn: bool,
) -> Vec<Record> {
    let problem = &trial.unit.problem;
    let query = problem.queries[index];

    let fault = answer.check_route(&trace, problem, query, trial.result.info.origin);
    let mut records = Vec::from_iter(fault.map(|fault| trial.fault(index, fault.to_string())));
    if trial.result.info.origin != Origin::BuiltIn {
        trial.routes.keep(index, &trace.route);
    }
    if is_drawn
        && trial.is_grid_saved
        && let Some(trace) = drawable(trace, problem)
    {
        let route = SavedRoute::of(&trace, index, problem.goal(query), &problem.grid);
        records.push(Record::Route {
            trial: trial.id.clone(),
            route,
        });
    }
    records
}

/// The trace with every square of its route, unless that leaves the grid or is too long to be drawn.
fn drawable(trace: Trace, problem: &Problem) -> Option<Trace> {
    let size = problem.grid.size();
    let walk = trace.walk(problem);
    let fits = walk.moves() <= (MAX_DRAWN_VISITS * size.area()) as u64
        && trace.route.iter().all(|&square| size.contains(square));
    let route = fits.then(|| walk.squares().collect())?;
    Some(Trace::new(route, trace.tried))
}

pub fn walk_some(trial: &mut Trial, pass: &mut Pass, answered: &[&QueryClass]) -> Result<()> {
    let problem = &trial.unit.problem;
    let drawn = drawn_query(trial, answered);
    let evenly_spread = answered.iter().step_by(answered.len().div_ceil(MAX_WALKS));
    let mut picked = vec![drawn];
    picked.extend(
        evenly_spread
            .map(|class| class.leader)
            .filter(|&query| query != drawn),
    );

    let budget = trial.budget(Arc::default());
    let began = Instant::now();
    for &index in &picked {
        let query = problem.queries[index];
        let trace = match pass.trace(query, &budget) {
            Ok(Some(trace)) => trace,
            Err(Stop::Failed(cause)) => {
                let cause = format!("it failed when it was asked for its route: {cause}");
                return trial.record(trial.fault(index, cause));
            }
            Err(Stop::Interrupted) => return Err(Stop::Interrupted.into()),
            // A solver need not trace, and a trace may take more than the answer did.
            Ok(None) | Err(_) => break,
        };
        let Some(mut answer) = trial.result.answer(index).cloned() else {
            continue;
        };
        for record in walk(trial, index, trace, &mut answer, index == drawn) {
            trial.record(record)?;
        }
        if answer.is_walked {
            trial.record(Record::Answers {
                trial: trial.id.clone(),
                prepare_s: trial.result.prepare_s,
                outcomes: vec![(index, Outcome::Solved(answer))],
            })?;
        }
        if began.elapsed() > WALKING_TIME {
            break;
        }
    }
    Ok(())
}
