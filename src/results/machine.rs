//! The machine and the build that took a measurement.

use std::{fmt, num::NonZeroUsize, thread};

use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// For a system that does not tell.
const ASSUMED_MEMORY: u64 = 4 << 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    pub host: String,
    pub cpu: String,
    /// Those that this process may use.
    pub cores: usize,
    pub os: String,
    pub profile: String,
}

impl Machine {
    pub fn this() -> Self {
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let brand = system
            .iter()
            .flat_map(System::cpus)
            .next()
            .map(|cpu| cpu.brand().trim())
            .filter(|brand| !brand.is_empty());
        Self {
            host: System::host_name().unwrap_or_default(),
            cpu: brand.unwrap_or(std::env::consts::ARCH).into(),
            cores: Self::cores(),
            os: System::long_os_version().unwrap_or(std::env::consts::OS.into()),
            profile: if cfg!(debug_assertions) {
                "debug"
            } else {
                "release"
            }
            .into(),
        }
    }

    pub fn cores() -> usize {
        thread::available_parallelism().map_or(1, NonZeroUsize::get)
    }

    /// The bytes that this process can still take without the system stepping in.
    pub fn free_memory() -> u64 {
        let Ok(mut system) = System::new() else {
            return ASSUMED_MEMORY;
        };
        system.refresh_memory();
        let own_group = sysinfo::get_current_pid().ok().and_then(|pid| {
            let nothing = sysinfo::ProcessRefreshKind::nothing();
            system.refresh_processes_specifics(
                sysinfo::ProcessesToUpdate::Some(&[pid]),
                false,
                nothing,
            );
            system.process(pid)?.cgroup_limits()
        });
        // A group's file cache gives way when memory is needed, so only its resident memory counts.
        let groups = [own_group, system.cgroup_limits()].into_iter().flatten();
        groups
            .map(|group| group.total_memory.saturating_sub(group.rss))
            .fold(system.available_memory(), u64::min)
    }

    pub fn is_debug(&self) -> bool {
        self.profile == "debug"
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Machine {
            host,
            cpu,
            cores,
            os,
            profile,
        } = self;
        write!(
            f,
            "{host}: {cpu}, {cores} {}, {os}, {profile} build",
            if *cores == 1 { "core" } else { "cores" }
        )
    }
}
