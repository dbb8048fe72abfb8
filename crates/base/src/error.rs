//! The error of the inner crates. Its variant decides the command's exit status, and the kind that a library user sees.

use std::{fmt::Display, io};

use crate::{Refusal, Stop};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A mistake in the flags or the plan.
    #[error("{0}")]
    Usage(Refusal),
    /// A file or a run folder that cannot be used.
    #[error("{0}")]
    Input(Refusal),
    /// The system refused something, such as writing a file.
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Error {
    pub fn usage(refusal: impl Into<Refusal>) -> Self {
        Error::Usage(refusal.into())
    }

    pub fn input(refusal: impl Into<Refusal>) -> Self {
        Error::Input(refusal.into())
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Error::Input(refusal)
    }
}

/// Says what was being done when an error came, and keeps the error's variant.
pub trait Context<T> {
    fn with_context<Text: Display>(self, context: impl FnOnce() -> Text) -> Result<T>;
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    fn with_context<Text: Display>(self, context: impl FnOnce() -> Text) -> Result<T> {
        self.map_err(|error| match error.into() {
            Error::Usage(refusal) => Error::Usage(refusal.within(context())),
            Error::Input(refusal) => Error::Input(refusal.within(context())),
            Error::Io(error) => {
                io::Error::new(error.kind(), format!("{}: {error}", context())).into()
            }
            stopped @ Error::Stopped(_) => stopped,
        })
    }
}

/// Returns early with an [`Error::Usage`].
#[macro_export]
macro_rules! usage_error {
    ($($message:tt)+) => { return Err($crate::Error::usage(format!($($message)+)).into()) };
}

/// Returns early with an [`Error::Input`].
#[macro_export]
macro_rules! input_error {
    ($($message:tt)+) => { return Err($crate::Error::input(format!($($message)+)).into()) };
}
