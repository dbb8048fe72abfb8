//! Outside programs as solvers. Each call goes through a supervisor, which is this binary started afresh.

mod printed;
mod supervisor;

use std::{
    env, fs,
    io::{self, Read, Write},
    os::unix::{fs::PermissionsExt, process::CommandExt},
    path::{self, Path, PathBuf},
    process::{Command, Stdio},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

pub use self::supervisor::supervise;
use self::{
    printed::Reader,
    supervisor::{Call, Ending, Report},
};
use crate::{
    grid::Square,
    plan::{Program, Slot, Template, Timeout, usage_error},
    solve::{
        Answer, Budget, Info, Origin, Prepared, Problem, Query, Solver, Start, Stop, Unsupported,
    },
};

/// The hidden first argument that makes this binary a supervisor.
pub const SUPERVISE: &str = "--supervise-one-program";
/// Set to 0 for the supervisor's allocator, whose huge pages would count towards the program's peak memory.
const HUGE_PAGES: &str = "MIMALLOC_ALLOW_THP";
const SCRIPTS: [&str; 10] = [
    "py", "sh", "js", "rb", "pl", "jar", "java", "lua", "R", "jl",
];

pub struct Outside {
    pub program: Program,
    pub timeout: Timeout,
    executable: PathBuf,
    reader: Reader,
}

impl Outside {
    pub fn new(program: &Program, timeout: Timeout) -> Result<Self> {
        let Program {
            name,
            executable,
            folder,
            ..
        } = program;
        let places: Vec<PathBuf> = match executable.contains('/') {
            true => vec![folder.join(executable)],
            false => env::split_paths(&env::var_os("PATH").unwrap_or_default())
                .map(|path| path.join(executable))
                .collect(),
        };
        let is_executable = |path: &PathBuf| {
            fs::metadata(path)
                .is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
        };
        let Some(found) = places.into_iter().find(is_executable) else {
            usage_error!(
                "cannot run the program {name}: {executable} is missing or not executable (write ./NAME for a file in this folder)"
            );
        };
        let reader = Reader::new(program.call.pattern.as_deref())?;
        Ok(Self {
            program: program.clone(),
            timeout,
            executable: path::absolute(found)?,
            reader,
        })
    }

    /// Changes when the executable does, or the script that it is given.
    pub fn hash(&self) -> String {
        let arguments = self
            .program
            .arguments
            .iter()
            .map(|argument| self.program.folder.join(&argument.0));
        let scripts = arguments.filter(|path| {
            path.extension()
                .is_some_and(|found| SCRIPTS.iter().any(|script| found == *script))
        });
        let files = [self.executable.clone()].into_iter().chain(scripts);
        files
            .map(|path| format!("{:016x}", xxh3_64(&fs::read(path).unwrap_or_default())))
            .collect()
    }

    fn uses_any(&self, slots: [Slot; 4]) -> bool {
        slots.into_iter().any(|slot| self.program.uses(slot))
    }
}

impl Solver for Outside {
    fn info(&self) -> Info {
        Info {
            origin: Origin::Program,
            parallel: self.program.uses(Slot::Threads),
            ..Info::new(&self.program.name)
        }
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        let has_file = problem.file.is_some() || !self.program.uses(Slot::File);
        Unsupported::unless(
            has_file,
            "its command has {file}, and this instance is no file",
        )?;
        let has_start = problem
            .queries
            .iter()
            .all(|query| query.start != Start::Any)
            || !self.uses_any([Slot::Row, Slot::Col, Slot::Row0, Slot::Col0]);
        Unsupported::unless(
            has_start,
            "its command has the start's square, and the start is `any`",
        )?;
        let has_goal = problem
            .queries
            .iter()
            .all(|&query| problem.goal(query).len() == 1)
            || !self.uses_any([Slot::GoalRow, Slot::GoalCol, Slot::GoalRow0, Slot::GoalCol0]);
        Unsupported::unless(
            has_goal,
            "its command has the goal's square, and the goal is not one square",
        )
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        _: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        Ok(Box::new(Caller {
            outside: self,
            problem,
            last_time: Duration::ZERO,
        }))
    }
}

struct Caller<'p> {
    outside: &'p Outside,
    problem: &'p Problem,
    last_time: Duration,
}

