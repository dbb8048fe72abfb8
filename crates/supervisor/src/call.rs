//! One call of a program: what the sweep sends to a supervisor, and what comes back.
//!
//! The two talk over a channel in place of the supervisor's standard error, which leaves its input and output free for
//! a piped program. Closing the channel, which even `kill -9` does for us, makes the supervisor end the program.

use std::{
    env,
    ffi::OsString,
    io::{self, BufRead, BufReader, Read},
    path::{self, Path, PathBuf},
    process::{Child, Stdio},
    sync::OnceLock,
    time::{Duration, Instant},
};

use bytesize::ByteSize;
use gridsweep_base::{
    Budget, Stop,
    sys::{
        pipes::{Channel, Duplex},
        process,
    },
};
use serde::{Deserialize, Serialize};

use super::sandbox::Sandbox;

/// The hidden first argument that makes this binary a supervisor.
pub const SUPERVISE: &str = "--supervise-one-program";
/// This variable is set to 0 for the supervisor, whose huge pages would count towards the program's peak memory.
pub const HUGE_PAGES: &str = "MIMALLOC_ALLOW_THP";
/// The supervisor sends this byte just before it starts the program.
pub const STARTING: u8 = b' ';
/// The words of a command that comes to [`supervise`](super::supervise) when it is given [`SUPERVISE`].
static SUPERVISOR: OnceLock<Vec<OsString>> = OnceLock::new();

const BUDGET_POLL: Duration = Duration::from_millis(25);

/// Reading a route takes up to this many bytes for each that was printed.
const BYTES_PER_PRINTED_BYTE: u64 = 12;
const MIN_BYTES: usize = 1 << 20;
/// More is taken to be endless, however much memory there is.
const MAX_BYTES: usize = 256 << 20;
const MAX_LINE_BYTES: usize = 64 << 20;
const WHOLE_KEPT_BYTES: usize = 32 << 20;

/// What a supervisor is started for.
#[derive(Serialize, Deserialize)]
pub enum SupervisorTask {
    Run(Box<Call>),
    /// To make a [temporary folder](super::temporary), and to remove it when the channel closes.
    OwnFolder,
}

#[derive(Serialize, Deserialize)]
pub struct Call {
    pub executable: PathBuf,
    pub arguments: Vec<String>,
    pub folder: PathBuf,
    /// Only a submission has one.
    pub sandbox: Option<Sandbox>,
    pub input: Input,
    pub timeout: Option<Duration>,
    pub memory: u64,
    pub output_limit: OutputLimit,
}

#[derive(Serialize, Deserialize)]
pub enum Input {
    Nothing,
    Text(String),
    /// The program's input and output are the sweep's own pipes.
    Piped,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Reply {
    pub ending: Ending,
    pub time: Duration,
    pub cpu: Duration,
    pub peak_bytes: u64,
    /// The output follows the line of JSON as it is, since escaping could make it six times as long.
    #[serde(skip)]
    pub stdout: String,
    pub stderr: String,
}

#[derive(Default, Serialize, Deserialize)]
pub enum Ending {
    #[default]
    Success,
    Timeout,
    Memory,
    Failure(String),
    /// The program was ended by a signal from outside.
    Terminated(String),
}

/// How much a program may print. Its output is held and read in this process, so the limit follows from `--memory`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct OutputLimit {
    /// The most that the program may print.
    pub bytes: usize,
    /// This many bytes of the output's beginning are kept, and at least as many of its end.
    pub kept_bytes: usize,
    is_set_by_memory: bool,
}

impl OutputLimit {
    /// For output of which only a line or two matter, such as a number or a compiler's error.
    pub const ENDS_ONLY: Self = Self {
        bytes: MAX_BYTES,
        kept_bytes: 256 << 10,
        is_set_by_memory: false,
    };

    /// For a route, a maze or a batch, which must be read whole.
    pub fn whole(budget: &Budget) -> Self {
        Self::within(MAX_BYTES, budget)
    }

    /// For one line of a piped program.
    pub fn line(budget: &Budget) -> Self {
        Self::within(MAX_LINE_BYTES, budget)
    }

    fn within(most: usize, budget: &Budget) -> Self {
        let fitting = budget.free_bytes() / BYTES_PER_PRINTED_BYTE;
        let bytes = fitting.clamp(MIN_BYTES as u64, most as u64) as usize;
        Self {
            bytes,
            kept_bytes: WHOLE_KEPT_BYTES,
            is_set_by_memory: bytes < most,
        }
    }

