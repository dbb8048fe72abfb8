//! Confines a child process with Landlock. See landlock(7).

use std::{
    fs::File,
    io::{self, Read, Write},
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::{Child, Command},
    time::{Duration, Instant},
};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};

use super::seccomp::Filter;
use crate::sys::{unix::process, usage::Overhead};

/// An older kernel enforces as much of this version as it knows.
const NEWEST_ABI: ABI = ABI::V10;
const WRITABLE_DEVICES: [&str; 3] = ["/dev/null", "/dev/zero", "/dev/full"];

pub const WHY_UNAVAILABLE: &str = "Landlock is missing or turned off here (Linux has it from 5.13)";

pub fn is_available() -> bool {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))
        .and_then(Ruleset::create)
        .is_ok()
}

pub struct Confinement {
    ruleset: RulesetCreated,
    filter: Filter,
}

impl Confinement {
    /// A path that does not exist is passed over. Permissions can be changed on all files, or on none.
    pub fn new(
        readable: &[PathBuf],
        writable: &Path,
        may_change_permissions: bool,
    ) -> io::Result<Self> {
        Ok(Self {
            ruleset: ruleset(readable, writable).map_err(io::Error::other)?,
            filter: Filter::new(may_change_permissions),
        })
    }

    /// Starts a child as [`process::spawn_in_group`] does. It writes `byte` to `channel` once it is confined.
    ///
    /// The child confines itself. If a thread of ours did that for it, the child could trace or kill that thread.
    #[allow(unsafe_code)]
    pub fn spawn(
        self,
        mut command: Command,
        mut channel: File,
        byte: u8,
    ) -> io::Result<(Child, Overhead)> {
        let (mut from_child, mut to_parent) = io::pipe()?;
        let (mut ruleset, mut filter) = (Some(self.ruleset), self.filter);
        let hook = move || {
            let (began, cpu_before) = (Instant::now(), process::own_cpu_time());
            confine_self(ruleset.take().ok_or(io::ErrorKind::InvalidInput)?)?;
            filter.install()?;
            channel.write_all(&[byte])?;
            let spent = [began.elapsed(), process::own_cpu_time() - cpu_before];
            to_parent.write_all(bytemuck::bytes_of(
                &spent.map(|time| time.as_nanos() as u64),
            ))
        };
        // SAFETY: the hook only makes system calls, and neither allocates nor locks.
        unsafe { command.pre_exec(hook) };
        let child = process::spawn_in_group(&mut command)?;
        // The hook holds our copy of the pipe's other end.
        drop(command);

        let mut nanoseconds = [0_u64; 2];
        from_child.read_exact(bytemuck::bytes_of_mut(&mut nanoseconds))?;
        let [time, cpu] = nanoseconds.map(Duration::from_nanos);
        Ok((child, Overhead { time, cpu }))
    }
}

fn ruleset(readable: &[PathBuf], writable: &Path) -> Result<RulesetCreated, RulesetError> {
    let everything = AccessFs::from_all(NEWEST_ABI);
    let but_devices = everything & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    Ruleset::default()
        .handle_access(everything)?
        .handle_access(AccessNet::from_all(NEWEST_ABI))?
        .scope(Scope::from_all(NEWEST_ABI))?
        .create()?
        .add_rules(path_beneath_rules(
            readable,
            AccessFs::from_read(NEWEST_ABI),
        ))?
        .add_rules(path_beneath_rules(
            WRITABLE_DEVICES,
            AccessFs::ReadFile | AccessFs::WriteFile,
        ))?
        .add_rules(path_beneath_rules([writable], but_devices))
}

fn confine_self(ruleset: RulesetCreated) -> io::Result<()> {
    close_inherited_files_on_exec();
    drop_capabilities()?;
    // This also sets `no_new_privs`, so that no exec brings capabilities back.
    match ruleset.restrict_self() {
        Ok(status) if status.ruleset != RulesetStatus::NotEnforced => Ok(()),
        Ok(_) => Err(io::Error::from_raw_os_error(libc::ENOSYS)),
        Err(_) => Err(io::Error::last_os_error()),
    }
}

/// Landlock does not check a file that is already open, such as one that the user's shell left open for us.
#[allow(unsafe_code)]
fn close_inherited_files_on_exec() {
    // SAFETY: the call takes no pointers, and closes nothing yet. Every kernel with Landlock has it.
    unsafe {
        libc::syscall(
            libc::SYS_close_range,
            3,
            u32::MAX,
            libc::CLOSE_RANGE_CLOEXEC,
        )
    };
}

/// Root keeps only its right to open other users' files, which Landlock limits. The input may be such a file.
fn drop_capabilities() -> io::Result<()> {
    let mut sets = capabilities(None)?;
    sets.effective &= CapabilitySet::DAC_OVERRIDE;
    sets.permitted &= CapabilitySet::DAC_OVERRIDE;
    sets.inheritable = CapabilitySet::empty();
    Ok(set_capabilities(None, sets)?)
}
