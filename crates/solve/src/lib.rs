//! Problems, answers and the solvers that lead from one to the other. It must never know where a problem came from,
//! or what its answer is known to be.
//!
//! ```text
//! registry, auto      the built-in solvers; which of them suits a problem
//! portfolio           prices and tries the counters, for `auto`
//! count/, route/      solvers that list walks; solvers that look for one route
//! walks/              single walks, for `list` and `solve`
//! frontier/           the solver that counts without listing
//! solver              the traits of them all, and the `info` that describes each
//! value, walk         what an answer says, and how two compare; checks a route by walking it, and names its `fault`
//! problem, classes    what is asked, by its `rules`; the queries that symmetry makes equal
//! answer              what a solver gives back
//! names               a square or a vertex, as the user knows it
//! grid/               squares, walls and moves
//! ```

mod answer;
mod auto;
mod classes;
#[cfg(test)]
mod cost_tests;
mod count;
mod fault;
#[cfg(test)]
mod filter_tests;
mod frontier;
#[cfg(test)]
mod graph_tests;
pub mod grid;
mod info;
mod names;
mod portfolio;
mod problem;
mod registry;
mod route;
mod rules;
mod solver;
#[cfg(test)]
mod tests;
mod value;
mod walk;
mod walks;

pub use answer::{Answer, Clock, Extras, Measurement, Metric, Printed, Trace};
pub use auto::{auto, auto_for_any_query, name_of_auto};
pub use classes::ClassAnswers;
pub use fault::{Fault, FaultKind};
pub use frontier::{Along, Strip, edge_order};
pub use info::{Abilities, Engine, Info, Origin, Quality};
pub use names::PlaceNames;
pub use problem::{Goal, Goals, Problem, Query, QueryExt, Start};
pub use registry::{StoredInfo, built_in, built_in_solver, for_costs, on_request, recounter};
pub use rules::{Question, QuestionExt, Rules};
pub use solver::{Prepared, Solver, Unsupported, UnsupportedExt};
pub use value::{Precision, Value, ValueExt, format_length};
pub use walk::{ClaimedWalk, Spacing};
pub use walks::{Listed, WalkLines, WalkList, any_walk, random_walks};
