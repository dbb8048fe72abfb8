//! Why a file was not read: the line, if one is at fault, and a cause that ends with what to do.

use std::fmt;

/// Why a file was not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    line: Option<usize>,
    cause: String,
}

impl Refusal {
    pub fn at(line: usize, cause: impl Into<String>) -> Self {
        Self {
            line: Some(line),
            cause: cause.into(),
        }
    }

    /// Appends `more` to the cause.
    pub fn and(mut self, more: &str) -> Self {
        self.cause += more;
        self
    }
}

impl<Cause: Into<String>> From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self {
            line: None,
            cause: cause.into(),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}
