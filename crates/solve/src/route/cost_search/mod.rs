//! Best-first search over cells that may have costs. `dijkstra`, `weighted`, `landmarks`, and `astar` on costs are this
//! search, each with its own estimate of the way still to go.

mod queue;
mod search;
mod solver;
mod table;

pub use search::{CostSearch, Reopening, SearchDirection, Spread};
pub use solver::{Estimator, prepared};
