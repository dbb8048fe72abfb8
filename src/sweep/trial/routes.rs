//! Checks a few of a trial's routes by walking them, and saves one for the report.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;

use super::state::Trial;
use crate::{
    results::{Event, SavedRoute},
    solve::Stop,
    sweep::{classes::QueryClass, pass::Pass},
};

const MOST_WALKS: usize = 16;
/// No further route is begun after this long.
const WALKING_TIME: Duration = Duration::from_millis(500);

pub fn walk_some(trial: &mut Trial, pass: &mut Pass, answered: &[&QueryClass]) -> Result<()> {
    let problem = &trial.unit.problem;
    let evenly_spread = answered.iter().step_by(answered.len().div_ceil(MOST_WALKS));
    let mut picked: Vec<usize> = evenly_spread.map(|class| class.leader).collect();
    if !problem.has_one_goal() {
        // Scenarios put their longest routes last, and the first that is walked is the one that is drawn.
        picked.reverse();
    }

    let budget = trial.budget(Arc::default());
    let began = Instant::now();
    for &index in &picked {
        let query = problem.queries[index];
        let trace = match pass.trace(query, &budget) {
            Ok(Some(trace)) => trace,
            Err(Stop::Failed(cause)) => {
                let cause = format!("it failed when it was asked for its route: {cause}");
                return trial.record(Event::Fault {
                    query: index,
                    cause,
                });
            }
            Err(Stop::Interrupted) => return Err(Stop::Interrupted.into()),
            // A solver need not trace, and a trace may take more than the answer did.
            Ok(None) | Err(Stop::Timeout | Stop::Memory { .. }) => break,
        };
        let claimed = trial.result.answer(index).and_then(|it| it.value.length());
        if let Some(cause) = trace.fault(problem, query, claimed) {
            let query = index;
            trial.record(Event::Fault { query, cause })?;
        } else if index == picked[0] && trial.is_grid_saved {
            let route = SavedRoute::of(&trace, index, problem.goal(query), problem.grid.size());
            trial.record(Event::Route(route))?;
        }
        if began.elapsed() > WALKING_TIME {
            break;
        }
    }
    Ok(())
}
