//! In a range of boards, a solver that timed out is not tried on the boards that contain that one.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use gridsweep_solve::{Question, grid::Size};

use crate::{results::TrialId, units::Unit};

/// The boards on which each series has timed out.
#[derive(Default)]
pub struct RangeTimeouts(Mutex<HashMap<TrialSeries, Vec<Size>>>);

/// The trials that differ only in their board.
#[derive(PartialEq, Eq, Hash)]
struct TrialSeries {
    range: usize,
    question: Question,
    solver: String,
    threads: usize,
}

impl TrialSeries {
    fn of(unit: &Unit, trial: &TrialId) -> Option<Self> {
        Some(Self {
            range: unit.range?,
            question: unit.header.rules.question,
            solver: trial.solver.clone(),
            threads: trial.threads,
        })
    }
}

impl RangeTimeouts {
    pub fn add(&self, unit: &Unit, trial: &TrialId) {
        if let Some(series) = TrialSeries::of(unit, trial) {
            self.boards()
                .entry(series)
                .or_default()
                .push(unit.header.size);
        }
    }

    /// A board that fits within the unit's board, and on which this solver timed out.
    pub fn smaller_board(&self, unit: &Unit, trial: &TrialId) -> Option<Size> {
        let series = TrialSeries::of(unit, trial)?;
        let size = unit.header.size;
        let is_smaller = |other: &Size| *other != size && size.covers(*other);
        self.boards().get(&series)?.iter().copied().find(is_smaller)
    }

    fn boards(&self) -> MutexGuard<'_, HashMap<TrialSeries, Vec<Size>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
