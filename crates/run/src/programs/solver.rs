//! A program as a [`Solver`].

use std::{
    fs,
    path::{Path, PathBuf},
};

use gridsweep_base::{Budget, Error, Result, Stop};
use gridsweep_plan::{AnswerKind, CallMode, Placeholder, Plan, Program};
use gridsweep_solve::{
    Answer, Clock, Info, Origin, Prepared, Problem, Query, Question, Solver, Start, Unsupported,
    UnsupportedExt,
};
use gridsweep_supervisor::Input;
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    answers::AnswerReader,
    batch::Batch,
    launch::{Launch, Launcher, measurement_of},
    piped::Piped,
    placeholders::PlaceholderValues,
};
use crate::units::{GridOnly, InputFile};

const SCRIPT_EXTENSIONS: [&str; 10] = [
    "py", "sh", "js", "rb", "pl", "jar", "java", "lua", "R", "jl",
];

#[derive(Clone)]
pub struct ProgramSolver {
    pub program: Program,
    /// The folder that a submission has to itself.
    own_folder: Option<PathBuf>,
    launcher: Launcher,
    reader: AnswerReader,
    /// The file of the unit that the solver is for. See [`ProgramSolver::given`].
    input: Option<InputFile>,
}

impl ProgramSolver {
    pub fn new(program: &Program, plan: &Plan) -> Result<Self> {
        Ok(Self {
            own_folder: program.own_files(plan).filter(|path| path.is_dir()),
            launcher: Launcher::new(program, plan)?,
            reader: AnswerReader::new(&program.call)
                .map_err(|error| Error::usage(error.to_string()))?,
            input: None,
            program: program.clone(),
        })
    }

    /// The solver for a unit that was read from `file`.
    pub fn given(&self, file: Option<&InputFile>) -> Self {
        let mut solver = self.clone();
        solver.input = file.cloned();
        solver.reader.maze_file = file.map(|file| file.path.clone());
        solver
    }

    /// The program with one of `--param`'s values filled in, if it uses that parameter.
    pub fn variant(&self, name: &str, value: &str) -> Option<Self> {
        let mut varied = self.clone();
        varied.program = self.program.with_parameter(name, value)?;
        varied.launcher = self.launcher.for_variant(&varied.program);
        Some(varied)
    }

    /// A hash that changes when the executable does, or the script that it is given, or its source.
    pub fn hash(&self) -> String {
        if self.program.source.is_some() {
            return hash_of_file(&self.program.file());
        }
        let mut hash = self
            .launcher
            .executable()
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

    /// A hash of all the files in a submission's own folder that are not hidden, if it has such a folder.
    pub fn hash_of_folder(&self) -> Option<String> {
        let entries = WalkDir::new(self.own_folder.as_ref()?)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter();
        let visible =
            entries.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let files = visible
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let hashes: String = files.map(|file| hash_of_file(file.path())).collect();
        Some(format!("{:016x}", xxh3_64(hashes.as_bytes())))
    }

    fn uses(&self, placeholder: Placeholder, problem: &Problem) -> bool {
        self.program.uses(placeholder)
            || self
                .program
                .input(problem.rules.question, problem.rules.moves)
                .is_some_and(|template| template.uses(placeholder))
            || self
                .program
                .call
                .output
                .as_ref()
                .is_some_and(|form| form.uses(placeholder))
    }
}

fn hash_of_file(path: &Path) -> String {
    format!("{:016x}", xxh3_64(&fs::read(path).unwrap_or_default()))
}

impl Solver for ProgramSolver {
    fn info(&self) -> Info {
        Info {
            origin: Origin::Program,
            parallel: self.program.uses(Placeholder::Threads),
            ..Info::new(&self.program.name)
        }
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        let call = &self.program.call;
        let kind = call.answer_kind(problem.rules.moves);
        if let Some(form) = &call.output {
            form.check_fit(problem.rules.question)
                .map_err(|misfit| Unsupported(misfit.into()))?;
        }
        if kind != AnswerKind::Number {
            GridOnly::PrintedWalk.check(&problem.grid)?;
        }
        if kind == AnswerKind::Marks {
            Unsupported::unless(
                problem.rules.question == Question::Route && problem.terrain().is_none(),
                "it prints marks, which answer only route, and without costs",
            )?;
        }
        if kind == AnswerKind::Letters {
            let has_squares = problem
                .queries
                .iter()
                .all(|query| query.start() != Start::Any);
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
            PlaceholderValues::tell_costs(problem, self.input.as_ref(), uses),
            "it is not given the costs: use {costs}, or {contents} in its input",
        )?;
        PlaceholderValues::check(problem, self.input.as_ref(), uses)
    }

    fn supports_costs(&self) -> bool {
        true
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let launch = self.launcher.launch(
            &self.program,
            problem,
            self.input.as_ref(),
            &self.reader,
            budget,
        )?;
        Ok(match self.program.call.mode {
            CallMode::EachQuery => Box::new(EachQuery(launch)),
            CallMode::Piped => Box::new(Piped::start(launch, budget)?),
            CallMode::Batch => Box::new(Batch::new(launch)),
        })
    }
}

/// A program that is started once a query, and timed as a whole process.
struct EachQuery<'p>(Launch<'p>);

impl Prepared for EachQuery<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let launch = &self.0;
        let input = launch.input_for(query).map_or(Input::Nothing, Input::Text);
        let reply = launch.call(Some(query), input, budget).run(budget)?;
        let measurement = measurement_of(&reply);
        launch.verdict(&reply, budget)?;
        let mut answer = launch.reader.answer(&reply.stdout, launch.problem, query)?;
        answer.clock = Clock::Process;
        Ok(answer.measured(measurement))
    }
}
