//! Runs the library on another thread. Python handles Ctrl-C only on its main thread, so that one must stay free.
//!
//! While it waits, the calling thread runs the jobs that the work sends back to it. So a user's function runs on the
//! user's own thread, where Ctrl-C, a debugger and thread-local state all work as usual.

use std::{
    io,
    sync::{
        Mutex, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use gridsweep::{Error, Monitor};
use pyo3::{
    exceptions::{PyBaseException, PyRuntimeError},
    prelude::*,
};
use rayon::ThreadPoolBuilder;

use crate::messages::{Warnings, exception};

pub const SIGNAL_POLL: Duration = Duration::from_millis(50);
/// Work that is cancelled gets this long to end and to free its memory. After that it ends in the background.
const TIME_TO_STOP: Duration = Duration::from_millis(600);
/// That of a main thread on Linux.
const STACK_BYTES: usize = 8 << 20;

/// An error from a job cancels the work, as Ctrl-C does.
pub type Job = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

/// The exception that cancelled some work, which is for the package to raise.
pub type Interrupt = Option<Py<PyBaseException>>;

/// Work on its own thread. It has ended once it has dropped every sender of jobs.
struct Worker<T> {
    thread: JoinHandle<(Result<T, Error>, Warnings)>,
    jobs: Mutex<Receiver<Job>>,
}

/// Does `work`, which `monitor` can cancel, and issues its warnings.
pub fn run<T: Send + 'static>(
    py: Python,
    monitor: &Monitor,
    work: impl FnOnce(&mut Warnings) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let worker = Worker::start(|warnings, _| work(warnings))?;
    if let Err(interrupt) = worker.serve(py) {
        monitor.cancel();
        _ = receive_within(py, &worker.jobs, TIME_TO_STOP);
        return Err(interrupt);
    }
    worker.finish(py, monitor)
}

/// As [`run`], for work that sends jobs, and that has results even if it is cancelled. Only a second Ctrl-C loses those.
pub fn run_with_jobs<T: Send + 'static>(
    py: Python,
    monitor: &Monitor,
    work: impl FnOnce(&mut Warnings, &Sender<Job>) -> Result<T, Error> + Send + 'static,
) -> PyResult<(T, Interrupt)> {
    // A sweep prices solvers outside its own pools. After a fork, rayon's global pool has no threads to do that.
    let pool = ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    let pool = pool.map_err(io::Error::other)?;
    let worker = Worker::start(move |warnings, jobs| pool.install(|| work(warnings, jobs)))?;
    let Err(interrupt) = worker.serve(py) else {
        return Ok((worker.finish(py, monitor)?, None));
    };
    monitor.cancel();
    while let Some(job) = receive(py, &worker.jobs)? {
        drop(job);
    }
    match worker.thread.join() {
        Ok((Ok(results), _)) => Ok((results, Some(interrupt.into_value(py)))),
        _ => Err(interrupt),
    }
}

impl<T: Send + 'static> Worker<T> {
    fn start(
        work: impl FnOnce(&mut Warnings, &Sender<Job>) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, jobs) = mpsc::channel();
        let thread = spawn(move || {
            let mut warnings = Warnings::default();
            (work(&mut warnings, &sender), warnings)
        })?;
        let jobs = Mutex::new(jobs);
        Ok(Self { thread, jobs })
    }

    /// Runs jobs until the work has ended.
    fn serve(&self, py: Python) -> PyResult<()> {
        while let Some(job) = receive(py, &self.jobs)? {
            job(py)?;
        }
        Ok(())
    }

    fn finish(self, py: Python, monitor: &Monitor) -> PyResult<T> {
        let (result, mut warnings) = self.thread.join().map_err(|_| panicked())?;
        warnings.extend(monitor.take_warnings());
        warnings.issue(py)?;
        result.map_err(exception)
    }
}

pub fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<JoinHandle<T>> {
    Ok(thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?)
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
