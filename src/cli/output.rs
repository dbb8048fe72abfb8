//! Results go to standard output and notes to standard error. Neither panics if its reader has gone.

use std::{
    io::{self, Write},
    sync::{Arc, atomic::AtomicBool},
};

use anyhow::{Context, Result};
use signal_hook::{
    consts::{SIGINT, SIGTERM, SIGXFSZ},
    flag,
};

use super::Exit;
use crate::{report::printable, solve::Interrupt};

pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref())
        .and_then(|()| out.flush())
        .context("cannot write to standard output")
}

/// Prints the last words of a command whose exit status must stand even if nobody reads them.
pub fn conclude(text: impl AsRef<[u8]>, exit: Exit) -> Result<Exit> {
    print(text)
        .or_else(|error| {
            if is_closed_pipe(&error) {
                Ok(())
            } else {
                Err(error)
            }
        })
        .map(|()| exit)
}

pub fn note(line: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "{}", printable(line.as_ref()));
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// For a command that has files to finish: a signal only sets the flag.
pub fn catch_interrupts() -> Result<Interrupt> {
    let interrupt = Interrupt::default();
    for signal in [SIGINT, SIGTERM] {
        flag::register(signal, interrupt.clone())?;
    }
    // A limit on file size then fails the write, as a full disk does.
    flag::register(SIGXFSZ, Arc::default())?;
    Ok(interrupt)
}

/// For a command that has nothing to save.
pub fn exit_on_interrupt() -> Result<()> {
    flag::register_conditional_shutdown(
        SIGINT,
        Exit::Interrupted as i32,
        Arc::new(AtomicBool::new(true)),
    )?;
    Ok(())
}
