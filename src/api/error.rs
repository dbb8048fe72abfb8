//! The library's only error type.

use std::io;

use crate::{plan::UsageError, solve::Stop};

/// Why something could not be done. Its text names the cause and the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The category of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting, an argument or a plan file is wrong.
    Usage,
    /// A maze or a run folder is missing, or cannot be understood.
    Input,
    /// The time ran out.
    Timeout,
    /// The memory limit is too low.
    Memory,
    /// [`Monitor::cancel`](crate::Monitor::cancel) was called.
    Cancelled,
    /// A solver failed.
    Solver,
    /// The operating system refused something, such as writing a file.
    Io,
}

impl Error {
    /// The category of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { kind, message }
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    /// An error from inside the library, with all its causes in one line.
    pub(crate) fn of(error: impl Into<anyhow::Error>) -> Self {
        let error = error.into();
        let kind = if let Some(ours) = error.downcast_ref::<Error>() {
            ours.kind
        } else if let Some(stop) = error.downcast_ref::<Stop>() {
            ErrorKind::of(stop)
        } else if error.is::<UsageError>() {
            ErrorKind::Usage
        } else if error.is::<io::Error>() {
            ErrorKind::Io
        } else {
            ErrorKind::Input
        };
        Self::new(kind, format!("{error:#}"))
    }
}

impl ErrorKind {
    pub(super) fn of(stop: &Stop) -> Self {
        match stop {
            Stop::Timeout => ErrorKind::Timeout,
            Stop::Memory { .. } => ErrorKind::Memory,
            Stop::Interrupted => ErrorKind::Cancelled,
            Stop::Disk(_) => ErrorKind::Io,
            Stop::Failed(_) => ErrorKind::Solver,
        }
    }
}
