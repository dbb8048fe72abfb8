//! The two ways in which an instance can fail to give units.

use gridsweep_base::Refusal;

use crate::plan::UsageError;

/// Why an instance has no units.
#[derive(Debug)]
pub enum InstanceError {
    /// A usage error stops the sweep before it begins.
    Usage(Refusal),
    /// An input error becomes an `error` row, and the sweep goes on.
    Input(Refusal),
}

impl From<UsageError> for InstanceError {
    fn from(UsageError(refusal): UsageError) -> Self {
        InstanceError::Usage(refusal)
    }
}

impl From<Refusal> for InstanceError {
    fn from(refusal: Refusal) -> Self {
        InstanceError::Input(refusal)
    }
}

impl From<String> for InstanceError {
    fn from(cause: String) -> Self {
        InstanceError::Input(cause.into())
    }
}
