//! The graphs whose cycles are counted.

mod components;
mod corridors;
mod counts;
mod degrees;
mod multigraph;

pub use components::blocks;
pub use corridors::{Shrunk, shrink};
pub use counts::{Counts, Want};
pub use degrees::{Degrees, Values};
pub use multigraph::{EdgeId, Incidence, Multigraph, Node};
