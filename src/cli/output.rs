//! Results go to standard output and notes to standard error. Neither panics if its reader has gone.

use std::io::{self, Write};

use anyhow::{Context, Result};

use crate::api::printable;

pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    let written = out.write_all(text.as_ref()).and_then(|()| out.flush());
    written.context("cannot write to standard output")
}

pub fn note(line: impl AsRef<str>) {
    _ = writeln!(io::stderr(), "{}", printable(line.as_ref()));
}

pub fn warn(warning: impl AsRef<str>) {
    note(format!("warning: {}", warning.as_ref()));
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
