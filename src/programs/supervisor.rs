//! A small process that runs one program, times it, and ends all that it started.
//!
//! It exists for two reasons. A child's peak memory starts from its parent's, so the parent must be small. And it
//! outlives a sweep that is killed, for just long enough to clean up.

use std::{
    io::{self, Read, Write},
    os::unix::process::{CommandExt, ExitStatusExt},
    path::PathBuf,
    process::{Child, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, wait};
use serde::{Deserialize, Serialize};
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM},
    iterator::Signals,
    low_level::signal_name,
};
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::{HUGE_PAGES, printed::last_line};

/// More than this is taken to be endless.
const MOST_OUTPUT: usize = 256 << 20;
/// So much of the output's beginning is kept, and at least so much of its end.
const KEPT_OUTPUT: usize = 256 << 10;
const MEMORY_POLL: Duration = Duration::from_millis(60);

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
pub struct Report {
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

/// Reads a [`Call`] from standard input, and writes its [`Report`] to standard output.
pub fn supervise() -> io::Result<()> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let failure = |error| Report {
        ending: Ending::Failure(format!("it could not be started: {error}")),
        ..Report::default()
    };
    let report = run(serde_json::from_str(&line)?).unwrap_or_else(failure);
    io::stdout().write_all(&serde_json::to_vec(&report)?)
}

fn run(call: Call) -> io::Result<Report> {
    // Orphans come to us, so that even a process that left the group is found.
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP])?;
    let began = Instant::now();
    let mut child = start(&call)?;
    let group = Pid::from_child(&child);

    // Whoever first has a reason to end the program sends it to the watchdog.
    let (verdict, verdicts) = mpsc::channel();
    let stdout = child
        .stdout
        .take()
        .map(|pipe| collect(pipe, verdict.clone()));
    let stderr = child
        .stderr
        .take()
        .map(|pipe| collect(pipe, verdict.clone()));
    if let (Some(mut pipe), Some(text)) = (child.stdin.take(), call.stdin) {
        thread::spawn(move || pipe.write_all(text.as_bytes()));
    }
    let (on_signal, on_hangup) = (verdict.clone(), verdict.clone());
    let terminated = || Ending::Terminated("it was told to end".into());
    thread::spawn(move || {
        signals
            .forever()
            .next()
            .map(|_| on_signal.send(terminated()))
    });
    thread::spawn(move || {
        (
            io::copy(&mut io::stdin(), &mut io::sink()),
            on_hangup.send(terminated()),
        )
    });
    let watchdog = thread::spawn(move || {
        let ending = watch(
            &verdicts,
            call.timeout.and_then(|timeout| began.checked_add(timeout)),
            call.memory,
        );
        _ = kill_process_group(group, Signal::KILL);
        if !matches!(ending, Ending::Success) {
            kill_descendants();
        }
        ending
    });

    let (status, cpu, peak_bytes) = wait_with_usage(&child)?;
    let time = began.elapsed();
    _ = verdict.send(Ending::Success);
    let ending = watchdog.join().unwrap_or_default();
    end_the_rest();
    let [stdout, stderr] = [stdout, stderr].map(|reader| {
        reader
            .and_then(|reader| reader.join().ok())
            .unwrap_or_default()
    });
    let ending = match ending {
        Ending::Success if peak_bytes > call.memory => Ending::Memory,
        Ending::Success => ending_of(status, &stderr),
        forced => forced,
    };
    Ok(Report {
        ending,
        time,
        cpu,
        peak_bytes,
        stdout,
    })
}

#[allow(unsafe_code)]
fn start(call: &Call) -> io::Result<Child> {
    let mut command = Command::new(&call.executable);
    command
        .args(&call.arguments)
        .current_dir(&call.folder)
        .env_remove(HUGE_PAGES)
        .process_group(0);
    command
        .stdin(if call.stdin.is_some() {
            Stdio::piped()
        } else {
            Stdio::null()
        })
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    // A hook also makes the standard library fork, and not share our memory and with it our peak.
    // SAFETY: the hook makes two system calls, and neither allocates nor locks.
    #[cfg(target_os = "linux")]
    unsafe {
        command.pre_exec(|| {
            // The program may have the huge pages that we went without.
            _ = rustix::thread::disable_transparent_huge_pages(false);
            Ok(rustix::process::set_parent_process_death_signal(Some(
                Signal::KILL,
            ))?)
        });
    }
    command.spawn()
}

