//! Copies a submission's files and builds it, once for a whole sweep.

use std::{
    io,
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use gridsweep_base::{Budget, Stop};
use gridsweep_plan::{Program, SourceFile};
use gridsweep_supervisor::{
    Call, Ending, Input, OutputLimit, Sandbox, TemporaryFolder, find_executable, with_advice,
};

use super::{
    quote,
    submission::{Paths, Submission},
};

const BUILD_TIMEOUT: Duration = Duration::from_secs(60);

/// The reason why a source gave no program.
#[derive(Debug, thiserror::Error)]
enum BuildError {
    /// The compiler's first error, or else how the compiler ended.
    #[error("{0}")]
    Compiler(String),
    #[error("that took over {} s", BUILD_TIMEOUT.as_secs())]
    Timeout,
}

pub struct Build {
    pub submission: Submission,
    /// An executable has none.
    pub source: Option<SourceFile>,
    /// The folder of the plan, which the command's first word is relative to.
    folder: PathBuf,
    /// The folder that holds the program, or why there is none.
    outcome: Mutex<Option<Result<TemporaryFolder, BuildError>>>,
    /// The emptied folders of earlier passes. Later passes run in them, since removing a folder can be slow.
    spare_folders: Mutex<Vec<TemporaryFolder>>,
}

impl Build {
    pub fn new(program: &Program, submission: Submission) -> Self {
        Self {
            submission,
            source: program.source.clone(),
            folder: program.folder.clone(),
            outcome: Mutex::default(),
            spare_folders: Mutex::default(),
        }
    }

    fn spare_folders(&self) -> MutexGuard<'_, Vec<TemporaryFolder>> {
        self.spare_folders
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Builds the program, unless that has been tried, and gives the root of the sandbox that it was built in. Parallel
    /// jobs wait for the first job's build.
    fn ensure(&self, budget: &Budget) -> Result<PathBuf, Stop> {
        let mut outcome = self.outcome.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = match &mut *outcome {
            Some(outcome) => outcome,
            None => outcome.insert(self.run(budget)?),
        };
        match outcome {
            Ok(folder) => Ok(folder.sandbox_root()),
            Err(cause) => Err(Stop::Failed(format!("it did not build: {cause}"))),
        }
    }

    /// Runs the build. The outer error is the sweep's, and says nothing about the source.
    fn run(&self, budget: &Budget) -> Result<Result<TemporaryFolder, BuildError>, Stop> {
        let failed = |what: &str, error: io::Error| Stop::Failed(format!("cannot {what}: {error}"));
        let folder =
            TemporaryFolder::new().map_err(|error| failed("make a folder to build in", error))?;
        let sandbox = self.submission.sandbox_to_build(&folder.sandbox_root());
        let paths = self.submission.paths_in(&sandbox.root);
        let mut words = self
            .source
            .iter()
            .flat_map(|source| &source.build)
            .map(|word| paths.fill(word));
        let Some(compiler) = words.next() else {
            sandbox
                .create()
                .map_err(|error| failed("copy its files", error))?;
            return Ok(Ok(folder));
        };
        let call = Call {
            executable: find_executable(&compiler, &self.folder).unwrap_or(compiler.into()),
            arguments: words.collect(),
            folder: paths.working_folder.clone(),
            sandbox: Some(sandbox),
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
                let line = self.submission.with_original_paths(line, &paths);
                Err(BuildError::Compiler(with_advice(
                    quote::beginning(&line),
                    &line,
                )))
            }
            (Ending::Failure(cause), None) => Err(BuildError::Compiler(cause)),
            (Ending::Timeout | Ending::Memory, _) => Err(BuildError::Timeout),
            (Ending::Terminated(cause), _) => return Err(Stop::Failed(cause)),
        })
    }
}

/// The place in which a submission's calls run, one after another.
pub struct Workspace<'b> {
    build: &'b Build,
    /// The root of the sandbox that it was built in.
    built: PathBuf,
    /// It is `None` only while the workspace is dropped.
    folder: Option<TemporaryFolder>,
    root: PathBuf,
    pub paths: Paths,
}

impl<'b> Workspace<'b> {
    /// Builds the program first, unless that has been done.
    pub fn new(build: &'b Build, budget: &Budget) -> Result<Self, Stop> {
        let built = build.ensure(budget)?;
        let spare = build.spare_folders().pop();
        let folder = spare
            .map_or_else(TemporaryFolder::new, Ok)
            .map_err(|error| Stop::Failed(format!("cannot make a folder to run in: {error}")))?;
        let root = folder.sandbox_root();
        Ok(Self {
            paths: build.submission.paths_in(&root),
            build,
            built,
            folder: Some(folder),
            root,
        })
    }

    /// The sandbox for a call that may also read `inputs`.
    pub fn sandbox(&self, inputs: Vec<PathBuf>) -> Sandbox {
        self.build
            .submission
            .sandbox_to_run(&self.root, &self.built, inputs)
    }

    /// Where the files are that each call gets a copy of.
    pub fn built_paths(&self) -> Paths {
        self.build.submission.paths_in(&self.built)
    }
}

impl Drop for Workspace<'_> {
    fn drop(&mut self) {
        self.build.spare_folders().extend(self.folder.take());
    }
}
