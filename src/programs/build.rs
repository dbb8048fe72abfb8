//! Builds a program from its source, once for a whole sweep.

use std::{
    env::consts::EXE_SUFFIX,
    path::{self, Path, PathBuf},
    sync::{Mutex, PoisonError},
    time::Duration,
};

use super::{
    call::{Call, Ending, Input},
    output_limit::OutputLimit,
    quote,
    temporary::TemporaryFolder,
};
use crate::{
    plan::{Placeholder, SourceFile, Template},
    solve::{Budget, Stop},
};

const BUILD_TIMEOUT: Duration = Duration::from_secs(60);

pub struct Build {
    source: SourceFile,
    /// The folder that the source's path and the command are relative to.
    folder: PathBuf,
    /// The folder that holds the program, or why there is none.
    outcome: Mutex<Option<Result<TemporaryFolder, String>>>,
}

/// The values of `{source}` and `{program}`.
pub struct Built {
    source: String,
    program: String,
}

impl Built {
    /// The value of `{source}` or `{program}`. Other placeholders have none here.
    pub fn value(&self, placeholder: Placeholder) -> Option<String> {
        match placeholder {
            Placeholder::Source => Some(self.source.clone()),
            Placeholder::Program => Some(self.program.clone()),
            _ => None,
        }
    }

    pub fn fill(&self, template: &Template) -> String {
        template.fill(|placeholder| {
            self.value(placeholder)
                .unwrap_or_else(|| placeholder.braced())
        })
    }
}

impl Build {
    pub fn new(source: &SourceFile, folder: &Path) -> Self {
        Self {
            source: source.clone(),
            folder: Path::new(".").join(folder),
            outcome: Mutex::default(),
        }
    }

    pub fn source(&self) -> &SourceFile {
        &self.source
    }

    fn source_path(&self) -> PathBuf {
        self.folder.join(&self.source.path)
    }

    /// Builds the program, unless that has been tried. Parallel jobs wait for the first job's build.
    pub fn ensure(&self, budget: &Budget) -> Result<Built, Stop> {
        let mut outcome = self.outcome.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = match &mut *outcome {
            Some(outcome) => outcome,
            None => outcome.insert(self.run(budget)?),
        };
        match outcome {
            Ok(folder) => Ok(self.paths(folder)),
            Err(cause) => Err(Stop::Failed(format!("it did not build: {cause}"))),
        }
    }

    fn paths(&self, folder: &TemporaryFolder) -> Built {
        let text = |path: PathBuf| path::absolute(&path).unwrap_or(path).display().to_string();
        Built {
            source: text(self.source_path()),
            program: text(folder.path().join(format!("program{EXE_SUFFIX}"))),
        }
    }

    /// Runs the build. The outer error is the sweep's, and says nothing about the source.
    fn run(&self, budget: &Budget) -> Result<Result<TemporaryFolder, String>, Stop> {
        let folder = TemporaryFolder::new();
        let folder = folder
            .map_err(|error| Stop::Failed(format!("cannot make a folder to build in: {error}")))?;
        let paths = self.paths(&folder);
        let mut words = self.source.build.iter().map(|word| paths.fill(word));
        let Some(executable) = words.next() else {
            return Ok(Ok(folder));
        };
        let call = Call {
            executable: executable.into(),
            arguments: words.collect(),
            folder: self.folder.clone(),
            input: Input::Nothing,
            timeout: Some(BUILD_TIMEOUT),
            // `--memory` is for the program, not for its compiler.
            memory: u64::MAX,
            output_limit: OutputLimit::ENDS_ONLY,
        };
        let reply = budget
            .meter()
            .awaiting("its build did not end", || call.run(budget))?;
        // A linker gives the cause before the line that says "error".
        let is_error = |line: &&str| line.contains("error") || line.contains("undefined reference");
        let first_error = reply.stderr.lines().find(is_error);
        Ok(match (reply.ending, first_error) {
            (Ending::Success, _) => Ok(folder),
            (Ending::Failure(_), Some(line)) => {
                let name = self.source.path.display().to_string();
                Err(quote::beginning(&line.replace(&paths.source, &name)))
            }
            (Ending::Failure(cause), None) => Err(cause),
            (Ending::Timeout | Ending::Memory, _) => {
                Err(format!("that took over {} s", BUILD_TIMEOUT.as_secs()))
            }
            (Ending::Terminated(cause), _) => return Err(Stop::Failed(cause)),
        })
    }
}
