//! A small process that runs one program, times it, and ends all that it started.
//!
//! The supervisor exists for two reasons. The peak memory that the system reports for a child is at least what its
//! parent held when it forked, so the parent must be small. And the supervisor outlives a sweep that is killed, for just
//! long enough to clean up.
//!
//! The main thread only waits for the program, so that the clock stops at once. Any other thread that has a reason to
//! end the program sends that to the [`Watchdog`], and the first reason counts.
//!
//! The supervisor's standard error is its two-way channel to the sweep: see [`call`](super::call).

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use gridsweep_base::sys::{
    Overhead, Termination, Usage, files, permissions, pipes,
    process::{self, ProcessGroup},
    signals::{self, Listener},
};

use super::{
    call::{Call, Ending, HUGE_PAGES, Input, OutputLimit, Reply, STARTING, SupervisorTask},
    sandbox::{Sandbox, with_advice},
    temporary,
};

const MEMORY_POLL: Duration = Duration::from_millis(60);
/// At most this many bytes of a line are quoted.
pub const QUOTED_BYTES: usize = 120;

/// Reads a `SupervisorTask` from the sweep, and does it. For a `Call`, it writes the `Reply` back.
pub fn supervise() -> io::Result<()> {
    let from_sweep = pipes::input_from_parent()?;
    let mut line = String::new();
    BufReader::new(&from_sweep).read_line(&mut line)?;
    let SupervisorTask::Run(mut call) = serde_json::from_str(&line)? else {
        return temporary::own_folder(from_sweep);
    };
    drop(line);
    let sandbox = call.sandbox.take();
    let reply = run(*call, sandbox.as_ref(), from_sweep).unwrap_or_else(|error| Reply {
        ending: Ending::Failure(format!("it could not be started: {error}")),
        ..Reply::default()
    });
    if let Some(sandbox) = sandbox {
        _ = sandbox.clean_up();
    }
    // If the program never started, the sweep may still be waiting for `STARTING`. Sending it twice does no harm: it
    // is a space, which JSON ignores.
    io::stderr().write_all(&[STARTING])?;
    io::stderr().write_all((serde_json::to_string(&reply)? + "\n").as_bytes())?;
    io::stderr().write_all(reply.stdout.as_bytes())
}

fn run(call: Call, sandbox: Option<&Sandbox>, from_sweep: File) -> io::Result<Reply> {
    process::adopt_orphans()?;
    // Python ignores this signal, and the program would inherit that. It does not inherit a handler.
    signals::fail_writes_past_file_size_limit()?;
    let listener = Listener::new()?;
    let Started {
        mut child,
        began,
        overhead,
    } = start(&call, sandbox, &from_sweep)?;
    let group = ProcessGroup::led_by(&child)?;

    let (to_watchdog, reasons) = mpsc::channel();
    let stdout = child
        .stdout
        .take()
        .map(|pipe| collect(pipe, call.output_limit, to_watchdog.clone()));
    let stderr = collect(
        child.stderr.take().expect("it is a pipe"),
        OutputLimit::ENDS_ONLY,
        to_watchdog.clone(),
    );
    forward_requests_to_end(listener, from_sweep, &to_watchdog);
    let watchdog = Watchdog {
        group: group.clone(),
        deadline: call.timeout.and_then(|timeout| began.checked_add(timeout)),
        memory: call.memory,
        reasons,
        polled_peak: 0,
    };
    let watchdog = thread::spawn(move || watchdog.run());

    let usage = process::wait_for(&mut child, &group)?;
    let time = began.elapsed();
    // Here `Success` only says that the program has ended. Its exit status is read below.
    _ = to_watchdog.send(Ending::Success);
    let (ending, polled_peak) = watchdog.join().unwrap_or_default();
    // Polling sums all processes but misses a short peak. The kernel's figure has every peak, but of one process.
    let peak_bytes = polled_peak.max(usage.peak_bytes);
    // The pipes close only when no descendant holds them.
    process::end_descendants();
    let stdout = stdout
        .and_then(|reader| reader.join().ok())
        .unwrap_or_default();
    let stderr = stderr.join().unwrap_or_default().text;
    let ending = match ending {
        Ending::Success | Ending::Terminated(_) if peak_bytes > call.memory => Ending::Memory,
        // The program may have ended before its last output was counted.
        Ending::Success if stdout.is_cut_off => Ending::Failure(call.output_limit.exceeded()),
        Ending::Success => match ending_of(&usage, &stderr) {
            Ending::Failure(cause) if sandbox.is_some() => {
                Ending::Failure(with_advice(cause, &stderr))
            }
            ending => ending,
        },
        forced => forced,
    };
    Ok(Reply {
        ending,
        time,
        cpu: usage.cpu.saturating_sub(overhead.cpu),
        peak_bytes,
        stdout: stdout.text,
        stderr,
    })
}

struct Started {
    child: Child,
    /// The moment from which the program is timed, moved later by the time that confining it took.
    began: Instant,
    overhead: Overhead,
}

