//! The walks themselves, one at a time.
//!
//! ```text
//! walker   goes through the walks from one start in order, and keeps out of dead ends
//! space    the squares that those walks can reach, and what makes a walk count
//! ```

mod space;
mod walker;

pub use space::WalkSpace;
pub use walker::{Advance, Walker};
