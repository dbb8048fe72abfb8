//! Finds a program's executable, and fills in its command and input for a problem.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::Duration,
};

use gridsweep_base::{Budget, Result, Stop, usage_error};
use gridsweep_plan::{AnswerKind, CallMode, Placeholder, Plan, Program, Template};
use gridsweep_solve::{Measurement, Problem, Query};
use gridsweep_supervisor::{Call, Ending, Input, OutputLimit, Reply, find_executable};

use super::{
    answers::AnswerReader,
    build::{Build, Workspace},
    placeholders::PlaceholderValues,
    quote, script,
    submission::{Access, Paths, Submission},
};
use crate::units::InputFile;

/// The time by which a signal may reach the sweep later than it reaches the program.
const SIGNAL_LAG: Duration = Duration::from_millis(200);

/// What a sweep finds out once about how to start a program.
#[derive(Clone)]
pub struct Launcher {
    /// The executable's path, or `None` if the executable is the build's output or the source itself.
    executable: Option<PathBuf>,
    from_folder: Option<FromFolder>,
}

/// What only a program from a folder has.
#[derive(Clone)]
struct FromFolder {
    own_files: PathBuf,
    access: Arc<Access>,
    build: Arc<Build>,
}

impl Launcher {
    pub fn new(program: &Program, plan: &Plan) -> Result<Self> {
        let mut from_folder = None;
        if let Some(own_files) = program.own_files(plan) {
            let access = Arc::new(Access::new(plan)?);
            let build = Arc::new(build_of(program, &own_files, &access));
            from_folder = Some(FromFolder {
                own_files,
                access,
                build,
            });
        }
        let first_word = Template(program.executable.clone());
        let mut executable = None;
        if !first_word.uses(Placeholder::Program) && !first_word.uses(Placeholder::Source) {
            executable = Some(find(&program.executable, program)?);
        }
        if let Some(compiler) = program
            .source
            .as_ref()
            .and_then(|source| source.build.first())
        {
            find(&compiler.0, program)?;
        }
        Ok(Self {
            executable,
            from_folder,
        })
    }

    pub fn executable(&self) -> Option<&Path> {
        self.executable.as_deref()
    }

    /// The launcher for the same program with a parameter filled in. It shares the build, if that is the same.
    pub fn for_variant(&self, variant: &Program) -> Self {
        let mut launcher = self.clone();
        if let Some(FromFolder {
            own_files,
            access,
            build,
        }) = &mut launcher.from_folder
        {
            let varied = build_of(variant, own_files, access);
            if varied.source != build.source || varied.submission != build.submission {
                *build = Arc::new(varied);
            }
        }
        launcher
    }

    pub fn launch<'p>(
        &'p self,
        program: &'p Program,
        problem: &'p Problem,
        file: Option<&'p InputFile>,
        reader: &'p AnswerReader,
        budget: &Budget,
    ) -> Result<Launch<'p>, Stop> {
        let mut workspace = None;
        if let Some(FromFolder { build, .. }) = &self.from_folder {
            workspace = Some(Workspace::new(build, budget)?);
        }
        let placeholders =
            PlaceholderValues::new(problem, file, |placeholder| program.uses(placeholder));
        Ok(Launch {
            program,
            problem,
            reader,
            placeholders: placeholders?,
            executable: self.executable.as_deref(),
            workspace,
            input: program.input(problem.rules.question, problem.rules.moves),
            timeout: program.call.timeout.duration(),
        })
    }
}

fn find(executable: &str, program: &Program) -> Result<PathBuf> {
    let Some(path) = find_executable(executable, &program.folder) else {
        let advice = program
            .shell_advice()
            .unwrap_or("write ./NAME for a file in this folder".into());
        usage_error!(
            "cannot run the program {}: {executable} is missing or not executable ({advice})",
            program.name
        )
    };
    Ok(path)
}

fn build_of(program: &Program, own_files: &Path, access: &Access) -> Build {
    Build::new(program, Submission::new(program, own_files, access))
}

/// A program that is ready to be started on one problem, in any of the three ways.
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
            sandbox: self
                .workspace
                .as_ref()
                .map(|workspace| workspace.sandbox(self.input_files())),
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
        // The call's own sandbox is empty by now.
        let built = self.workspace.as_ref().map(Workspace::built_paths);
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
    pub fn verdict(&self, reply: &Reply, budget: &Budget) -> Result<(), Stop> {
        match &reply.ending {
            Ending::Success => Ok(()),
            Ending::Timeout => Err(Stop::Timeout),
            Ending::Memory => Err(Stop::Memory { needs: None }),
            Ending::Failure(cause) => Err(Stop::Crashed {
                cause: match self.fault_in_first_line() {
                    Some(fault) => format!("{fault} ({cause})"),
                    None => cause.clone(),
                },
                stderr: quote::last_lines(&reply.stderr),
            }),
            Ending::Terminated(cause) => {
                // A scheduler signals every process of a job, and the program may have heard it before we did.
                thread::sleep(SIGNAL_LAG);
                budget.check()?;
                Err(Stop::Failed(cause.clone()))
            }
        }
    }
}

/// What a whole call used. No process takes no memory, so zero means that the system did not tell.
pub fn measurement_of(reply: &Reply) -> Measurement {
    Measurement {
        time: reply.time,
        prepare: Duration::ZERO,
        cpu: Some(reply.cpu),
        peak_bytes: Some(reply.peak_bytes).filter(|&bytes| bytes > 0),
    }
}
