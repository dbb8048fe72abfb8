//! The library's only error type.

use std::io;

use gridsweep_base::{Refusal, Remedy, Stop};
use gridsweep_run::plan::UsageError;

/// Why something could not be done. Its text names the cause and the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{refusal}")]
pub struct Error {
    kind: ErrorKind,
    refusal: Refusal,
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

    /// The place and the cause, without the [remedies](Error::remedies).
    pub fn reason(&self) -> String {
        self.refusal.reason()
    }

    /// The settings that would settle the error, with the likeliest reading first. The list is empty if none would.
    ///
    /// ```
    /// use gridsweep::{Change, Purpose, Question, Request};
    ///
    /// let request = Request::new().board(5, 5).question(Question::Tours).set("goal", "5,5");
    /// let error = request.load(Purpose::Count).err().unwrap();
    /// assert_eq!(error.remedies()[0].changes(), [Change::Give("question", vec!["full-routes".into()])]);
    /// ```
    pub fn remedies(&self) -> &[Remedy] {
        self.refusal.remedies()
    }

    pub(crate) fn new(kind: ErrorKind, refusal: impl Into<Refusal>) -> Self {
        let refusal = refusal.into();
        Self { kind, refusal }
    }

    pub(crate) fn usage(refusal: impl Into<Refusal>) -> Self {
        Self::new(ErrorKind::Usage, refusal)
    }

    /// An error from inside the library, with all its causes in one line.
    pub(crate) fn of(error: impl Into<anyhow::Error>) -> Self {
        let error = error.into();
        if let Some(outermost) = error.chain().next() {
            if let Some(ours) = outermost.downcast_ref::<Error>() {
                return ours.clone();
            }
            if let Some(UsageError(refusal)) = outermost.downcast_ref() {
                return Self::usage(refusal.clone());
            }
        }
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
            _ => ErrorKind::Solver,
        }
    }
}
