//! How a command ends.

use anyhow::Result;

use super::output::{is_closed_pipe, note, print};
use crate::{plan::UsageError, solve::Stop, sys::signals::Interrupts};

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
    pub fn after(error: &anyhow::Error) -> Self {
        if is_closed_pipe(error) {
            return Exit::Done;
        }
        note(format!("error: {error:#}"));
        if error.is::<UsageError>() {
            Exit::Usage
        } else if error.downcast_ref() == Some(&Stop::Interrupted) {
            Exit::Interrupted
        } else {
            Exit::Fault
        }
    }

    /// Prints the last words of a command whose exit status must stand even if nobody reads them.
    pub fn after_printing(self, text: impl AsRef<[u8]>) -> Result<Exit> {
        match print(text) {
            Err(error) if !is_closed_pipe(&error) => Err(error),
            _ => Ok(self),
        }
    }
}

/// Ctrl-C, SIGTERM and SIGHUP end the command at once, until it defers them.
pub fn exit_on_interrupt() -> Result<Interrupts> {
    Ok(Interrupts::exit_with(Exit::Interrupted as i32)?)
}
