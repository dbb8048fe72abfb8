//! Judges the answer "there is no such walk" by searching for one, where nothing has counted the walks.

use std::collections::{BTreeMap, HashMap};

use gridsweep_base::{Result, Stop};
use gridsweep_plan::Timeout;
use gridsweep_solve::{Origin, Question, ValueExt, any_walk};

use super::{runner::Runner, workers::Workers};
use crate::{
    results::{Folder, UnitResult},
    units::Unit,
};

/// The time for the search on one query, unless `--timeout` was given.
const SEARCH_TIMEOUT: Timeout = Timeout::seconds(10);

impl Runner {
    /// Whether there is a walk, for each query that waits for that. A query whose search does not end is left out.
    pub(super) fn search_for_walks(
        &self,
        unit: &Unit,
        folder: &Folder,
        workers: &mut Workers,
    ) -> Result<BTreeMap<usize, bool>> {
        let waiting = folder.run().unit(&unit.header.key).map(waiting_queries);
        let mut has_walk = BTreeMap::new();
        let Some(waiting) = waiting.filter(|queries| !queries.is_empty()) else {
            return Ok(has_walk);
        };
        // Each class of mirror images is searched once, from the same start, whichever of them are waiting.
        let leaders = unit.problem.class_leaders();
        let mut by_leader = HashMap::new();
        for query in waiting {
            let leader = leaders[query];
            let found = match by_leader.get(&leader) {
                Some(&found) => found,
                None => self.search(unit, leader, workers)?,
            };
            by_leader.insert(leader, found);
            has_walk.extend(found.map(|found| (query, found)));
        }
        Ok(has_walk)
    }

    /// Each search has a time limit of its own, so that one program's claims use up no time that another's need.
    fn search(&self, unit: &Unit, query: usize, workers: &mut Workers) -> Result<Option<bool>> {
        let problem = &unit.problem;
        let timeout = self.plan.options.timeout.given();
        let budget = self.budget_of_auto(unit, timeout.copied().unwrap_or(SEARCH_TIMEOUT));
        let threads = self.roster.threads.last().copied().unwrap_or(1);
        match workers.run(threads, || {
            any_walk(problem, problem.queries[query], &budget)
        })? {
            Ok(walk) => Ok(Some(walk.is_some())),
            Err(Stop::Interrupted) => Err(Stop::Interrupted.into()),
            Err(_) => Ok(None),
        }
    }
}

/// The queries on which an external solver says only whether there is a walk, and nothing can judge that yet.
fn waiting_queries(unit: &UnitResult) -> Vec<usize> {
    if unit.header.rules.question == Question::Route {
        return Vec::new();
    }
    let is_waiting = |&query: &usize| {
        let mut has_claim = false;
        for trial in &unit.trials {
            match trial.answer(query) {
                Some(_) if trial.info.origin == Origin::BuiltIn => return false,
                Some(answer) => has_claim |= answer.value.bare_existence().is_some(),
                None => {}
            }
        }
        has_claim && unit.known(query).is_none() && !unit.has_walk.contains_key(&query)
    };
    (0..unit.queries.len()).filter(is_waiting).collect()
}
