//! Finds an order of the edges that keeps the frontier narrow. On 6x6 a good order has a hundredth of the states of
//! going row by row.
//!
//! ```text
//! choice          takes a searched order, or goes line by line where that keeps paths nested
//! search          runs rounds of beam search and annealing, and decides when to stop
//! beam            builds an order, a vertex at a time
//! anneal          improves an order, an edge at a time
//! fork_prices     what the forks of an order cost, for annealing
//! placed_edge     an order in the form that annealing changes
//! by_vertex       turns an order of the vertices into one of the edges
//! method          the whole order, halves or forks; which of them an order is cheapest for
//! disk_estimate   the outer phases of a count that spills, and its disk
//! estimate        the phases, work and memory of a whole order
//! phases          cuts an order into phases
//! layer_costs     the work and memory of the layer after each edge
//! prices          the states, rows and work of one frontier
//! census          sums up a frontier in a few numbers, which is all that its price depends on
//! ```

mod anneal;
mod beam;
mod by_vertex;
mod census;
mod choice;
mod disk_estimate;
mod estimate;
mod fork_prices;
mod layer_costs;
mod method;
mod phases;
mod placed_edge;
mod prices;
mod search;

pub use choice::{ChosenOrder, LISTED_SLACK, choose, choose_another, choose_whole, least_work};
pub use disk_estimate::DiskEstimate;
pub use estimate::{BACKWARD_COST, Estimate};
pub use method::Method;
pub use search::OrderVariant;