fn start(call: &Call, sandbox: Option<&Sandbox>, to_sweep: &File) -> io::Result<Started> {
    let mut command = command_for(call)?;
    let mut confinement = None;
    if let Some(sandbox) = sandbox {
        sandbox
            .create()
            .map_err(|error| io::Error::other(format!("cannot copy its files: {error}")))?;
        sandbox.set_environment(&mut command);
        confinement = sandbox.confinement()?;
    }
    let Some(confinement) = confinement else {
        io::stderr().write_all(&[STARTING])?;
        let began = Instant::now();
        let child = process::spawn_in_group(&mut command)?;
        return Ok(Started {
            child,
            began,
            overhead: Overhead::default(),
        });
    };
    let began = Instant::now();
    match confinement.spawn(command, to_sweep.try_clone()?, STARTING) {
        Ok((child, overhead)) => Ok(Started {
            child,
            began: began + overhead.time,
            overhead,
        }),
        // The file is executable, so what the confinement denied must be its interpreter.
        Err(error)
            if error.kind() == io::ErrorKind::PermissionDenied
                && permissions::is_executable(&call.executable) =>
        {
            let cause = error.to_string();
            Err(io::Error::other(with_advice(cause.clone(), &cause)))
        }
        Err(error) => Err(error),
    }
}

fn command_for(call: &Call) -> io::Result<Command> {
    let (stdin, stdout) = match &call.input {
        Input::Nothing => (Stdio::null(), Stdio::piped()),
        // Online judges give a file, and programs written for them ask for its size.
        Input::Text(text) => (files::unnamed(text.as_bytes())?.into(), Stdio::piped()),
        Input::Piped => (Stdio::inherit(), Stdio::inherit()),
    };
    let mut command = Command::new(&call.executable);
    command
        .args(&call.arguments)
        .current_dir(&call.folder)
        .env_remove(HUGE_PAGES)
        .stdin(stdin)
        .stdout(stdout)
        .stderr(Stdio::piped());
    Ok(command)
}

/// A signal asks us to end, and so does the sweep by closing its channel.
fn forward_requests_to_end(
    mut listener: Listener,
    mut from_sweep: File,
    to_watchdog: &Sender<Ending>,
) {
    let told_to_end = || Ending::Terminated("it was told to end".into());
    let on_signal = to_watchdog.clone();
    thread::spawn(move || {
        listener.wait();
        on_signal.send(told_to_end())
    });
    let on_hangup = to_watchdog.clone();
    thread::spawn(move || {
        _ = io::copy(&mut from_sweep, &mut io::sink());
        on_hangup.send(told_to_end())
    });
}

/// Kills the program when its time or memory runs out, or when another thread sends a reason to.
struct Watchdog {
    group: ProcessGroup,
    deadline: Option<Instant>,
    memory: u64,
    reasons: Receiver<Ending>,
    polled_peak: u64,
}

impl Watchdog {
    /// Returns the reason to end the program, and the most memory that it was seen to use.
    fn run(mut self) -> (Ending, u64) {
        let ending = self.wait_for_reason();
        self.group.kill();
        if !matches!(ending, Ending::Success) {
            // The program itself may have left its group, and the main thread is still waiting for it.
            process::kill_descendants();
        }
        (ending, self.polled_peak)
    }

    fn wait_for_reason(&mut self) -> Ending {
        loop {
            let time_left = match self.deadline {
                Some(deadline) => deadline.saturating_duration_since(Instant::now()),
                None => Duration::MAX,
            };
            match self.reasons.recv_timeout(time_left.min(MEMORY_POLL)) {
                Err(RecvTimeoutError::Timeout) => {}
                reason => return reason.unwrap_or_default(),
            }
            if time_left <= MEMORY_POLL {
                return Ending::Timeout;
            }
            self.polled_peak = self.polled_peak.max(process::memory_of_descendants());
            if self.polled_peak > self.memory {
                return Ending::Memory;
            }
        }
    }
}

#[derive(Default)]
struct Collected {
    text: String,
    /// Whether the output passed its limit.
    is_cut_off: bool,
}

/// Reads a pipe to its end on a new thread. Output of over three times `limit.kept_bytes` loses its middle.
fn collect(
    mut pipe: impl Read + Send + 'static,
    limit: OutputLimit,
    to_watchdog: Sender<Ending>,
) -> JoinHandle<Collected> {
    thread::spawn(move || {
        let kept_bytes = limit.kept_bytes;
        let mut kept = Vec::new();
        let mut chunk = vec![0; 64 << 10];
        let mut total = 0;
        while let Ok(length @ 1..) = pipe.read(&mut chunk) {
            kept.extend(&chunk[..length]);
            if kept.len() > 3 * kept_bytes {
                kept.splice(kept_bytes..kept.len() - kept_bytes, *b" ...\n... ");
            }
            total += length;
            if total > limit.bytes {
                _ = to_watchdog.send(Ending::Failure(limit.exceeded()));
                // The pipe is drained, so that the program is not ended by SIGPIPE first.
                _ = io::copy(&mut pipe, &mut io::sink());
                break;
            }
        }
        Collected {
            text: String::from_utf8_lossy(&kept).into(),
            is_cut_off: total > limit.bytes,
        }
    })
}

/// The ending of a program that was not stopped by the supervisor.
fn ending_of(usage: &Usage, stderr: &str) -> Ending {
    let said = last_line(stderr).map_or(String::new(), |line| format!(": {line:?}"));
    match &usage.termination {
        Termination::Exited(0) => Ending::Success,
        Termination::Exited(code) => Ending::Failure(format!("it exited with status {code}{said}")),
        Termination::Ended(signal) => Ending::Terminated(format!("it was ended by {signal}")),
        Termination::Crashed(cause) => Ending::Failure(format!("it crashed with {cause}{said}")),
    }
}

/// The end of the last line that is not blank.
pub fn last_line(output: &str) -> Option<&str> {
    let mut lines = output.lines().map(str::trim);
    let line = lines.rfind(|line| !line.is_empty())?;
    let start = line.ceil_char_boundary(line.len().saturating_sub(QUOTED_BYTES));
    Some(&line[start..])
}
