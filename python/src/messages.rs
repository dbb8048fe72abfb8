//! The library's errors and warnings, as Python raises them.

use std::{ffi::CString, str::FromStr};

use gridsweep::{Case, Cases, Change, Error, ErrorKind, InvalidValue, Remedy};
use pyo3::{
    exceptions::{PyKeyboardInterrupt, PyMemoryError, PyOSError, PyTimeoutError, PyUserWarning},
    import_exception,
    prelude::*,
};

/// A warning points at the line that called the package's function.
const STACK_LEVEL: i32 = 2;

import_exception!(gridsweep._refusal, Refusal);
import_exception!(gridsweep._refusal, LibraryRefusal);

/// A flag with its new values. It has none if it is to be left out.
type FlagChange = (&'static str, Vec<String>);

pub fn exception(error: Error) -> PyErr {
    let message = with_keywords(&error.to_string());
    match error.kind() {
        ErrorKind::Timeout => PyTimeoutError::new_err(message),
        ErrorKind::Memory => PyMemoryError::new_err(message),
        ErrorKind::Io => PyOSError::new_err(message),
        ErrorKind::Cancelled => PyKeyboardInterrupt::new_err(message),
        _ => {
            let remedies = Vec::from_iter(error.remedies().iter().map(reading_and_changes));
            LibraryRefusal::new_err((message, with_keywords(&error.reason()), remedies))
        }
    }
}

pub fn parse<T: FromStr<Err = InvalidValue>>(text: &str) -> PyResult<T> {
    let parsed = text.parse::<T>();
    parsed.map_err(|cause| Refusal::new_err(cause.to_string()))
}

fn reading_and_changes(remedy: &Remedy) -> (String, Vec<FlagChange>) {
    let changes = remedy.changes().iter().map(|change| match change {
        Change::Give(flag, values) => (*flag, values.clone()),
        Change::LeaveOut(flag) => (*flag, Vec::new()),
    });
    (with_keywords(remedy.reading()), changes.collect())
}

/// Warnings that wait until the work is done, since only then is the GIL held.
#[derive(Default)]
pub struct Warnings(Vec<String>);

impl Warnings {
    pub fn extend(&mut self, warnings: impl IntoIterator<Item = String>) {
        self.0.extend(warnings);
    }

    pub fn only_case<'c>(&mut self, cases: &'c Cases) -> Result<Case<'c>, Error> {
        self.extend(cases.warnings());
        cases.only().inspect(|case| self.extend(case.warnings()))
    }

    pub fn issue(self, py: Python) -> PyResult<()> {
        for warning in self.0 {
            let message = CString::new(with_keywords(&warning))?;
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, STACK_LEVEL)?;
        }
        Ok(())
    }
}

/// Writes each flag, such as `--by-length`, as its keyword in backticks.
pub fn with_keywords(message: &str) -> String {
    let mut words = Vec::new();
    for word in message.split(' ') {
        let flag = word.strip_prefix("--").unwrap_or_default();
        let is_of_name = |symbol: char| symbol.is_ascii_lowercase() || symbol == '-';
        let (name, rest) = flag.split_at(
            flag.find(|symbol| !is_of_name(symbol))
                .unwrap_or(flag.len()),
        );
        if name.is_empty() || name == "help" {
            words.push(word.into());
        } else {
            words.push(format!("`{}`{rest}", name.replace('-', "_")));
        }
    }
    words.join(" ")
}
