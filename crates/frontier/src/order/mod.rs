//! Finds an order of the edges that keeps the frontier narrow. On 6x6 a good order has a hundredth of the states of
//! going row by row.
//!
//! ```text
//! choice      takes a searched order, or goes line by line where that keeps paths nested
//! search      runs rounds of beam search and annealing, and decides when to stop
//! beam        builds an order, a vertex at a time
//! anneal      improves an order, an edge at a time
//! by_vertex   turns an order of the vertices into one of the edges
//! estimate    the work and memory of a whole order
//! phases      cuts an order into phases
//! prices      the states, rows and work of one frontier
//! census      sums up a frontier in a few numbers, which is all that its price depends on
//! ```

mod anneal;
mod beam;
mod by_vertex;
mod census;
mod choice;
mod estimate;
mod phases;
mod prices;
mod search;

pub use choice::{ChosenOrder, LISTED_SLACK, choose, choose_whole, least_work};
pub use estimate::{BACKWARD_COST, Estimate};
pub use search::OrderVariant;
