//! From a plan to a run folder. It must never know how a run is shown, and it prints nothing.
//!
//! Each module uses only those below it.
//!
//! ```text
//! stress     looks for an input on which a solver fails, and shrinks it
//! sweep      the runner: trials, sampling, resuming
//! programs   outside programs: calling them, confining them, and reading their answers
//! results    the run in memory, agreement, the journal and the CSV files
//! units      a plan to its units: instances, ends, queries and shards
//! ```

pub mod programs;
pub mod results;
pub mod stress;
pub mod sweep;
pub mod units;
