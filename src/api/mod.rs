//! The library's front door, which the command line uses too.

mod builder;
mod direct;
mod error;
mod memo;
mod problem;
mod results;
mod sweep;

pub use builder::SweepBuilder;
pub use direct::{Direct, Traced};
pub use error::Error;
pub use memo::Memo;
pub use results::Results;
pub use sweep::Sweep;
