//! A `.scen` file, which is read once to pair it with its maps and again for its queries.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use gridsweep_base::Refusal;

use crate::{bytes::read_file, limits::InputLimits, text::scenario::Scenario};

#[derive(Clone, Debug)]
pub struct ScenarioFile {
    pub path: PathBuf,
    /// The file names of the maps that the scenario has queries on.
    pub(super) maps: BTreeSet<String>,
    /// The parsed scenario. It is kept because a pipe cannot be read twice, but not for a folder's many files.
    kept: Option<Arc<Scenario>>,
}

impl ScenarioFile {
    /// Reads a scenario file, and keeps its queries in memory.
    pub(super) fn open(path: &Path, limits: &InputLimits) -> Result<Self, Refusal> {
        let scenario = Scenario::read(&read_file(path, limits)?)?;
        Ok(Self {
            path: path.into(),
            maps: scenario.maps().into_iter().map(String::from).collect(),
            kept: Some(Arc::new(scenario)),
        })
    }

    /// Drops the queries to save memory. Only for regular files, which can be read again.
    pub(super) fn without_queries(self) -> Self {
        Self { kept: None, ..self }
    }

    pub fn read(&self, limits: &InputLimits) -> Result<Arc<Scenario>, Refusal> {
        match &self.kept {
            Some(scenario) => Ok(scenario.clone()),
            None => Ok(Arc::new(Scenario::read(&read_file(&self.path, limits)?)?)),
        }
    }

    /// The path that each of the scenario's maps would have beside it.
    pub(super) fn map_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.maps.iter().map(|name| self.path.with_file_name(name))
    }
}
