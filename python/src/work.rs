//! Runs the library on another thread. Python handles Ctrl-C only on its main thread, so that one must stay free.

use std::{
    sync::{
        Mutex, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use gridsweep::{Error, Monitor};
use pyo3::{exceptions::PyRuntimeError, prelude::*};

use crate::messages::{Warnings, exception};

pub const SIGNAL_POLL: Duration = Duration::from_millis(50);
/// Work that is cancelled gets this long to end and to free its memory. After that it ends in the background.
const TIME_TO_STOP: Duration = Duration::from_millis(600);
/// That of a main thread on Linux.
const STACK_BYTES: usize = 8 << 20;

/// Does `work`, which `monitor` can cancel, and issues its warnings.
pub fn run<T: Send + 'static>(
    py: Python,
    monitor: &Monitor,
    work: impl FnOnce(&mut Warnings) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let (sender, outcome) = mpsc::channel();
    spawn(move || {
        let mut warnings = Warnings::default();
        let result = work(&mut warnings);
        _ = sender.send((result, warnings));
    })?;
    let outcome = Mutex::new(outcome);
    let outcome = receive(py, &outcome).inspect_err(|_| {
        monitor.cancel();
        _ = receive_within(py, &outcome, TIME_TO_STOP);
    })?;
    let (result, mut warnings) = outcome.ok_or_else(panicked)?;
    warnings.extend(monitor.take_warnings());
    warnings.issue(py)?;
    result.map_err(exception)
}

pub fn spawn(work: impl FnOnce() + Send + 'static) -> PyResult<()> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?;
    Ok(())
}

/// The next message, or `None` if its sender has gone. An error comes from a signal's handler.
pub fn receive<T: Send>(py: Python, messages: &Mutex<Receiver<T>>) -> PyResult<Option<T>> {
    loop {
        match receive_within(py, messages, SIGNAL_POLL) {
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            message => return Ok(message.ok()),
        }
    }
}

fn receive_within<T: Send>(
    py: Python,
    messages: &Mutex<Receiver<T>>,
    time: Duration,
) -> Result<T, RecvTimeoutError> {
    py.detach(|| {
        messages
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .recv_timeout(time)
    })
}

pub fn panicked() -> PyErr {
    PyRuntimeError::new_err(
        "gridsweep failed, which is a bug: please report it, with what it printed",
    )
}
