//! What this machine is, and how much of it this process may use.

use std::{env, num::NonZeroUsize, thread};

use sysinfo::{
    CGroupLimits, CpuRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System,
};

/// For a system that does not tell.
const ASSUMED_MEMORY: u64 = 4 << 30;

pub fn name() -> String {
    System::host_name().unwrap_or_default()
}

pub fn operating_system() -> String {
    System::long_os_version().unwrap_or(env::consts::OS.into())
}

/// The processor's brand, or else its architecture.
pub fn processor() -> String {
    let wanted = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    if let Ok(system) = System::new_with_specifics(wanted)
        && let Some(cpu) = system.cpus().first()
        && !cpu.brand().trim().is_empty()
    {
        return cpu.brand().trim().into();
    }
    env::consts::ARCH.into()
}

/// Those that this process may use.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// The bytes that this process can still take without the system stepping in.
pub fn free_memory() -> u64 {
    let Ok(mut system) = System::new() else {
        return ASSUMED_MEMORY;
    };
    system.refresh_memory();
    let groups = [own_cgroup(&mut system), system.cgroup_limits()];
    let mut free = system.available_memory();
    for group in groups.into_iter().flatten() {
        // A group's file cache gives way when memory is needed, so only its resident memory counts.
        free = free.min(group.total_memory.saturating_sub(group.rss));
    }
    free
}

fn own_cgroup(system: &mut System) -> Option<CGroupLimits> {
    let pid = sysinfo::get_current_pid().ok()?;
    let nothing = ProcessRefreshKind::nothing();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    system.process(pid)?.cgroup_limits()
}