impl Caller<'_> {
    fn value(&self, slot: Slot, query: Query) -> String {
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
            // An absolute path holds in the program's own folder, and never looks like a flag.
            Slot::File => {
                return self
                    .problem
                    .file
                    .iter()
                    .flat_map(path::absolute)
                    .map(|path| path.display().to_string())
                    .collect();
            }
        };
        number.to_string()
    }
}

impl Prepared for Caller<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let Outside {
            program,
            executable,
            timeout,
            reader,
        } = self.outside;
        let fill = |template: &Template| template.fill(|slot| self.value(slot, query));
        let call = Call {
            executable: executable.clone(),
            arguments: program.arguments.iter().map(fill).collect(),
            folder: Path::new(".").join(&program.folder),
            stdin: program.call.stdin.as_ref().map(|keys| {
                fill(&Template(
                    keys.0
                        .replace("\\n", "\n")
                        .trim_end_matches('\n')
                        .to_string()
                        + "\n",
                ))
            }),
            timeout: timeout.duration(),
            memory: budget.free_bytes(),
        };
        let report = supervised(&call, budget)
            .map_err(|error| Stop::Failed(format!("cannot supervise it: {error}")))??;
        budget.charge_outside(report.cpu, report.peak_bytes);
        self.last_time = report.time;
        match report.ending {
            Ending::Success => reader
                .answer(&report.stdout, self.problem.question)
                .map_err(Stop::Failed),
            Ending::Timeout => Err(Stop::Timeout),
            Ending::Memory => Err(Stop::Memory { needs: None }),
            Ending::Failure(cause) => Err(Stop::Failed(cause)),
            Ending::Terminated(cause) => {
                // A scheduler signals every process of a job, and the program may have heard it before we did.
                thread::sleep(Duration::from_millis(200));
                budget.check().and(Err(Stop::Failed(cause)))
            }
        }
    }

    fn own_time(&self) -> Option<Duration> {
        Some(self.last_time)
    }
}

/// Runs a supervisor. Closing its input, which even `kill -9` does for us, makes it end the program.
fn supervised(call: &Call, budget: &Budget) -> io::Result<Result<Report, Stop>> {
    // This path still leads to the binary after a rebuild has replaced it.
    let binary = if cfg!(target_os = "linux") {
        "/proc/self/exe".into()
    } else {
        env::current_exe()?
    };
    let mut supervisor = Command::new(binary)
        .arg(SUPERVISE)
        .env(HUGE_PAGES, "0")
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let (mut lifeline, mut reply) = Option::zip(supervisor.stdin.take(), supervisor.stdout.take())
        .ok_or(io::ErrorKind::BrokenPipe)?;
    lifeline.write_all(format!("{}\n", serde_json::to_string(call)?).as_bytes())?;
    let (sender, replies) = mpsc::channel();
    thread::spawn(move || {
        let mut json = Vec::new();
        sender.send(reply.read_to_end(&mut json).map(|_| json))
    });
    let json = loop {
        match (
            replies.recv_timeout(Duration::from_millis(25)),
            budget.check(),
        ) {
            (Ok(json), _) => break Ok(json),
            (Err(_), Err(stop)) => break Err(stop),
            (Err(RecvTimeoutError::Timeout), Ok(())) => {}
            (Err(RecvTimeoutError::Disconnected), Ok(())) => {
                break Ok(Err(io::ErrorKind::BrokenPipe.into()));
            }
        }
    };
    drop(lifeline);
    supervisor.wait()?;
    match json {
        Ok(json) => Ok(Ok(serde_json::from_slice(&json?)?)),
        Err(stop) => Ok(Err(stop)),
    }
}
