//! Runs a plan. Each of these modules uses the ones below it:
//!
//! ```text
//! jobs      hands out the units, one by one or side by side
//! unit      makes a trial of each solver; first all find their answers, then they are sampled in turn
//! existence our own search for a walk, where a program says that there is none
//! trial/    one solver at one thread count on one unit
//! judged    an untimed pass that is judged at once, for `stress`
//! diagnosis why a solver of the user's fails on a route
//! pass      the stopwatch around one `prepare` and its answers
//! runner    what all of them share: the plan, the `roster` of solvers and their `variants`, `progress` and limits
//! ```
//!
//! `matching` finds the units in a folder's run, `resume` decides what the run still lacks, and `recheck` whether its
//! programs still answer as they did. `sampling` decides how many samples a trial gets, unless `--precision` does.

mod classes;
mod diagnosis;
mod existence;
mod jobs;
mod judged;
mod matching;
mod pass;
mod progress;
mod range;
mod recheck;
mod resume;
mod roster;
mod runner;
mod sampling;
mod trial;
mod unit;
mod untimed;
mod variants;
mod workers;

pub(crate) use diagnosis::right_route;
pub use judged::JudgedPass;
pub(crate) use judged::{PassLimit, asking_order};
pub use pass::Pass;
pub use progress::{PassProgress, Progress, Turn};

pub use runner::Runner;
pub use untimed::answer_all;
pub use workers::Workers;
