//! What a sweep finds out once about how to start a program.

use std::{
    env,
    path::{self, Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;

use super::{answers::AnswerReader, build::Build, launch::Launch, placeholders::PlaceholderValues};
use crate::{
    plan::{Placeholder, Plan, Program, Template, usage_error},
    solve::{Budget, Problem, Stop},
};

#[derive(Clone)]
pub struct Launcher {
    /// The executable's path, or `None` if the executable is the build's output or the source itself.
    executable: Option<PathBuf>,
    build: Option<Arc<Build>>,
}

impl Launcher {
    pub fn new(program: &Program, _plan: &Plan) -> Result<Self> {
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
            build: build_of(program),
        })
    }

    pub fn executable(&self) -> Option<&Path> {
        self.executable.as_deref()
    }

    /// The launcher for the same program with a parameter filled in. It shares the build, if that is the same.
    pub fn for_variant(&self, variant: &Program) -> Self {
        let mut launcher = self.clone();
        if variant.source.as_ref() != self.build.as_deref().map(Build::source) {
            launcher.build = build_of(variant);
        }
        launcher
    }

    pub fn launch<'p>(
        &self,
        program: &'p Program,
        problem: &'p Problem,
        reader: &'p AnswerReader,
        budget: &Budget,
    ) -> Result<Launch<'p>, Stop> {
        let built = self
            .build
            .as_ref()
            .map(|build| build.ensure(budget))
            .transpose()?;
        let first_word = Template(program.executable.clone());
        let made = built.as_ref().map(|built| built.fill(&first_word).into());
        let placeholders = PlaceholderValues::new(problem, |placeholder| program.uses(placeholder));
        Ok(Launch {
            program,
            problem,
            reader,
            placeholders: placeholders.map_err(Stop::Failed)?,
            executable: self.executable.clone().or(made).unwrap_or_default(),
            built,
            input: program.input(problem.question, problem.moves),
            timeout: program.call.timeout.duration(),
        })
    }
}

fn find(executable: &str, program: &Program) -> Result<PathBuf> {
    let folder = path::absolute(Path::new(".").join(&program.folder))?;
    match which::which_in(executable, env::var_os("PATH"), folder) {
        Ok(path) => Ok(path),
        Err(_) => {
            let advice = program
                .shell_advice()
                .unwrap_or("write ./NAME for a file in this folder".into());
            usage_error!(
                "cannot run the program {}: {executable} is missing or not executable ({advice})",
                program.name
            )
        }
    }
}

fn build_of(program: &Program) -> Option<Arc<Build>> {
    Some(Arc::new(Build::new(
        program.source.as_ref()?,
        &program.folder,
    )))
}
