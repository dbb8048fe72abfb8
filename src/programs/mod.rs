//! Outside programs as solvers.
//!
//! ```text
//! solver        a program as a Solver, which calls it in one of three ways:
//!   each_query    once a query
//!   piped         once a pass, a line at a time
//!   batch         once a pass, with all queries in one input
//! launch        what all three need to start it: the `build` of its source, and its `placeholders` filled in
//! answers/      reads what it printed: a number, a route, or a marked maze
//! call          hands a call to a supervisor, which is this binary started afresh
//! supervisor    runs the program, times it, and ends all that it started
//! output_limit  says how much a program may print
//! temporary     folders for maps and builds, which a supervisor removes
//! script        says why a script would not start
//! ```

mod answers;
mod batch;
mod build;
mod call;
mod each_query;
mod launch;
mod launcher;
mod output_limit;
mod piped;
mod placeholders;
mod quote;
mod script;
mod solver;
mod supervisor;
mod temporary;

pub use call::{SUPERVISE, has_supervisor, set_supervisor};
pub use placeholders::{PlaceholderValues, short_contents, write_costs, write_map};
pub use solver::ProgramSolver;
pub use supervisor::supervise;
