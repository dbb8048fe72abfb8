//! Every call that is particular to an operating system: the machine and its limits (`host`, `cgroup`), child
//! processes, signals, pipes, and replacing files safely. `cpu` has what is particular to a processor.

mod cgroup;
pub mod cpu;
pub mod files;
pub mod host;
mod unix;

pub use unix::{pipes, process, signals};
