//! A program as a [`Solver`].

use std::{
    env, fs,
    path::{self, Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    answers::AnswerReader, batch::Batch, build::Build, each_query::EachQuery, launch::Launch,
    piped::Piped, placeholders::PlaceholderValues,
};
use crate::{
    plan::{AnswerKind, CallMode, OutputField, Placeholder, Program, Template, usage_error},
    solve::{
        Budget, Info, Origin, Prepared, Problem, Quality, Question, Solver, Start, Stop,
        Unsupported,
    },
};

const SCRIPT_EXTENSIONS: [&str; 10] = [
    "py", "sh", "js", "rb", "pl", "jar", "java", "lua", "R", "jl",
];

#[derive(Clone)]
pub struct ProgramSolver {
    pub program: Program,

    /// The executable's path, or `None` if the executable is the build's output or the source itself.
    executable: Option<PathBuf>,
    build: Option<Arc<Build>>,
    reader: Arc<AnswerReader>,
}

impl ProgramSolver {
    pub fn new(program: &Program) -> Result<Self> {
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
            reader: Arc::new(AnswerReader::new(&program.call)?),
            program: program.clone(),
        })
    }

    /// A hash that changes when the executable does, or the script that it is given, or its source.
    pub fn hash(&self) -> String {
        if let Some(build) = &self.build {
            return hash_of_file(&build.source_path());
        }
        let mut hash = self
            .executable
            .as_deref()
            .map(hash_of_file)
            .unwrap_or_default();
        for argument in &self.program.arguments {
            let path = self.program.folder.join(&argument.0);
            let extension = path.extension().unwrap_or_default();
            if SCRIPT_EXTENSIONS.iter().any(|script| extension == *script) {
                hash += &hash_of_file(&path);
            }
        }
        hash
    }

    fn uses(&self, placeholder: Placeholder, problem: &Problem) -> bool {
        self.program.uses(placeholder)
            || self
                .program
                .input(problem.question, problem.moves)
                .is_some_and(|template| template.uses(placeholder))
            || self
                .program
                .call
                .output
                .as_ref()
                .is_some_and(|form| form.uses(placeholder))
    }

    fn launch<'p>(&'p self, problem: &'p Problem, budget: &Budget) -> Result<Launch<'p>, Stop> {
        let built = self
            .build
            .as_ref()
            .map(|build| build.ensure(budget))
            .transpose()?;
        let first_word = Template(self.program.executable.clone());
        let made = built.as_ref().map(|built| built.fill(&first_word).into());
        let placeholders =
            PlaceholderValues::new(problem, |placeholder| self.program.uses(placeholder));
        Ok(Launch {
            program: &self.program,
            problem,
            reader: &self.reader,
            placeholders: placeholders.map_err(Stop::Failed)?,
            executable: self.executable.clone().or(made).unwrap_or_default(),
            built,
            input: self.program.input(problem.question, problem.moves),
            timeout: self.program.call.timeout.duration(),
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

fn hash_of_file(path: &Path) -> String {
    format!("{:016x}", xxh3_64(&fs::read(path).unwrap_or_default()))
}

impl Solver for ProgramSolver {
    fn info(&self) -> Info {
        Info {
            origin: Origin::Program,
            parallel: self.program.uses(Placeholder::Threads),
            quality: match *self.program.call.answer {
                AnswerKind::Marks if !self.program.call.prints(OutputField::Length) => {
                    Quality::AnyRoute
                }
                _ => Quality::Shortest,
            },
            ..Info::new(&self.program.name)
        }
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        let call = &self.program.call;
        let kind = call.answer_kind(problem.moves);
        if let Some(form) = &call.output {
            form.check_fit(problem.question).map_err(Unsupported)?;
        }
        Unsupported::unless(
            kind == AnswerKind::Number || problem.grid.network().is_none(),
            "it prints squares, and a graph has none",
        )?;
        if kind == AnswerKind::Marks {
            Unsupported::unless(
                problem.question == Question::Route && problem.terrain().is_none(),
                "it prints marks, which answer only route, and without costs",
            )?;
        }
        if kind == AnswerKind::Letters {
            let has_squares = problem
                .queries
                .iter()
                .all(|query| query.start != Start::Any);
            Unsupported::unless(
                has_squares,
                "its letters need a square to start from, and the start is `any`",
            )?;
        }
        if problem.wants_routes {
            let gives_routes = match kind {
                AnswerKind::Number => call.mode == CallMode::Piped,
                kind => kind != AnswerKind::Marks,
            };
            Unsupported::unless(
                gives_routes,
                "--with-routes needs its route: give --program-answer",
            )?;
        }
        let uses = |placeholder| self.uses(placeholder, problem);
        Unsupported::unless(
            PlaceholderValues::tell_costs(problem, uses),
            "it is not given the costs: use {costs}, or {contents} in its input",
        )?;
        PlaceholderValues::check(problem, uses)
    }

    fn supports_costs(&self) -> bool {
        true
    }

    fn with_parameter(&self, name: &str, value: &str) -> Option<Result<Box<dyn Solver>, String>> {
        let mut varied = self.clone();
        varied.program = self.program.with_parameter(name, value)?;
        if varied.program.source != self.program.source {
            varied.build = build_of(&varied.program);
        }
        Some(Ok(Box::new(varied)))
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let launch = self.launch(problem, budget)?;
        Ok(match self.program.call.mode {
            CallMode::EachQuery => Box::new(EachQuery(launch)),
            CallMode::Piped => Box::new(Piped::start(launch, budget)?),
            CallMode::Batch => Box::new(Batch::new(launch)),
        })
    }
}
