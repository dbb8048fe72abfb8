//! The library's only error type.

use std::io;

use gridsweep_base::{self as base, Refusal, Remedy, Stop};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. Its text names the cause and the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{refusal}")]
pub struct Error {
    kind: ErrorKind,
    refusal: Refusal,
    /// The system's own kind of an [`ErrorKind::Io`].
    io_kind: Option<io::ErrorKind>,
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
        Self {
            kind,
            refusal,
            io_kind: None,
        }
    }

    pub(crate) fn usage(refusal: impl Into<Refusal>) -> Self {
        Self::new(ErrorKind::Usage, refusal)
    }

    pub(crate) fn input(refusal: impl Into<Refusal>) -> Self {
        Self::new(ErrorKind::Input, refusal)
    }

    /// This error, with one that came while cleaning up after it.
    pub(crate) fn followed_by(mut self, later: &Error) -> Self {
        self.refusal = self.refusal.and(&format!("; after that, {later}"));
        self
    }

    /// Whether the reader of the output has gone, as `head` does once it has its lines.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.io_kind == Some(io::ErrorKind::BrokenPipe)
    }
}

impl From<base::Error> for Error {
    fn from(error: base::Error) -> Self {
        match error {
            base::Error::Usage(refusal) => Self::usage(refusal),
            base::Error::Input(refusal) => Self::new(ErrorKind::Input, refusal),
            base::Error::Stopped(stop) => Self::new(ErrorKind::of(&stop), stop.to_string()),
            base::Error::Io(error) => error.into(),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self {
            io_kind: Some(error.kind()),
            ..Self::new(ErrorKind::Io, error.to_string())
        }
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
