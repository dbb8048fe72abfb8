//! The command line: a file a command. Nothing outside this folder prints.

mod bar;
mod commands;
mod compare;
mod count;
mod deadline;
mod embed;
mod exit;
mod flags;
mod generate;
mod manual;
mod merge;
mod output;
mod program_flags;
mod report;
mod slurm;
mod solve;
mod sweep;

pub use commands::main;
