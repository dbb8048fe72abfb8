//! How a command ends.

use gridsweep_base::sys::interrupts::Interrupts;

use super::output::{note, print};
use crate::api::{Error, ErrorKind, Monitor, Result};

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Fault = 1,
    Usage = 2,
    Interrupted = 130,
}

impl Exit {
    pub fn fault_if(has_fault: bool) -> Self {
        if has_fault { Exit::Fault } else { Exit::Done }
    }

    /// Says what went wrong, in one line.
    pub fn after(error: Error) -> Self {
        if error.is_closed_pipe() {
            return Exit::Done;
        }
        note(format!("error: {error}"));
        match error.kind() {
            ErrorKind::Usage => Exit::Usage,
            ErrorKind::Cancelled => Exit::Interrupted,
            _ => Exit::Fault,
        }
    }

    /// Prints a command's final output. The exit status stands even if nobody reads that output.
    pub fn after_printing(self, text: impl AsRef<[u8]>) -> Result<Exit> {
        match print(text) {
            Err(error) if !error.is_closed_pipe() => Err(error),
            _ => Ok(self),
        }
    }
}

/// Ctrl-C, SIGTERM and SIGHUP end the command at once, until it defers them. Then they cancel its work.
pub fn exit_on_interrupt(monitor: &Monitor) -> Result<Interrupts> {
    Ok(Interrupts::exit_with(
        Exit::Interrupted as i32,
        monitor.interrupt(),
    )?)
}
