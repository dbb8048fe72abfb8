//! The library's one error.

/// Why a sweep could not be run, or a problem not be made. Its text names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(super) String);

impl Error {
    /// With all its causes, in one line.
    pub(crate) fn of(error: anyhow::Error) -> Self {
        Self(format!("{error:#}"))
    }
}
