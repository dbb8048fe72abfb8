//! Starting, measuring and ending processes.

use std::{
    env,
    ffi::OsStr,
    fs, io, mem,
    os::unix::process::{CommandExt, ExitStatusExt},
    path::PathBuf,
    process::{self, Child, Command, ExitStatus},
    thread,
    time::Duration,
};

use rustix::{
    process::{Pid, Resource, Signal, WaitOptions, getrlimit, kill_process_group, wait},
    time::{ClockId, clock_gettime},
};
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::signals;
use crate::sys::usage::{Termination, Usage};

/// This limit guards against a cycle of parents, which can appear if a process id is reused between two readings.
const MAX_ANCESTORS: usize = 1000;

/// The processor time of all this process's threads so far.
pub fn own_cpu_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime)
        .try_into()
        .unwrap_or_default()
}

pub fn address_space_limit() -> Option<u64> {
    getrlimit(Resource::As).current
}

/// Splits a command into words as a shell would. `None` if a quote is not closed.
pub fn split_command(command: &str) -> Option<Vec<String>> {
    shlex::split(command)
}

/// A path that starts this binary again.
pub fn own_binary() -> PathBuf {
    if cfg!(target_os = "linux") {
        // This path still leads to the binary after a rebuild has replaced it.
        PathBuf::from("/proc/self/exe")
    } else {
        env::current_exe().unwrap_or_default()
    }
}

/// A command whose process is out of reach of the terminal's Ctrl-C.
pub fn command_in_own_group(executable: &OsStr) -> Command {
    let mut command = Command::new(executable);
    command.process_group(0);
    command
}

/// Makes orphans our children, so that even a process that left its group is found.
pub fn adopt_orphans() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    Ok(())
}

/// A process group, which can be killed from any thread.
#[derive(Clone)]
pub struct ProcessGroup(Pid);

impl ProcessGroup {
    pub fn led_by(child: &Child) -> io::Result<Self> {
        Ok(Self(Pid::from_child(child)))
    }

    pub fn kill(&self) {
        // The call fails only if all processes of the group have ended.
        _ = kill_process_group(self.0, Signal::KILL);
    }
}

/// Starts a child that leads a group of its own, and is killed if we are.
#[allow(unsafe_code)]
pub fn spawn_in_group(command: &mut Command) -> io::Result<Child> {
    command.process_group(0);
    // A hook also makes the standard library fork, so the child shares neither our memory nor our peak.
    // SAFETY: the hook makes two system calls, and neither allocates nor locks.
    #[cfg(target_os = "linux")]
    unsafe {
        command.pre_exec(|| {
            // The child may have the huge pages that we went without.
            _ = rustix::thread::disable_transparent_huge_pages(false);
            rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
            Ok(())
        });
    }
    command.spawn()
}

/// Waits for the leader of a group. The usage is its own, and that of the children that it waited for.
#[allow(unsafe_code)]
pub fn wait_for(child: &mut Child, _: &ProcessGroup) -> io::Result<Usage> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage = unsafe { mem::zeroed::<libc::rusage>() };
    // SAFETY: both pointers are to live locals. No safe wrapper gives one child's usage.
    while unsafe { libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let bytes_per_unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let status = ExitStatus::from_raw(status);
    Ok(Usage {
        termination: match status.code() {
            Some(code) => Termination::Exited(code),
            None => signals::termination_by(status.signal().unwrap_or(0)),
        },
        cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
        peak_bytes: usage.ru_maxrss as u64 * bytes_per_unit,
    })
}

fn duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}

/// The resident memory of all descendants of this process. A page that several of them share counts once.
pub fn memory_of_descendants() -> u64 {
    let mut resident = Vec::new();
    for_each_descendant(|process| resident.push((process.pid().as_u32(), process.memory())));
    if let [(_, bytes)] = resident[..] {
        // A lone process shares with no other, and reading its share of each page would slow it down.
        return bytes;
    }
    let mut total = 0;
    for (pid, bytes) in resident {
        total += match proportional_set_size(pid) {
            Ok(share) => share,
            // The process has ended since it was listed.
            Err(error)
                if cfg!(target_os = "linux") && error.kind() != io::ErrorKind::PermissionDenied =>
            {
                0
            }
            Err(_) => bytes,
        };
    }
    total
}

/// A process's resident memory, with each shared page divided among those that share it. See proc(5).
fn proportional_set_size(pid: u32) -> io::Result<u64> {
    let rollup = fs::read_to_string(format!("/proc/{pid}/smaps_rollup"))?;
    let value = rollup
        .lines()
        .find_map(|line| line.strip_prefix("Pss:")?.trim().strip_suffix("kB"));
    let kibibytes: u64 = value
        .unwrap_or("0")
        .trim()
        .parse()
        .map_err(io::Error::other)?;
    Ok(kibibytes << 10)
}

pub fn kill_descendants() {
    for_each_descendant(|process| _ = process.kill());
}

/// Kills and reaps until no child is left.
pub fn end_descendants() {
    while let Ok(reaped) = wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            kill_descendants();
            thread::sleep(Duration::from_millis(1));
        }
    }
}

fn for_each_descendant(mut visit: impl FnMut(&Process)) {
    let Ok(mut system) = System::new() else {
        return;
    };
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, wanted);
    for process in system.processes().values() {
        if is_descendant(process, &system) {
            visit(process);
        }
    }
}

fn is_descendant(process: &Process, system: &System) -> bool {
    let mut ancestor = process.parent();
    for _ in 0..MAX_ANCESTORS {
        match ancestor {
            Some(pid) if pid.as_u32() == process::id() => return true,
            Some(pid) => ancestor = system.process(pid).and_then(Process::parent),
            None => break,
        }
    }
    false
}
