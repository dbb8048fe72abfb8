//! Outside programs as solvers.
//!
//! ```text
//! solver        a program as a Solver, which calls it in one of three ways:
//!   each_query    once a query
//!   piped         once a pass, a line at a time
//!   batch         once a pass, with all queries in one input
//! launcher      finds its executable, and makes a launch for each problem
//! launch        what all three need to start it, with its `placeholders` filled in
//! submission/   for a program from a folder: which files are its own, and what else it may read
//! build         copies a submission's files, and builds it
//! answers/      reads what it printed: a number, a route, or a marked maze
//! call          hands a call to a supervisor, which is this binary started afresh
//! supervisor    runs the program, times it, and ends all that it started
//! sandbox       the private folder, environment and confinement of one call of a submission
//! output_limit  says how much a program may print
//! temporary     folders for maps and sandboxes, which a supervisor removes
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
mod sandbox;
mod script;
mod solver;
mod submission;
mod supervisor;
mod temporary;

pub use call::{SUPERVISE, has_supervisor, set_supervisor};
pub use placeholders::{PlaceholderValues, short_contents, write_costs, write_map};
pub use solver::ProgramSolver;
pub use supervisor::supervise;
