//! Every call that is particular to an operating system: the machine and its limits (`host`, `cgroup`), child
//! processes, signals, pipes, and replacing files safely.

mod cgroup;
pub mod files;
pub mod host;
pub mod pipes;
pub mod process;
pub mod signals;
