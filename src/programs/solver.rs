//! A program as a [`Solver`]: it is called once for each query.

use std::{
    env, fs,
    path::{self, Path, PathBuf},
    thread,
    time::Duration,
};

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    call::{Call, Ending},
    printed::AnswerReader,
    script,
};
use crate::{
    grid::Square,
    plan::{Program, Slot, Template, Timeout, usage_error},
    solve::{
        Answer, Budget, Info, Measurement, Origin, Prepared, Problem, Query, Solver, Start, Stop,
        Unsupported,
    },
};

const SCRIPT_EXTENSIONS: [&str; 10] = [
    "py", "sh", "js", "rb", "pl", "jar", "java", "lua", "R", "jl",
];
/// How long our own signal may lag behind the program's.
const SIGNAL_LAG: Duration = Duration::from_millis(200);

pub struct ProgramSolver {
    pub program: Program,
    /// The limit on each call.
    pub timeout: Timeout,
    executable: PathBuf,
    reader: AnswerReader,
}

impl ProgramSolver {
    pub fn new(program: &Program, timeout: Timeout) -> Result<Self> {
        let folder = path::absolute(Path::new(".").join(&program.folder))?;
        let Ok(executable) = which::which_in(&program.executable, env::var_os("PATH"), folder)
        else {
            usage_error!(
                "cannot run the program {}: {} is missing or not executable (write ./NAME for a file in this folder)",
                program.name,
                program.executable
            );
        };
        Ok(Self {
            program: program.clone(),
            timeout,
            executable,
            reader: AnswerReader::new(program.call.pattern.as_deref())?,
        })
    }

    /// Changes when the executable does, or the script that it is given.
    pub fn hash(&self) -> String {
        let mut hash = hash_of_file(&self.executable);
        for argument in &self.program.arguments {
            let path = self.program.folder.join(&argument.0);
            let extension = path.extension().unwrap_or_default();
            if SCRIPT_EXTENSIONS.iter().any(|script| extension == *script) {
                hash += &hash_of_file(&path);
            }
        }
        hash
    }

    fn uses_any(&self, slots: [Slot; 4]) -> bool {
        slots.into_iter().any(|slot| self.program.uses(slot))
    }
}

fn hash_of_file(path: &Path) -> String {
    format!("{:016x}", xxh3_64(&fs::read(path).unwrap_or_default()))
}

impl Solver for ProgramSolver {
    fn info(&self) -> Info {
        Info {
            origin: Origin::Program,
            parallel: self.program.uses(Slot::Threads),
            ..Info::new(&self.program.name)
        }
    }

    /// It fits where each of its placeholders has a value.
    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        let queries = &problem.queries;
        if self.program.uses(Slot::File) {
            let reason = "its command has {file}, and this instance is no file";
            Unsupported::unless(problem.file.is_some(), reason)?;
        }
        if self.uses_any([Slot::Row, Slot::Col, Slot::Row0, Slot::Col0]) {
            let has_squares = queries.iter().all(|query| query.start != Start::Any);
            let reason = "its command has the start's square, and the start is `any`";
            Unsupported::unless(has_squares, reason)?;
        }
        if self.uses_any([Slot::GoalRow, Slot::GoalCol, Slot::GoalRow0, Slot::GoalCol0]) {
            let has_squares = queries.iter().all(|&query| problem.goal(query).len() == 1);
            let reason = "its command has the goal's square, and the goal is not one square";
            Unsupported::unless(has_squares, reason)?;
        }
        Ok(())
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        _: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        Ok(Box::new(Caller {
            solver: self,
            problem,
        }))
    }
}

struct Caller<'p> {
    solver: &'p ProgramSolver,
    problem: &'p Problem,
}

impl Caller<'_> {
    fn call_for(&self, query: Query, budget: &Budget) -> Call {
        let program = &self.solver.program;
        let fill = |template: &Template| template.fill(|slot| self.value(slot, query));
        let stdin = program.call.stdin.as_ref().map(Template::as_typed_lines);
        Call {
            executable: self.solver.executable.clone(),
            arguments: program.arguments.iter().map(fill).collect(),
            folder: Path::new(".").join(&program.folder),
            stdin: stdin.as_ref().map(fill),
            timeout: self.solver.timeout.duration(),
            memory: budget.free_bytes(),
        }
    }

    fn value(&self, slot: Slot, query: Query) -> String {
        // `supports` has made sure that these stand-ins are never printed.
        let start = query.start.square().unwrap_or(Square::new(1, 1));
        let goal = self.problem.goal(query).first().copied().unwrap_or(start);
        let number = match slot {
            Slot::Rows => self.problem.grid.rows(),
            Slot::Cols => self.problem.grid.cols(),
            Slot::Row => start.row,
            Slot::Col => start.col,
            Slot::Row0 => start.row - 1,
            Slot::Col0 => start.col - 1,
            Slot::GoalRow => goal.row,
            Slot::GoalCol => goal.col,
            Slot::GoalRow0 => goal.row - 1,
            Slot::GoalCol0 => goal.col - 1,
            Slot::Threads => rayon::current_num_threads() as u32,
            Slot::File => return self.absolute_file().unwrap_or_default(),
        };
        number.to_string()
    }

    /// An absolute path holds in the program's own folder, and never looks like a flag.
    fn absolute_file(&self) -> Option<String> {
        let path = path::absolute(self.problem.file.as_ref()?).ok()?;
        Some(path.display().to_string())
    }
}

impl Prepared for Caller<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let reply = self.call_for(query, budget).run(budget)?;
        match reply.ending {
            Ending::Success => {}
            Ending::Timeout => return Err(Stop::Timeout),
            Ending::Memory => return Err(Stop::Memory { needs: None }),
            Ending::Failure(mut cause) => {
                if let Some(fault) = script::fault_in_first_line(&self.solver.executable) {
                    cause = format!("{fault} ({cause})");
                }
                return Err(Stop::Failed(cause));
            }
            Ending::Terminated(cause) => {
                // A scheduler signals every process of a job, and the program may have heard it before we did.
                thread::sleep(SIGNAL_LAG);
                budget.check()?;
                return Err(Stop::Failed(cause));
            }
        }
        let reader = &self.solver.reader;
        let answer = reader.answer(
            &reply.stdout,
            self.problem.question,
            self.problem.grid.open_count(),
        );
        Ok(answer.map_err(Stop::Failed)?.measured(Measurement {
            time: reply.time,
            prepare: Duration::ZERO,
            cpu: Some(reply.cpu),
            peak_bytes: Some(reply.peak_bytes),
        }))
    }
}
