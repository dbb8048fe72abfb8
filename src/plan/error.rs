//! The two ways in which planning fails.

/// A mistake in the flags or the plan, as opposed to one in an input file.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

/// Returns early with a [`UsageError`].
macro_rules! usage_error {
    ($($message:tt)+) => { return Err($crate::plan::UsageError(format!($($message)+)).into()) };
}
pub(crate) use usage_error;

/// Why an instance has no units.
#[derive(Debug)]
pub enum InstanceError {
    /// It stops the sweep before it begins.
    Usage(UsageError),
    /// It becomes an `error` row, and the sweep goes on.
    Input(String),
}

impl From<UsageError> for InstanceError {
    fn from(error: UsageError) -> Self {
        InstanceError::Usage(error)
    }
}

impl From<String> for InstanceError {
    fn from(cause: String) -> Self {
        InstanceError::Input(cause)
    }
}
