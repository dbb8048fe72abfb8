//! Every call that is particular to an operating system, or to a processor (`cpu`).
//!
//! `unix` and `windows` have the same items: child processes, pipes, signals and permissions. The other files are for
//! both: the machine and its limits (`host`, `cgroup`), `interrupts`, and replacing `files` safely.

mod cgroup;
pub mod cpu;
pub mod files;
pub mod host;
pub mod interrupts;
mod usage;

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{permissions, pipes, process, signals};
pub use usage::{Termination, Usage};
#[cfg(windows)]
pub use windows::{permissions, pipes, process, signals};
