//! Caches the answers for `count --start -`, where the user types one start at a time.
//!
//! The `frontier` solver counts from every square in only a few times the time that one square takes. The first starts
//! are counted singly, in case no more follow. Then all starts are counted at once, and later ones are looked up.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use gridsweep_solve::{Query, QueryExt, Start, Value, grid::Square};

use super::{
    case::Case,
    error::{Error, ErrorKind},
};

/// This many starts are counted singly before all starts are counted at once.
const STARTS_ALONE: usize = 2;
/// Counting all starts may take this many times as long as the single starts took, or `MIN_PATIENCE` if that is longer.
const PATIENCE: u32 = 10;
const MIN_PATIENCE: Duration = Duration::from_secs(1);
/// On a grid with more open squares than this, starts are always counted singly.
const MAX_SQUARES: usize = 100_000;

#[derive(Default)]
pub struct Memo(HashMap<ProblemId, FoundValues>);

/// The cache key. It includes the goal, because a maze's default goal depends on the start.
#[derive(PartialEq, Eq, Hash)]
struct ProblemId {
    label: String,
    goal: Vec<Square>,
}

#[derive(Default)]
struct FoundValues {
    values: HashMap<Start, Value>,
    /// The total time spent on counting single starts.
    time_alone: Duration,
    has_tried_all: bool,
}

impl Memo {
    /// Returns the answer to the only query of `case`, from the cache if possible.
    pub fn value(&mut self, case: &Case) -> Result<Value, Error> {
        let problem = case.whole_problem();
        let query = problem.queries[0];
        let id = ProblemId {
            label: case.label(),
            goal: problem.goal(query).to_vec(),
        };
        let found = self.0.entry(id).or_default();
        if !found.values.contains_key(&query.start()) && found.should_try_all(case)? {
            found.try_all(case)?;
        }
        if let Some(value) = found.values.get(&query.start()) {
            return Ok(value.clone());
        }

        let began = Instant::now();
        let value = case.values()?.remove(0);
        found.time_alone += began.elapsed();
        found.values.insert(query.start(), value.clone());
        Ok(value)
    }
}

impl FoundValues {
    fn should_try_all(&self, case: &Case) -> Result<bool, Error> {
        Ok(!self.has_tried_all
            && self.values.len() >= STARTS_ALONE
            && case.whole_problem().grid.open_count() <= MAX_SQUARES
            && case.whole_problem().rules.lengths.are_ignored()
            && case.solver()?.info().abilities.counts_all_starts_at_once)
    }

    /// Counts from every open square at once. If that needs too much time or memory, later starts are counted singly.
    fn try_all(&mut self, case: &Case) -> Result<(), Error> {
        self.has_tried_all = true;
        let mut patience = (self.time_alone * PATIENCE).max(MIN_PATIENCE);
        if let Some(timeout) = case.timeout() {
            patience = patience.min(timeout / 2);
        }
        let problem = case.whole_problem();
        let goal = problem.queries[0].goal_index();
        let starts: Vec<Start> = problem.grid.open_squares().map(Start::At).collect();
        let all = problem.with_queries(
            starts
                .iter()
                .map(|&start| Query::new(start, goal))
                .collect(),
        );
        match case.values_of(&all, Some(patience)) {
            Ok(values) => self.values.extend(starts.into_iter().zip(values)),
            Err(error) if matches!(error.kind(), ErrorKind::Timeout | ErrorKind::Memory) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Monitor, Purpose, Question, Request};

    fn try_all(request: Request, before: impl FnOnce()) -> Result<usize, Error> {
        let request = request.question(Question::Cycles).set("start", "1,1");
        let cases = request.only(&["frontier"]).load(Purpose::Count)?;
        let case = cases.only()?;
        before();
        let mut found = FoundValues::default();
        found.try_all(&case).map(|()| found.values.len())
    }

    #[test]
    fn counting_all_starts_gives_way_to_a_limit_and_reports_any_other_error() {
        assert_eq!(try_all(Request::new().board(3, 4), || ()).unwrap(), 12);
        let tight = Request::new().board(8, 8).timeout(Duration::from_millis(2));
        assert_eq!(try_all(tight, || ()).unwrap(), 0);
        let monitor = Monitor::new();
        let cancelled = try_all(Request::new().board(8, 8).monitor(&monitor), || {
            monitor.cancel()
        });
        assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);
    }
}
