//! One call of a program: what the sweep sends to a supervisor, and what comes back.

use std::{
    io::{self, Read, Write},
    path::PathBuf,
    process::Stdio,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use serde::{Deserialize, Serialize};

use crate::{
    solve::{Budget, Stop},
    sys::process,
};

/// The hidden first argument that makes this binary a supervisor.
pub const SUPERVISE: &str = "--supervise-one-program";
/// Set to 0 for the supervisor's allocator, whose huge pages would count towards the program's peak memory.
pub const HUGE_PAGES: &str = "MIMALLOC_ALLOW_THP";
const BUDGET_POLL: Duration = Duration::from_millis(25);

#[derive(Serialize, Deserialize)]
pub struct Call {
    pub executable: PathBuf,
    pub arguments: Vec<String>,
    pub folder: PathBuf,
    pub stdin: Option<String>,
    pub timeout: Option<Duration>,
    pub memory: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Reply {
    pub ending: Ending,
    pub time: Duration,
    pub cpu: Duration,
    pub peak_bytes: u64,
    pub stdout: String,
}

#[derive(Default, Serialize, Deserialize)]
pub enum Ending {
    #[default]
    Success,
    Timeout,
    Memory,
    Failure(String),
    /// By a signal from outside.
    Terminated(String),
}

impl Call {
    /// Runs it under a supervisor, for as long as the budget lasts.
    pub fn run(&self, budget: &Budget) -> Result<Reply, Stop> {
        let mut command = process::own_binary().map_err(cannot_supervise)?;
        command.arg(SUPERVISE).env(HUGE_PAGES, "0");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut supervisor = command.spawn().map_err(cannot_supervise)?;
        let mut lifeline = supervisor.stdin.take().expect("its input is a pipe");
        let replies = supervisor.stdout.take().expect("its output is a pipe");

        let reply = match self.send(&mut lifeline) {
            Ok(()) => receive(replies, budget),
            Err(error) => Err(cannot_supervise(error)),
        };
        // Closing its input, which even `kill -9` does for us, makes it end the program.
        drop(lifeline);
        supervisor.wait().map_err(cannot_supervise)?;
        reply
    }

    fn send(&self, lifeline: &mut impl Write) -> io::Result<()> {
        let line = serde_json::to_string(self)? + "\n";
        lifeline.write_all(line.as_bytes())
    }
}

/// Reads on another thread, so that this one can watch the budget.
fn receive(mut pipe: impl Read + Send + 'static, budget: &Budget) -> Result<Reply, Stop> {
    let (sender, replies) = mpsc::channel();
    thread::spawn(move || sender.send(read_reply(&mut pipe)));
    loop {
        match replies.recv_timeout(BUDGET_POLL) {
            Ok(reply) => return reply.map_err(cannot_supervise),
            Err(RecvTimeoutError::Timeout) => budget.check()?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(cannot_supervise(io::ErrorKind::BrokenPipe.into()));
            }
        }
    }
}

fn read_reply(pipe: &mut impl Read) -> io::Result<Reply> {
    let mut json = Vec::new();
    pipe.read_to_end(&mut json)?;
    Ok(serde_json::from_slice(&json)?)
}

fn cannot_supervise(error: io::Error) -> Stop {
    Stop::Failed(format!("cannot supervise it: {error}"))
}
