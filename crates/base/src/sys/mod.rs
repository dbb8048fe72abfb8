//! Every call that is particular to an operating system, or to a processor (`cpu`).
//!
//! `unix` and `windows` have the same items: child processes, pipes, signals and permissions. The other files are for
//! both: the machine and its limits (`host`, `cgroup`), `interrupts`, replacing `files` safely, and copying
//! and removing `trees` of them. Only `linux` can confine a process.

mod cgroup;
pub mod cpu;
pub mod files;
pub mod host;
pub mod interrupts;
pub mod trees;
mod usage;

#[cfg(not(target_os = "linux"))]
#[path = "no_confinement.rs"]
pub mod confinement;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
pub use linux::confinement;
#[cfg(unix)]
pub use unix::{permissions, pipes, process, signals};
pub use usage::{Overhead, Termination, Usage};
#[cfg(windows)]
pub use windows::{permissions, pipes, process, signals};
