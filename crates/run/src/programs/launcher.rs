//! What a sweep finds out once about how to start a program.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use gridsweep_base::{Budget, Result, Stop, usage_error};
use gridsweep_solve::Problem;

use super::{
    answers::AnswerReader,
    build::Build,
    call::find_executable,
    launch::{Launch, Workspace},
    placeholders::PlaceholderValues,
    submission::{Access, Submission},
};
use crate::plan::{Placeholder, Plan, Program, Template};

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
        reader: &'p AnswerReader,
        budget: &Budget,
    ) -> Result<Launch<'p>, Stop> {
        let mut workspace = None;
        if let Some(FromFolder { build, .. }) = &self.from_folder {
            workspace = Some(Workspace::new(&build.submission, build.ensure(budget)?)?);
        }
        let placeholders = PlaceholderValues::new(problem, |placeholder| program.uses(placeholder));
        Ok(Launch {
            program,
            problem,
            reader,
            placeholders: placeholders.map_err(Stop::Failed)?,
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
