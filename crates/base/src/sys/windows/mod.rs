//! Windows. Each item is described where `unix` has it.

pub mod permissions;
pub mod pipes;
pub mod process;
pub mod signals;
