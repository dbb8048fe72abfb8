//! The command line: a file a command. Nothing outside this folder prints.
//!
//! `commands` is the way in, and `flags` and `program_flags` turn shared flags into a plan. `output`, `bar`, `exit` and
//! `deadline` serve every command.

mod bar;
mod commands;
mod compare;
mod count;
mod deadline;
mod embed;
mod exit;
mod export;
mod flags;
mod generate;
mod instance;
mod list;
mod manual;
mod merge;
mod one_query;
mod output;
mod program_flags;
mod report;
mod slurm;
mod solve;
mod sweep;

pub use commands::main;
