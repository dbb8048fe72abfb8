//! The library's front door, which the command line uses too.
//!
//! `builder` leads from settings to a finished run, which `results` reads. `problem` solves one problem for a library
//! user, and `direct` does so for `count` and `solve`, with `memo` keeping answers between typed starts.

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
