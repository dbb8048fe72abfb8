//! The files that a search has found, each as a maze or with the reason why it cannot be one.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use gridsweep_base::Refusal;

use super::scenario_file::ScenarioFile;

#[derive(Clone, Debug)]
pub struct MazeFile {
    pub path: PathBuf,
    /// The `.scen` files that name this maze.
    pub scenarios: Vec<ScenarioFile>,
}

#[derive(Clone, Debug)]
pub enum Found {
    /// A file to be read as a maze. It has not been opened yet.
    Maze(MazeFile),
    Bad {
        path: PathBuf,
        cause: Refusal,
    },
}

impl Found {
    pub fn path(&self) -> &Path {
        match self {
            Found::Maze(file) => &file.path,
            Found::Bad { path, .. } => path,
        }
    }
}

/// The files found so far, with one entry per path.
#[derive(Default)]
pub struct FoundFiles {
    entries: BTreeMap<PathBuf, Found>,
    /// The scenarios, which are paired with maps once all of a sweep's files are known.
    pub scenarios: Vec<ScenarioFile>,
}

impl FoundFiles {
    pub fn add_maze(&mut self, path: &Path) {
        if path.to_str().is_none() {
            let cause = "its name is not UTF-8, so no table can hold it: rename it";
            self.add_bad(path, cause);
            return;
        }
        let file = MazeFile {
            path: path.into(),
            scenarios: Vec::new(),
        };
        self.entries.insert(path.into(), Found::Maze(file));
    }

    pub fn add_bad(&mut self, path: &Path, cause: impl Into<Refusal>) {
        let bad = Found::Bad {
            path: path.into(),
            cause: cause.into(),
        };
        self.entries.insert(path.into(), bad);
    }

    pub fn maze_at(&mut self, path: &Path) -> Option<&mut MazeFile> {
        match self.entries.get_mut(path)? {
            Found::Maze(file) => Some(file),
            Found::Bad { .. } => None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.scenarios.is_empty()
    }

    pub fn maze_paths(&self) -> impl Iterator<Item = &Path> {
        let mazes = self.entries.values();
        mazes
            .filter(|found| matches!(found, Found::Maze(_)))
            .map(Found::path)
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Path) -> bool) {
        self.entries.retain(|path, _| is_kept(path));
    }

    /// The entries in the order of their paths.
    pub fn into_vec(self) -> Vec<Found> {
        self.entries.into_values().collect()
    }
}
