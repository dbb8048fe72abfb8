//! What to run. Flags and plan files both fill a [`Draft`], which becomes a [`Plan`]; a [`Survey`] lists its units.

mod boards;
mod bundled;
mod case;
mod draft;
mod file;
mod limits;
mod program;
mod queries;
mod setup;
mod shard;
mod survey;
mod unit;

pub use boards::Boards;
pub use draft::{Draft, Entry, Options, Plan, Source};
pub use limits::{Memory, Timeout};
pub use program::{Calling, Program, Slot, Template};
pub use setup::{GoalChoice, Setup, StartChoice, wall_symbols};
pub use shard::Shard;
pub use survey::{Item, Survey};
pub use unit::{Head, Known, Misfit, Unit, UnitKey};

/// A mistake in the flags or the plan, as opposed to one in an input file.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongCall(pub String);

/// Returns early with a [`WrongCall`].
macro_rules! wrong_call {
    ($($message:tt)+) => { return Err($crate::plan::WrongCall(format!($($message)+)).into()) };
}
pub(crate) use wrong_call;
