//! The graphs whose cycles are counted, and two ways to make them smaller first: splitting them at their cut vertices,
//! and shrinking their corridors. Nothing here knows how the counting is done.

mod components;
mod corridors;
mod counts;
mod degrees;
mod involution;
mod multigraph;
mod planarity;

pub use components::{Component, components};
pub use corridors::{ShrunkGraph, shrink};
pub use counts::{CycleCounts, Target, Wanted, bytes_of};
pub use degrees::{Colour, Degrees, balancing_colours};
pub use involution::Involution;
pub use multigraph::{Edge, EdgeId, Incidence, Multigraph, Position, Subgraph, Vertex, VertexInfo};
pub use planarity::looks_planar;
