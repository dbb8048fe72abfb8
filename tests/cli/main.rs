//! Tests through the real binary. Those that need a browser, LaTeX, pandas or Slurm are ignored; `.ci/run` runs them.
//!
//! A test that needs a shell, signals or links is only for Unix, and one that needs Landlock, as a folder of programs
//! does, is only for Linux. The others may start `echo`, `cat`, `sleep` and `false`, so on Windows run them in Git Bash.

// Other systems leave some tests out, and so do not use all the imports and helpers.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports))]

mod agreement;
mod auto;
mod bad_input;
#[cfg(unix)]
mod changed_programs;
mod cluster;
mod comparing;
#[cfg(target_os = "linux")]
mod confinement;
mod costs;
mod counting;
mod custom_solver_lengths;
mod distinct_and_via;
mod exporting;
mod graphs;
mod hard_mazes;
mod harness;
#[cfg(unix)]
mod leaks;
mod lengths;
mod library;
#[cfg(unix)]
mod limits;
mod marking;
#[cfg(target_os = "linux")]
mod marking_tours;
mod mazes;
#[cfg(unix)]
mod measures;
mod output_templates;
#[cfg(target_os = "linux")]
mod outside_tools;
mod pairs;
mod piping;
mod plans;
#[cfg(target_os = "linux")]
mod program_folders;
mod programs;
mod ranking;
mod reading;
mod replacing_files;
mod reports;
mod resuming;
mod seeds;
mod spilling;
mod streaming;
#[cfg(unix)]
mod stress;
mod strips;
mod sweeping;
mod verdicts;
mod walks;
mod warnings;
mod wrapping;
