//! Outside programs as solvers. Each call goes to a supervisor, which has a crate of its own.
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
//! script        says why a script would not start
//! quote         shortens output for a message
//! ```

mod answers;
mod batch;
mod build;
mod invocation;
mod launch;
mod piped;
mod placeholders;
mod quote;
mod script;
mod solver;
mod submission;

pub use gridsweep_supervisor::{SUPERVISE, has_supervisor, set_supervisor, supervise};
pub use invocation::{Invocation, given_values};
pub use placeholders::{PlaceholderValues, file_name, short_contents, write_costs, write_map};
pub use solver::ProgramSolver;
