//! The error type for usage mistakes.

use gridsweep_base::Refusal;

/// A mistake in the flags or the plan, as opposed to one in an input file.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub Refusal);

/// Returns early with a [`UsageError`].
#[macro_export]
macro_rules! usage_error {
    ($($message:tt)+) => { return Err($crate::plan::UsageError(format!($($message)+).into()).into()) };
}
pub use usage_error;
