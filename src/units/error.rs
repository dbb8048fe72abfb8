//! The two ways in which an instance can fail to give units.

use crate::plan::UsageError;

/// Why an instance has no units.
#[derive(Debug)]
pub enum InstanceError {
    /// A usage error stops the sweep before it begins.
    Usage(UsageError),
    /// An input error becomes an `error` row, and the sweep goes on.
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
