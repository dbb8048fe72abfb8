//! The states between two edges, and the steps between them.

mod backward;
mod bits;
mod catalogue;
mod columns;
mod counters;
mod forward;
mod group;
mod layer;
mod pairing;
mod products;
mod regroup;
mod rows;
mod schedule;
mod seating;
mod shape;
mod tape;
mod transfer;

pub use catalogue::Catalogue;
pub use counters::PLANE_BITS;
pub use group::BYTES_PER_BLOCK;
pub use layer::Layer;
pub use pairing::MOST_ENDS;
pub use schedule::{EdgeStep, steps};
pub use tape::Finishes;
