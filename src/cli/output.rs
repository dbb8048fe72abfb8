//! Results go to standard output and notes to standard error. Neither panics if its reader has gone.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use gridsweep_base::{Context, usage_error};

use crate::api::{Result, printable};

pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    let written = out.write_all(text.as_ref()).and_then(|()| out.flush());
    Ok(written.with_context(|| "cannot write to standard output")?)
}

pub fn note(line: impl AsRef<str>) {
    _ = writeln!(io::stderr(), "{}", printable(line.as_ref()));
}

pub fn warn(warning: impl AsRef<str>) {
    note(format!("warning: {}", warning.as_ref()));
}

/// Refuses to write `output` if it is the file `input`, by any path.
pub fn check_is_not_input(output: &Path, input: &Path) -> Result<()> {
    if let (Ok(written), Ok(read)) = (fs::canonicalize(output), fs::canonicalize(input))
        && written == read
    {
        usage_error!(
            "{} is an input, and would be lost: write to another name",
            output.display()
        );
    }
    Ok(())
}
