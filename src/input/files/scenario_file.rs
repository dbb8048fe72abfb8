//! A `.scen` file, which is read once to pair it with its maps and again for its queries.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::input::{
    bytes::read_file, limits::InputLimits, refusal::Refusal, text::scenario::Scenario,
};

#[derive(Clone, Debug)]
pub struct ScenarioFile {
    pub path: PathBuf,
    /// The file names of the maps that it has queries on.
    pub(super) maps: BTreeSet<String>,
    /// A pipe cannot be read again, and a folder's scenarios are too many to keep.
    kept: Option<Arc<Scenario>>,
}

impl ScenarioFile {
    /// For a file that the user named, or that belongs to a map that they did.
    pub(super) fn open(path: &Path, limits: &InputLimits) -> Result<Self, Refusal> {
        let scenario = Scenario::read(&read_file(path, limits)?)?;
        Ok(Self {
            path: path.into(),
            maps: scenario.maps().into_iter().map(String::from).collect(),
            kept: Some(Arc::new(scenario)),
        })
    }

    /// For one of a folder's files, which are all regular.
    pub(super) fn without_queries(self) -> Self {
        Self { kept: None, ..self }
    }

    pub fn read(&self, limits: &InputLimits) -> Result<Arc<Scenario>, Refusal> {
        match &self.kept {
            Some(scenario) => Ok(scenario.clone()),
            None => Ok(Arc::new(Scenario::read(&read_file(&self.path, limits)?)?)),
        }
    }

    /// Where the maps that it names should be.
    pub(super) fn map_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.maps.iter().map(|name| self.path.with_file_name(name))
    }
}