    /// The cause of failure for a program that passed the limit.
    pub fn exceeded(self) -> String {
        let cause = format!(
            "endless output: it printed over {}",
            ByteSize(self.bytes as u64)
        );
        if self.is_set_by_memory {
            return cause + " (raise --memory if that is its answer)";
        }
        cause
    }
}

/// Sets the command that starts a supervisor. Only the first call in a process counts.
pub fn set_supervisor(command: Vec<OsString>) {
    _ = SUPERVISOR.set(command);
}

pub fn has_supervisor() -> bool {
    SUPERVISOR.get().is_some()
}

/// The executable that a command's first word names, on the PATH or relative to `folder`.
pub fn find_executable(word: &str, folder: &Path) -> Option<PathBuf> {
    let folder = path::absolute(Path::new(".").join(folder)).ok()?;
    which::which_in(word, env::var_os("PATH"), folder).ok()
}

impl Call {
    /// Runs the program to its end, or for as long as the budget lasts.
    pub fn run(self, budget: &Budget) -> Result<Reply, Stop> {
        Supervisor::start(&SupervisorTask::Run(Box::new(self)))
            .map_err(cannot_supervise)?
            .reply(budget)
    }

    pub fn start_piped(self) -> Result<(Supervisor, Duplex), Stop> {
        let mut supervisor =
            Supervisor::start(&SupervisorTask::Run(Box::new(self))).map_err(cannot_supervise)?;
        let input = supervisor.process.stdin.take().expect("it is a pipe");
        let output = supervisor.process.stdout.take().expect("it is a pipe");
        let pipes = Duplex::new(input, output).map_err(cannot_supervise)?;
        Ok((supervisor, pipes))
    }
}

/// A running supervisor. Dropping it ends the program, and waits until all of the program's processes are gone.
pub struct Supervisor {
    process: Child,
    channel: Channel,
}

impl Supervisor {
    pub fn start(task: &SupervisorTask) -> io::Result<Self> {
        let Some([executable, arguments @ ..]) = SUPERVISOR.get().map(Vec::as_slice) else {
            return Err(io::Error::other("no command for a supervisor was named"));
        };
        let stdio = match task {
            SupervisorTask::Run(call) if matches!(call.input, Input::Piped) => Stdio::piped,
            _ => Stdio::null,
        };
        let mut command = process::command_in_own_group(executable);
        command.args(arguments).arg(SUPERVISE).env(HUGE_PAGES, "0");
        command.stdin(stdio()).stdout(stdio());
        let (channel, process) = Channel::to_child(command, BUDGET_POLL)?;
        let mut supervisor = Self { process, channel };
        supervisor
            .channel
            .send((serde_json::to_string(task)? + "\n").as_bytes())?;
        Ok(supervisor)
    }

    /// Waits for a line that the supervisor sends at once.
    pub fn read_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        let read = |channel: &mut Channel| {
            BufReader::new(channel)
                .read_until(b'\n', &mut line)
                .map(drop)
        };
        self.patiently(&Budget::unlimited(), read)
            .map_err(io::Error::other)?;
        Ok(line)
    }

    /// Gives the moment at which the program began, so that the supervisor's own start is not part of its time.
    pub fn wait_for_start(&mut self, budget: &Budget) -> Result<Instant, Stop> {
        self.patiently(budget, |channel| channel.read_exact(&mut [0]))?;
        Ok(Instant::now())
    }

    pub fn end_program(&mut self) {
        self.channel.close_input();
    }

    /// Waits for the program to end.
    pub fn reply(&mut self, budget: &Budget) -> Result<Reply, Stop> {
        let mut bytes = Vec::new();
        self.patiently(budget, |channel| channel.read_to_end(&mut bytes).map(drop))?;
        let json_length =
            memchr::memchr(b'\n', &bytes).map_or(bytes.len(), |line_end| line_end + 1);
        let (json, stdout) = bytes.split_at(json_length);
        let reply = serde_json::from_slice(json).map_err(|error| cannot_supervise(error.into()))?;
        Ok(Reply {
            stdout: String::from_utf8_lossy(stdout).into(),
            ..reply
        })
    }

    /// Tries `read` again each time that it times out, for as long as the budget lasts.
    fn patiently(
        &mut self,
        budget: &Budget,
        mut read: impl FnMut(&mut Channel) -> io::Result<()>,
    ) -> Result<(), Stop> {
        loop {
            match read(&mut self.channel) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => budget.check()?,
                result => return result.map_err(cannot_supervise),
            }
        }
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.channel.close();
        _ = self.process.wait();
    }
}

fn cannot_supervise(error: io::Error) -> Stop {
    Stop::Failed(format!("cannot supervise it: {error}"))
}
