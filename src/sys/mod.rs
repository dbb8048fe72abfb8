//! Every call that is particular to an operating system.

mod cgroup;
pub mod files;
pub mod host;
pub mod pipes;
pub mod process;
pub mod signals;
