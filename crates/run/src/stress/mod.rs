//! Looks for an input on which a solver fails, and shrinks it.
//!
//! ```text
//! search     tests each solver: on generated cases, or on the failures of a run
//! examine    confirms a failure and looks for its cause
//! finding    what those two found
//! shrink     makes a failing case smaller, for as long as it fails in the same way
//! harness    runs one solver on one case. It writes the case as a plan, so the plan that is kept fails as the case did
//! task       the questions that the user's plan asks
//! plan_text  that plan, as TOML
//! generate   the cases, from small to large
//! style      writes a maze as the user's own files are written
//! case       a grid with its queries, in a form that is easy to edit
//! ```

mod case;
mod examine;
mod finding;
mod generate;
mod harness;
mod plan_text;
mod search;
mod shrink;
mod style;
mod task;

pub use finding::{Conclusion, Finding, Shrunk, StressFailure, Tried};
pub use harness::{CaseFiles, Counterexample, MAZE_NAME, PAIRS_NAME, PLAN_NAME};
pub use search::{search, shrink_run};
