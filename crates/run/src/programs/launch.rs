//! A program that is ready to be started on one problem, in any of the three ways.

use std::{
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use gridsweep_base::{Budget, Stop};
use gridsweep_solve::{Problem, Query};

use super::{
    answers::AnswerReader,
    call::{Call, Ending, Input},
    output_limit::OutputLimit,
    placeholders::PlaceholderValues,
    script,
    submission::{Paths, Submission},
    temporary::TemporaryFolder,
};
use crate::plan::{AnswerKind, CallMode, Placeholder, Program, Template};

/// The time by which a signal may reach the sweep later than it reaches the program.
const SIGNAL_LAG: Duration = Duration::from_millis(200);

pub struct Launch<'p> {
    pub program: &'p Program,
    pub problem: &'p Problem,
    pub reader: &'p AnswerReader,
    pub placeholders: PlaceholderValues<'p>,
    /// Only a submission has one.
    pub workspace: Option<Workspace<'p>>,
    /// The executable that the command names, unless that is `{program}` or `{source}`.
    pub executable: Option<&'p Path>,
    /// The template of the program's input for each query.
    pub input: Option<Template>,
    /// The limit on each call.
    pub timeout: Option<Duration>,
}

/// The place in which each call of a submission gets a new sandbox, one after another.
pub struct Workspace<'p> {
    submission: &'p Submission,
    /// The root of the sandbox that it was built in.
    built: PathBuf,
    folder: TemporaryFolder,
    paths: Paths,
}

impl<'p> Workspace<'p> {
    pub fn new(submission: &'p Submission, built: PathBuf) -> Result<Self, Stop> {
        let folder = TemporaryFolder::new()
            .map_err(|error| Stop::Failed(format!("cannot make a folder to run in: {error}")))?;
        Ok(Self {
            paths: submission.paths_in(&folder.sandbox_root()),
            submission,
            built,
            folder,
        })
    }
}

impl Launch<'_> {
    /// The call that starts the program. `query` is `None` if the call is for a whole pass.
    pub fn call(&self, query: Option<Query>, input: Input, budget: &Budget) -> Call {
        let call = &self.program.call;
        let is_one_number = call.answer_kind(self.problem.rules.moves) == AnswerKind::Number
            && call.mode == CallMode::EachQuery;
        Call {
            executable: self.executable_at(self.paths()),
            arguments: self
                .program
                .arguments
                .iter()
                .map(|argument| self.fill(argument, query))
                .collect(),
            folder: match self.paths() {
                Some(paths) => paths.working_folder.clone(),
                None => Path::new(".").join(&self.program.folder),
            },
            sandbox: self.workspace.as_ref().map(|workspace| {
                let root = workspace.folder.sandbox_root();
                workspace
                    .submission
                    .sandbox_to_run(&root, &workspace.built, self.input_files())
            }),
            // A piped program has a limit on each answer, and none on its whole run.
            timeout: self.timeout.filter(|_| call.mode != CallMode::Piped),
            input,
            memory: budget.free_bytes(),
            output_limit: if is_one_number {
                OutputLimit::ENDS_ONLY
            } else {
                OutputLimit::whole(budget)
            },
        }
    }

    fn paths(&self) -> Option<&Paths> {
        Some(&self.workspace.as_ref()?.paths)
    }

    /// The file to start, for a submission in the sandbox with these paths.
    fn executable_at(&self, paths: Option<&Paths>) -> PathBuf {
        match (paths, self.executable) {
            (Some(paths), _) if self.program.source.is_none() => paths.source.clone(),
            (Some(paths), None) => paths
                .fill(&Template(self.program.executable.clone()))
                .into(),
            (_, executable) => executable.map(PathBuf::from).unwrap_or_default(),
        }
    }

    /// The files whose paths the program is given.
    fn input_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for placeholder in Placeholder::OF_FILES {
            if self.program.uses(placeholder) {
                files.extend(
                    self.placeholders
                        .value(placeholder, None)
                        .map(PathBuf::from),
                );
            }
        }
        files
    }

    fn fault_in_first_line(&self) -> Option<String> {
        // The call's own sandbox is gone by now.
        let built = self
            .workspace
            .as_ref()
            .map(|workspace| workspace.submission.paths_in(&workspace.built));
        script::fault_in_first_line(&self.executable_at(built.as_ref()))
    }

    pub fn input_for(&self, query: Query) -> Option<String> {
        Some(self.fill(self.input.as_ref()?, Some(query)))
    }

    /// Fills in a template. A placeholder that has no value stays as it is.
    pub fn fill(&self, template: &Template, query: Option<Query>) -> String {
        template.fill(|placeholder| {
            let value = self.paths().and_then(|paths| paths.value(placeholder));
            let value = value.or_else(|| self.placeholders.value(placeholder, query));
            value.unwrap_or_else(|| placeholder.braced())
        })
    }

    /// Turns the way in which the program ended into success or a stop for the query.
    pub fn verdict(&self, ending: Ending, budget: &Budget) -> Result<(), Stop> {
        match ending {
            Ending::Success => Ok(()),
            Ending::Timeout => Err(Stop::Timeout),
            Ending::Memory => Err(Stop::Memory { needs: None }),
            Ending::Failure(cause) => match self.fault_in_first_line() {
                Some(fault) => Err(Stop::Failed(format!("{fault} ({cause})"))),
                None => Err(Stop::Failed(cause)),
            },
            Ending::Terminated(cause) => {
                // A scheduler signals every process of a job, and the program may have heard it before we did.
                thread::sleep(SIGNAL_LAG);
                budget.check()?;
                Err(Stop::Failed(cause))
            }
        }
    }
}
