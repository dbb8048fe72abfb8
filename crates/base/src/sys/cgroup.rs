//! The memory that Linux control groups leave this process.
//!
//! A limit can be set on the process's own group or on any above it, and is shared with all else below that group. So
//! each level's limit is compared with that level's use.

use std::{fs, path::Path};

/// The files of one version of the interface.
struct Interface {
    /// The folder of the memory controller, relative to the mount point.
    folder: &'static str,
    limit_file: &'static str,
    /// The keys of `memory.stat` for memory that cannot be reclaimed as file cache can. They include the groups below.
    held_keys: [&'static str; 2],
}

const VERSION_1: Interface = Interface {
    folder: "memory",
    limit_file: "memory.limit_in_bytes",
    held_keys: ["total_rss", "total_shmem"],
};
const VERSION_2: Interface = Interface {
    folder: "",
    limit_file: "memory.max",
    held_keys: ["anon", "shmem"],
};

/// The bytes that this process can still take, or `None` if no group limits its memory.
pub fn free_memory() -> Option<u64> {
    let memberships = fs::read_to_string("/proc/self/cgroup").ok()?;
    least_room(&memberships, Path::new("/sys/fs/cgroup"))
}

/// The least free memory of any enclosing group. A line of `memberships` reads `0::/a/b` in version 2, and
/// `4:memory:/a/b` in version 1.
fn least_room(memberships: &str, mount: &Path) -> Option<u64> {
    let mut rooms = Vec::new();
    for line in memberships.lines() {
        let fields: Vec<&str> = line.splitn(3, ':').collect();
        let (interface, group) = match fields[..] {
            [_, "", group] => (VERSION_2, group),
            [_, controllers, group] if controllers.contains("memory") => (VERSION_1, group),
            _ => continue,
        };
        // A container may see only its own group, at the top of the mount. The other levels are then missing.
        for level in Path::new(group.trim_start_matches('/')).ancestors() {
            rooms.extend(interface.room(&mount.join(interface.folder).join(level)));
        }
    }
    rooms.into_iter().min()
}

impl Interface {
    /// The free memory of one group, or `None` if the group is missing or its limit is `max`.
    fn room(&self, group: &Path) -> Option<u64> {
        let limit = fs::read_to_string(group.join(self.limit_file)).ok()?;
        let mut room: u64 = limit.trim().parse().ok()?;
        let statistics = fs::read_to_string(group.join("memory.stat")).unwrap_or_default();
        for line in statistics.lines() {
            if let Some((key, bytes)) = line.split_once(' ')
                && self.held_keys.contains(&key)
            {
                room = room.saturating_sub(bytes.parse().unwrap_or(0));
            }
        }
        Some(room)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room(memberships: &str, files: &[(&str, &str)]) -> Option<u64> {
        let mount = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = mount.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        least_room(memberships, mount.path())
    }

    #[test]
    fn a_limit_on_a_parent_counts_with_all_that_is_under_it() {
        let files = [
            ("job/memory.max", "1000\n"),
            ("job/memory.stat", "anon 600\nfile 300\nshmem 50\n"),
            ("job/step/memory.max", "900\n"),
            ("job/step/memory.stat", "anon 10\n"),
            ("job/step/task/memory.max", "max\n"),
        ];
        assert_eq!(room("0::/job/step/task/bare\n", &files), Some(350));
        assert_eq!(room("0::/elsewhere\n", &files), None);
    }

    #[test]
    fn a_container_of_version_1_finds_its_group_at_the_top() {
        let files = [
            ("memory/memory.limit_in_bytes", "1000\n"),
            ("memory/memory.stat", "rss 5\ntotal_rss 200\n"),
        ];
        let memberships = "5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\n";
        assert_eq!(room(memberships, &files), Some(800));
    }
}
