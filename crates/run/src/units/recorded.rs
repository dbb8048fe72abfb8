//! Rebuilds the units of a run that an earlier release began, where this release would refuse the file or find other ends.
//!
//! The run's own ends stand in for those that were guessed, and the refusal's remedies are tried for the grid. A reading
//! is taken only if it gives a unit with the recorded key, so no row can change its meaning.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    sync::Arc,
};

use gridsweep_base::{Error, Result};
use gridsweep_formats::Maze;
use gridsweep_solve::{Goal, Query, QueryExt, grid::Square};

use super::{
    contents::Contents,
    graphs,
    instance::{FileId, Instance},
    queries,
    unit::{Unit, UnitHeader, content_hash},
};

/// A file is read in no more ways than this.
const MAX_READINGS: usize = 32;

/// What a run has recorded of its instances.
#[derive(Default)]
pub struct Recorded {
    by_name: HashMap<String, Arc<RecordedInstance>>,
    /// The name that the run has for each file, however its path is spelt now.
    pub names: HashMap<FileId, String>,
}

#[derive(Clone, Default)]
pub struct RecordedInstance {
    content_hashes: HashSet<String>,
    pub note: String,
    pub starts: Vec<Square>,
    /// The label of each start's goal.
    goals: HashMap<Square, String>,
    pub has_costs: bool,
}

impl Recorded {
    pub fn add(&mut self, header: &UnitHeader, note: &str, queries: &[Query], goals: &[String]) {
        let recorded = Arc::make_mut(self.by_name.entry(header.instance.clone()).or_default());
        recorded
            .content_hashes
            .insert(header.key.content_hash().into());
        recorded.note = note.into();
        recorded.has_costs |= header.costs.is_some();
        for query in queries {
            let Some(start) = query.start().square() else {
                continue;
            };
            if !recorded.goals.contains_key(&start) {
                recorded.starts.push(start);
            }
            let label = recorded.goals.entry(start).or_default();
            if let Some(goal) = query
                .goal_index()
                .and_then(|index| goals.get(index as usize))
            {
                label.clone_from(goal);
            }
        }
    }

    /// The instance as the run read it, if that differs from `now`.
    pub(super) fn restore(&self, instance: &Instance, now: &Result<Vec<Unit>>) -> Option<Instance> {
        if self.by_name.is_empty() || !instance.origin.is_stored {
            return None;
        }
        let name = instance.file_id().and_then(|file| self.names.get(&file));
        let recorded = self.by_name.get(name.unwrap_or(&instance.name))?;
        if now.as_ref().is_ok_and(|units| recorded.has_any(units)) {
            return None;
        }

        let mut readings = VecDeque::from([Instance {
            recorded: Some(recorded.clone()),
            ..instance.clone()
        }]);
        for _ in 0..MAX_READINGS {
            let reading = readings.pop_front()?;
            let contents = Contents::read(&reading).map_err(Error::Input);
            match contents.and_then(|contents| queries::of(&reading, &contents)) {
                Ok(units) if recorded.has_any(&units) => return Some(reading),
                Ok(_) | Err(Error::Io(_) | Error::Stopped(_)) => {}
                Err(Error::Input(refusal) | Error::Usage(refusal)) => {
                    for settings in refusal
                        .remedies()
                        .iter()
                        .filter_map(|remedy| reading.settings.following(remedy))
                    {
                        readings.push_back(graphs::read_again(reading.with_settings(settings)));
                    }
                }
            }
        }
        None
    }
}

impl RecordedInstance {
    fn has_any(&self, units: &[Unit]) -> bool {
        units
            .iter()
            .any(|unit| self.content_hashes.contains(&content_hash(unit)))
    }

    /// The recorded goal of a walk from `start` that came in at `entries`.
    pub fn goal(&self, start: Square, entries: &[Square], maze: &Maze) -> Option<Goal> {
        let label = self
            .goals
            .get(&start)
            .or_else(|| self.goals.get(self.starts.first()?))?;
        let mut squares = maze.exits(entries).squares;
        match label.as_str() {
            Goal::BORDER => {}
            Goal::LAST_ROW => squares.retain(|square| square.row == maze.grid.rows()),
            _ => {
                squares = label
                    .split(' ')
                    .map(Goal::square_of)
                    .collect::<Option<_>>()?
            }
        }
        let label = label.clone();
        squares
            .iter()
            .all(|&square| maze.grid.is_open(square))
            .then_some(Goal { label, squares })
    }
}
