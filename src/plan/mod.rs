//! What to run. Flags and plan files both fill a [`Draft`], which becomes a [`Plan`]; a [`UnitList`] lists its units.

mod boards;
mod bundled;
mod draft;
mod file;
mod instance;
mod limits;
mod program;
mod queries;
mod settings;
mod shard;
mod unit;
mod unit_list;

pub use boards::Boards;
pub use draft::{Draft, Entry, Options, Plan, Source};
pub use limits::{Memory, Timeout};
pub use program::{CallOptions, Program, Slot, Template};
pub use settings::{GoalChoice, Settings, StartChoice, wall_symbols};
pub use shard::Shard;
pub use unit::{InvalidQuery, Known, Unit, UnitHeader, UnitKey};
pub use unit_list::{Item, UnitList};

/// A mistake in the flags or the plan, as opposed to one in an input file.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

/// Returns early with a [`UsageError`].
macro_rules! usage_error {
    ($($message:tt)+) => { return Err($crate::plan::UsageError(format!($($message)+)).into()) };
}
pub(crate) use usage_error;
