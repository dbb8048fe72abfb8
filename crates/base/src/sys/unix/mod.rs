//! Linux and macOS.

pub mod permissions;
pub mod pipes;
pub mod process;
pub mod signals;
