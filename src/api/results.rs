//! A run that has been written, as the library hands it out.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::error::Error;
use crate::{
    report::{self, Format, ReportOptions},
    results::{Check, Folder, Row, Run},
};

/// The results of a sweep.
#[derive(Debug)]
pub struct Results {
    folder: PathBuf,
    pub(crate) run: Run,
}

impl Results {
    /// Reads the run in a folder, whichever release wrote it.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref().to_path_buf();
        let run = Run::open(&folder).map_err(Error::of)?;
        Ok(Self { folder, run })
    }

    /// The run folder, with results.csv and the other files.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The rows of results.csv: one for each query, solver and thread count.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.run.rows()
    }

    /// Whether the solver of this name ran, answered every start, and was confirmed on each.
    pub fn agreed(&self, solver: &str) -> bool {
        let mut has_run = false;
        for (_, trial) in self.run.trials() {
            if trial.info.name == solver {
                if trial.checks.iter().any(|&check| check != Check::Agreed) {
                    return false;
                }
                has_run = true;
            }
        }
        has_run
    }

    /// The tables that `gridsweep sweep` prints, for people to read.
    pub fn summary(&self) -> String {
        report::summary(&self.run)
    }

    /// Writes all that is derived from the folder's journal.
    pub(crate) fn publish(folder: Folder) -> Result<Self> {
        folder.derive()?;
        let page = report::render(&folder.run(), Format::Html, &ReportOptions::default())?;
        folder.replace("report.html", |out| out.write_all(page.as_bytes()))?;
        Ok(Self {
            folder: folder.path().into(),
            run: folder.into_run(),
        })
    }
}
