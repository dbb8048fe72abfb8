//! The walks themselves, one at a time.
//!
//! ```text
//! listing  all walks of a query, or any one
//! lines    those walks as text
//! random   some of them at random
//! sampling estimates how many steps the walker takes
//! tour     looks for one tour or other long walk, by a heuristic
//! walker   goes through the walks from one start in order, and keeps out of dead ends
//! filter   which of them `--via` and `--distinct` keep
//! space    the squares that those walks can reach, and what makes a walk count
//! ```

mod filter;
mod lines;
mod listing;
mod random;
mod sampling;
mod space;
#[cfg(test)]
mod tests;
mod tour;
mod walker;

pub use lines::WalkLines;
pub use listing::{Listed, WalkList, any_walk};
pub use random::random_walks;
pub use sampling::{SampledSteps, sample_steps};
pub use space::{FAR, START, WalkSpace};
pub use walker::{Advance, Walker};