/// The exit status, the processor time and the peak resident memory.
#[allow(unsafe_code)]
fn wait_with_usage(child: &Child) -> io::Result<(ExitStatus, Duration, u64)> {
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to live locals. No safe wrapper gives one child's usage.
    while unsafe { libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Ok((
        ExitStatus::from_raw(status),
        duration(usage.ru_utime) + duration(usage.ru_stime),
        usage.ru_maxrss as u64 * unit,
    ))
}

fn watch(verdicts: &Receiver<Ending>, deadline: Option<Instant>, memory: u64) -> Ending {
    loop {
        let left = deadline.map_or(Duration::MAX, |deadline| {
            deadline.saturating_duration_since(Instant::now())
        });
        match verdicts.recv_timeout(left.min(MEMORY_POLL)) {
            Err(RecvTimeoutError::Timeout) if left <= MEMORY_POLL => return Ending::Timeout,
            Err(RecvTimeoutError::Timeout)
                if map_descendants(Process::memory).iter().sum::<u64>() > memory =>
            {
                return Ending::Memory;
            }
            Err(RecvTimeoutError::Timeout) => {}
            verdict => return verdict.unwrap_or_default(),
        }
    }
}

fn collect(
    mut pipe: impl Read + Send + 'static,
    verdict: Sender<Ending>,
) -> thread::JoinHandle<String> {
    thread::spawn(move || {
        let (mut kept, mut chunk, mut total) = (Vec::new(), vec![0; 64 << 10], 0);
        while let Ok(length @ 1..) = pipe.read(&mut chunk) {
            kept.extend(&chunk[..length]);
            if kept.len() > 4 * KEPT_OUTPUT {
                kept.splice(KEPT_OUTPUT..kept.len() - KEPT_OUTPUT, *b" ...\n... ");
            }
            total += length;
            if total > MOST_OUTPUT {
                _ = verdict.send(Ending::Failure(format!(
                    "endless output: it printed over {} MiB",
                    MOST_OUTPUT >> 20
                )));
            }
        }
        String::from_utf8_lossy(&kept).into()
    })
}

fn map_descendants<T>(each: impl Fn(&Process) -> T) -> Vec<T> {
    let Ok(mut system) = System::new() else {
        return Vec::new();
    };
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        false,
        ProcessRefreshKind::nothing().without_tasks().with_memory(),
    );
    let ancestors = |process: &Process| {
        std::iter::successors(process.parent(), |&pid| system.process(pid)?.parent())
    };
    let is_ours = |process: &&Process| {
        ancestors(process)
            .take(1000)
            .any(|pid| pid.as_u32() == std::process::id())
    };
    system
        .processes()
        .values()
        .filter(is_ours)
        .map(each)
        .collect()
}

fn kill_descendants() {
    map_descendants(Process::kill);
}

/// Kills and reaps until no child is left.
fn end_the_rest() {
    while let Ok(reaped) = wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            kill_descendants();
            thread::sleep(Duration::from_millis(1));
        }
    }
}

fn ending_of(status: ExitStatus, stderr: &str) -> Ending {
    let said = last_line(stderr).map_or(String::new(), |line| format!(": {line:?}"));
    let name = |signal| signal_name(signal).map_or(format!("signal {signal}"), String::from);
    match (status.code(), status.signal().unwrap_or(0)) {
        (Some(0), _) => Ending::Success,
        (Some(code), _) => Ending::Failure(format!("it exited with status {code}{said}")),
        (None, signal @ (SIGINT | SIGTERM | SIGHUP)) => {
            Ending::Terminated(format!("it was ended by {}", name(signal)))
        }
        (None, signal) => Ending::Failure(format!("it crashed with {}{said}", name(signal))),
    }
}
