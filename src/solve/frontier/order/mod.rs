//! Finds an order of the edges that keeps the frontier narrow. On 6x6 a good one has a hundredth of the states of
//! going row by row.
//!
//! Plain sweeps give a first order. Then rounds of beam search and annealing follow, each larger than the last, for
//! as long as they are cheap beside the count that they shorten. Effort is counted, not timed, so the same graph
//! always gets the same order.

mod anneal;
mod beam;
mod by_vertex;
mod census;
mod estimate;
mod model;
mod search;

pub use estimate::Estimate;
pub use search::{OrderVariant, search};
