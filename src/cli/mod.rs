//! The command line: a file a command. Nothing outside this folder prints.
//!
//! `commands` is the way in, and `flags` gives a command the flags that are settings. `console`, `output`, `bar`,
//! `exit` and `deadline` serve several commands.

mod bar;
mod commands;
mod compare;
mod count;
mod deadline;
mod exit;
mod export;
mod flags;
mod generate;

mod instance;
mod list;
mod manual;
mod merge;

mod console;
mod output;
mod report;
mod slurm;
mod solve;
mod stress;
mod sweep;

pub use commands::{main, run_command};
