//! Problems, answers and the solvers that lead from one to the other.
//!
//! ```text
//! registry, auto      the built-in solvers; which of them suits a problem
//! count/, route/      solvers that list walks; solvers that look for one route
//! walks/              single walks, for `list` and `solve`
//! frontier/           the solver that counts without listing
//! no_walks            the answers of all counters where `--length` rules out every walk
//! solver              the traits of them all, and the `info` that describes each
//! value, walk         what an answer says, and how two compare; checks a route by walking it
//! problem, classes    what is asked; the queries that symmetry makes equal
//! answer              what a solver gives back, with a `count_value` or its `lengths`
//! budget, meter       the limits of a pass; its progress
//! ```

mod answer;
mod auto;
mod budget;
mod classes;
#[cfg(test)]
mod cost_tests;
mod count;
mod count_value;
mod frontier;
#[cfg(test)]
mod graph_tests;
mod info;
mod lengths;
mod meter;
mod no_walks;
mod problem;
mod registry;
mod route;
mod solver;
#[cfg(test)]
mod tests;
mod value;
mod walk;
mod walks;

pub use answer::{Answer, Clock, Extras, Measurement, Metric, Printed, Trace};
pub use auto::{auto, auto_for_any_query};
pub use budget::{Budget, Interrupt, Lease, Leftovers, Spill, Stop};
pub use classes::ClassAnswers;
pub use count_value::Count;
pub use frontier::{Strip, edge_order};
pub use info::{Info, Origin, Quality, StoredInfo};
pub use lengths::{LengthCounts, LengthRange, Lengths};
pub use meter::{Meter, Warnings};
pub use problem::{Goal, Problem, Query, Question, Start};
pub use registry::{built_in, built_in_solver, for_costs, is_reserved, on_request};
pub use solver::{Prepared, Solver, Unsupported};
pub use value::{Precision, Value, format_length};
pub use walk::{ClaimedWalk, Spacing};
pub use walks::{Listed, WalkList, any_walk, random_walks};
