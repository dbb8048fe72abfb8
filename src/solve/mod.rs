//! Problems, answers and the solvers that lead from one to the other.

mod answer;
mod budget;
mod classes;
mod count;
mod count_value;
mod frontier;
mod lengths;
mod meter;
mod problem;
mod registry;
mod route;
mod solver;
#[cfg(test)]
mod tests;
mod value;
mod walk;
mod walks;

pub use answer::{Answer, Clock, Extras, Measurement, Metric, Trace};
pub use budget::{Budget, Interrupt, Lease, Stop};
pub use count_value::Count;
pub use frontier::edge_order;
pub use lengths::{LengthCounts, LengthRange, Lengths};
pub use meter::Meter;
pub use problem::{Goal, Problem, Query, Question, Start};
pub use registry::{auto, built_in, on_request};
pub use solver::{Bound, Info, Origin, Prepared, Solver, Unsupported};
pub use value::{Promise, Value, format_length, rounding_of};
pub use walks::{Listed, any_walk, list_walks, random_walks};
