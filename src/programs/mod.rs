//! Outside programs as solvers.
//!
//! ```text
//! solver      fills in a program's command for each query
//! call        hands the call to a supervisor, which is this binary started afresh
//! supervisor  runs the program, times it, and ends all that it started
//! printed     finds the answer in what it printed
//! script      says why a script would not start
//! ```

mod call;
mod printed;
mod script;
mod solver;
mod supervisor;

pub use call::SUPERVISE;
pub use solver::ProgramSolver;
pub use supervisor::supervise;
