//! What this machine is, and how much of it this process may use.

use std::{env, num::NonZeroUsize, thread};

use sysinfo::{CpuRefreshKind, RefreshKind, System};

use super::{cgroup, process};

/// The free memory to assume on a system that does not report it.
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

/// The number of cores that this process may use.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// The bytes that this process can still take without the system stepping in.
pub fn free_memory() -> u64 {
    let mut free = ASSUMED_MEMORY;
    if let Ok(mut system) = System::new() {
        system.refresh_memory();
        free = system.available_memory();
    }
    if let Some(room) = cgroup::free_memory() {
        free = free.min(room);
    }
    // `ulimit -v` also counts what the allocator and the threads' stacks have only reserved.
    if let Some(address_space) = process::address_space_limit() {
        free = free.min(address_space / 4 * 3);
    }
    free
}
