//! What an earlier release's run has recorded of its instances, from which `listing` rebuilds their units.

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use gridsweep_formats::Maze;
use gridsweep_solve::{Goal, Query, QueryExt, grid::Square};

use super::unit::{Unit, UnitHeader, content_hash};

/// What a run has recorded of its instances.
#[derive(Default)]
pub struct Recorded {
    pub(super) by_name: HashMap<String, Arc<RecordedInstance>>,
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
}

impl RecordedInstance {
    pub fn has_any(&self, units: &[Unit]) -> bool {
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

/// A file's name in the canonical path of its folder. A link to a file is a file of its own, and gets its own rows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FileId(PathBuf);

impl FileId {
    pub fn of(path: &Path) -> Option<Self> {
        let folder = fs::canonicalize(path.with_file_name(".")).ok()?;
        Some(Self(folder.join(path.file_name()?)))
    }
}
