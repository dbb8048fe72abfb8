//! The states between two edges, and the steps between them.

mod catalogue;
mod counters;
mod group;
mod layer;
mod pairing;
mod rows;
mod schedule;
mod tape;

pub use catalogue::Catalogue;
pub use counters::PLANE_BITS;
pub use group::BYTES_PER_BLOCK;
pub use layer::Layer;
pub use pairing::MOST_ENDS;
pub use schedule::{Step, steps};
pub use tape::Finishes;
