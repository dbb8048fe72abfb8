//! Linux and macOS.

pub mod pipes;
pub mod process;
pub mod signals;
