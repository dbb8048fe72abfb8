//! Starting, measuring and ending processes, with job objects.
//!
//! A supervisor joins a job before it starts its program, so no descendant can escape. The program also gets a job of
//! its own inside that one, which adds up its processor time. A job misses the children that a process had before it
//! joined, so the program is suspended until it has.

use std::{
    env,
    ffi::OsStr,
    io,
    os::windows::{
        io::{AsRawHandle, FromRawHandle, OwnedHandle},
        process::CommandExt,
    },
    path::PathBuf,
    process::{self, Child, Command},
    sync::{Arc, OnceLock},
    thread,
    time::Duration,
};

use win32job::{ExtendedLimitInfo, Job, utils::get_process_memory_info};
use windows_sys::Win32::{
    Foundation::{FILETIME, HANDLE, NTSTATUS, STATUS_CONTROL_C_EXIT},
    System::{
        JobObjects::TerminateJobObject,
        Threading::{
            CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetCurrentProcess, GetProcessTimes,
            OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_TERMINATE, PROCESS_VM_READ,
            TerminateProcess,
        },
    },
};

use crate::sys::usage::{Termination, Usage};

const KILLED: u32 = 1;
/// The top bits of the exit code of a process that an exception ended. See NTSTATUS.
const ERROR_SEVERITY: u32 = 0xC;
const NANOSECONDS_PER_TICK: u64 = 100;
/// A process that cannot be killed must not hold the supervisor up for ever.
const MAX_ROUNDS_OF_KILLING: usize = 1000;

/// The job of this process and all its descendants. When this process ends, the job closes and kills them.
static FAMILY: OnceLock<Job> = OnceLock::new();

#[allow(unsafe_code)]
pub fn own_cpu_time() -> Duration {
    let [mut created, mut exited, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the pointers are to live locals. If the call fails, they stay zero.
    unsafe {
        GetProcessTimes(
            GetCurrentProcess(),
            &mut created,
            &mut exited,
            &mut kernel,
            &mut user,
        )
    };
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos((ticks(kernel) + ticks(user)) * NANOSECONDS_PER_TICK)
}

pub fn address_space_limit() -> Option<u64> {
    None
}

/// A backslash is part of a path here, and escapes nothing. So it is hidden as NUL, which no command can hold.
pub fn split_command(command: &str) -> Option<Vec<String>> {
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

pub fn own_binary() -> PathBuf {
    env::current_exe().unwrap_or_default()
}

pub fn command_in_own_group(executable: &OsStr) -> Command {
    let mut command = Command::new(executable);
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
    command
}

pub fn adopt_orphans() -> io::Result<()> {
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    FAMILY.get_or_init(|| job).assign_current_process()?;
    Ok(())
}

#[derive(Clone)]
pub struct ProcessGroup(Arc<Job>);

impl ProcessGroup {
    /// Puts a child of [`spawn_in_group`] in a new job, and lets it run.
    pub fn led_by(child: &Child) -> io::Result<Self> {
        let job = Job::create()?;
        job.assign_process(child.as_raw_handle() as isize)?;
        resume(child)?;
        Ok(Self(Arc::new(job)))
    }

    #[allow(unsafe_code)]
    pub fn kill(&self) {
        // SAFETY: the job's handle is open.
        unsafe { TerminateJobObject(self.0.handle() as _, KILLED) };
    }
}

/// The child does not run until it is given to [`ProcessGroup::led_by`].
pub fn spawn_in_group(command: &mut Command) -> io::Result<Child> {
    command.creation_flags(CREATE_SUSPENDED).spawn()
}

/// `ResumeThread` needs the child's main thread, which stable Rust does not give. Finding it in a list of all the
/// system's threads would add to the program's time, so this makes the undocumented call that psutil makes.
#[allow(unsafe_code)]
fn resume(child: &Child) -> io::Result<()> {
    #[link(name = "ntdll", kind = "raw-dylib")]
    unsafe extern "system" {
        fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
    }
    // SAFETY: the child's handle is open.
    let status = unsafe { NtResumeProcess(child.as_raw_handle()) };
    if status < 0 {
        return Err(io::Error::other(format!(
            "resuming it failed with status {status:#X}"
        )));
    }
    Ok(())
}

pub fn wait_for(child: &mut Child, group: &ProcessGroup) -> io::Result<Usage> {
    let code = child.wait()?.code().unwrap_or_default();
    let termination = if code == STATUS_CONTROL_C_EXIT {
        Termination::Ended("Ctrl-C".into())
    } else if code as u32 >> 28 == ERROR_SEVERITY {
        Termination::Crashed(format!("exception {code:#X}"))
    } else {
        Termination::Exited(code)
    };
    let times = group.0.query_basic_and_io_accounting_info();
    let memory = get_process_memory_info(child.as_raw_handle() as isize);
    Ok(Usage {
        termination,
        cpu: times.map_or(Duration::ZERO, |times| {
            times.total_user_time + times.total_kernel_time
        }),
        peak_bytes: memory.map_or(0, |memory| memory.peak_working_set_size as u64),
    })
}

/// The sum of their working sets, in which a shared page counts once for each process.
pub fn memory_of_descendants() -> u64 {
    let mut total = 0;
    for process in descendants() {
        if let Ok(memory) = get_process_memory_info(process.as_raw_handle() as isize) {
            total += memory.working_set_size as u64;
        }
    }
    total
}

#[allow(unsafe_code)]
pub fn kill_descendants() {
    for process in descendants() {
        // SAFETY: the process's handle is open.
        unsafe { TerminateProcess(process.as_raw_handle(), KILLED) };
    }
}

pub fn end_descendants() {
    for _ in 0..MAX_ROUNDS_OF_KILLING {
        if descendants().is_empty() {
            return;
        }
        kill_descendants();
        thread::sleep(Duration::from_millis(1));
    }
}

fn descendants() -> Vec<OwnedHandle> {
    let ids = FAMILY
        .get()
        .and_then(|job| job.query_process_id_list().ok());
    let ids = ids.into_iter().flatten().map(|id| id as u32);
    ids.filter(|&id| id != process::id())
        .filter_map(open)
        .collect()
}

#[allow(unsafe_code)]
fn open(id: u32) -> Option<OwnedHandle> {
    let access = PROCESS_TERMINATE | PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ;
    // SAFETY: the call returns null, or a new handle that nothing else owns.
    unsafe {
        let handle = OpenProcess(access, 0, id);
        (!handle.is_null()).then(|| OwnedHandle::from_raw_handle(handle))
    }
}

#[cfg(test)]
mod tests {
    use std::{io::Read, process::Stdio};

    use super::*;

    #[test]
    fn a_child_that_a_program_starts_at_once_is_in_its_job() {
        // The first shell starts a second, which greets us and waits for its input.
        let mut command = Command::new("cmd");
        command
            .args(["/c", "cmd"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut program = spawn_in_group(&mut command).unwrap();
        // A busy machine may hold the supervisor up here.
        thread::sleep(Duration::from_secs(1));
        let group = ProcessGroup::led_by(&program).unwrap();
        let greeting = program.stdout.as_mut().unwrap();
        greeting.read_exact(&mut [0]).unwrap();

        let members = group.0.query_process_id_list().unwrap();
        group.kill();
        program.wait().unwrap();
        // The host of a new console may be a third.
        assert!(members.len() >= 2, "{members:?}");
    }
}
