//! The graphs whose cycles are counted.

mod components;
mod corridors;
mod counts;
mod degrees;
mod multigraph;

pub use components::components;
pub use corridors::{ShrunkGraph, shrink};
pub use counts::{CycleCounts, Wanted};
pub use degrees::{Degrees, Possibilities};
pub use multigraph::{EdgeId, Incidence, Multigraph, VertexInfo};
