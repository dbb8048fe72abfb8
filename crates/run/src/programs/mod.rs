//! Outside programs as solvers.
//!
//! ```text
//! solver        a program as a Solver. It is started once a query, or else once a pass:
//!   piped         for a line at a time
//!   batch         with all queries in one input
//! launch        finds its executable, and fills in its `placeholders`
//! invocation    the same call, as a person would type it
//! answers/      reads what it printed: a number, a route, or a marked maze
//! build         copies a submission's files, and builds it
//! submission/   for a program from a folder: which files are its own, and what else it may read
//! supervisor    runs the program, times it, and ends all that it started
//! temporary     folders for maps and sandboxes, which a supervisor removes
//! call          hands a call to a supervisor, which is this binary started afresh
//! sandbox       the private folder, environment and confinement of one call of a submission
//! script        says why a script would not start
//! quote         shortens output for a message
//! ```

mod answers;
mod batch;
mod build;
mod call;
mod invocation;
mod launch;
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
pub use invocation::{Invocation, given_values};
pub use placeholders::{PlaceholderValues, file_name, short_contents, write_costs, write_map};
pub use solver::ProgramSolver;
pub use supervisor::supervise;
