//! What every other crate of gridsweep needs. It must never know of grids, graphs, files of mazes or solvers.
//!
//! ```text
//! budget, meter    the limits of a pass, and its progress
//! count, lengths   exact counts, in all or by the length of the walks
//! error            the error of every crate above this one
//! refusal          why a request gets no answer, with the settings that would settle it
//! sorting          one sort for all cold code that orders indices
//! text_form        values that are written the same way in flags, plans and the journal
//! sys/             every call that is particular to an operating system or a processor
//! ```

mod budget;
mod count;
mod error;
mod lengths;
mod meter;
mod refusal;
mod sorting;
pub mod sys;
pub mod text_form;

pub use budget::{Budget, Interrupt, Lease, Leftovers, Spill, Stop};
pub use count::{Count, CountExt};
pub use error::{Context, Error, Result};
pub use lengths::{LengthCounts, LengthCountsExt, LengthRange, Lengths};
pub use meter::{Meter, Warnings};
pub use refusal::{Change, Refusal, Remedy, RemedyExt, Syntax};
pub use sorting::{ColdSort, sort_indices};
pub use text_form::InvalidValue;
