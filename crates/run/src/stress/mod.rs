//! Looks for an input on which a solver fails, and shrinks it.
//!
//! ```text
//! search     tests each solver: on generated cases, or on the failures of a run
//! shrink     makes a failing case smaller, for as long as it fails in the same way
//! harness    runs one solver on one case. It writes the case as a plan, so the plan that is kept fails as the case did
//! plan_text  that plan, as TOML
//! generate   the cases, from small to large
//! style      writes a maze as the user's own files are written
//! case       a grid with its queries, in a form that is easy to edit
//! ```

mod case;
mod generate;
mod harness;
mod plan_text;
mod search;
mod shrink;
mod style;

pub use harness::{CaseFiles, Counterexample, MAZE_NAME, PAIRS_NAME, PLAN_NAME};
pub use search::{Conclusion, Finding, Shrunk, StressFailure, Tried, search, shrink_run};
