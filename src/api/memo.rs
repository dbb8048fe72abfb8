//! Answers one start at a time, as they are typed, without solving anew for each.
//!
//! `frontier` counts from every square in a few times what one square takes. So the first starts are counted alone,
//! in case they are the only ones, and after that all are counted at once and looked up.

use std::{
    collections::HashMap,
    mem,
    time::{Duration, Instant},
};

use anyhow::Result;

use super::direct::Direct;
use crate::{
    grid::Square,
    solve::{Query, Solver, Start, Value},
    units::Unit,
};

const STARTS_ALONE: usize = 2;
/// Counting all at once is given up after this many times what those took, or after a second if that is longer.
const PATIENCE: u32 = 10;
const MIN_PATIENCE: Duration = Duration::from_secs(1);
const MAX_SQUARES: usize = 100_000;

#[derive(Default)]
pub struct Memo(HashMap<ProblemId, FoundValues>);

/// A maze's default goal depends on the start, so the goal is part of it.
#[derive(PartialEq, Eq, Hash)]
struct ProblemId {
    label: String,
    goal: Vec<Square>,
}

#[derive(Default)]
struct FoundValues {
    values: HashMap<Start, Value>,
    time_alone: Duration,
    has_tried_all: bool,
}

impl Memo {
    /// `unit` has one query.
    pub fn value(
        &mut self,
        direct: &Direct,
        solver: &dyn Solver,
        unit: &mut Unit,
    ) -> Result<Value> {
        let query = unit.problem.queries[0];
        let id = ProblemId {
            label: unit.label(),
            goal: unit.problem.goal(query).to_vec(),
        };
        let found = self.0.entry(id).or_default();
        if !found.values.contains_key(&query.start) && found.should_try_all(solver, unit) {
            found.try_all(direct, solver, unit);
        }
        if let Some(value) = found.values.get(&query.start) {
            return Ok(value.clone());
        }
        let began = Instant::now();
        let value = direct.values(solver, unit, direct.timeout())?.remove(0);
        found.time_alone += began.elapsed();
        found.values.insert(query.start, value.clone());
        Ok(value)
    }
}

impl FoundValues {
    fn should_try_all(&self, solver: &dyn Solver, unit: &Unit) -> bool {
        !self.has_tried_all
            && self.values.len() >= STARTS_ALONE
            && solver.info().is_frontier_engine()
            && unit.problem.grid.open_count() <= MAX_SQUARES
    }

    /// If it runs out of time or memory, the starts are still counted one by one.
    fn try_all(&mut self, direct: &Direct, solver: &dyn Solver, unit: &mut Unit) {
        self.has_tried_all = true;
        let mut patience = (self.time_alone * PATIENCE).max(MIN_PATIENCE);
        if let Some(timeout) = direct.timeout() {
            patience = patience.min(timeout / 2);
        }
        let goal = unit.problem.queries[0].goal;
        let starts: Vec<Start> = unit.problem.grid.open_squares().map(Start::At).collect();
        let all = starts.iter().map(|&start| Query { start, goal }).collect();

        let asked = mem::replace(&mut unit.problem.queries, all);
        if let Ok(values) = direct.values(solver, unit, Some(patience)) {
            self.values.extend(starts.into_iter().zip(values));
        }
        unit.problem.queries = asked;
    }
}
