//! Following and cancelling work from another thread.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use gridsweep_base::Interrupt;
use gridsweep_run::sweep::{PassProgress, Progress};

/// Shows how far a [`Request`](crate::Request) has come, and can cancel it. Clones share their state.
///
/// ```
/// use gridsweep::{ErrorKind, Monitor, Purpose, Request};
///
/// let monitor = Monitor::new();
/// let request = Request::new().board(8, 8).only(&["backtrack"]).monitor(&monitor);
/// let count = std::thread::spawn(move || request.load(Purpose::Count)?.only()?.values());
///
/// while monitor.activity().is_none() {
///     std::thread::yield_now();
/// }
/// monitor.cancel();
/// assert_eq!(count.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
/// ```
#[derive(Clone, Default)]
pub struct Monitor(pub(super) Arc<Progress>);

impl Monitor {
    /// A monitor that follows nothing until it is given to [`Request::monitor`](crate::Request::monitor).
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends the work soon, with an error of the kind [`Cancelled`](crate::ErrorKind::Cancelled). A sweep first writes
    /// what it has finished. Cancelling cannot be undone: later work needs a new monitor.
    pub fn cancel(&self) {
        self.0.interrupt.store(true, Relaxed);
    }

    /// The share of all the work that is done, from 0 to 1. Every case is taken to be as long as any other.
    pub fn share(&self) -> f64 {
        self.0.share()
    }

    /// The number of cases.
    pub fn cases(&self) -> usize {
        self.0.units()
    }

    /// The number of cases that are done.
    pub fn cases_done(&self) -> usize {
        self.0.units_done()
    }

    /// The case and solver that are running now, such as `4x5 round-trips, frontier`.
    pub fn activity(&self) -> Option<String> {
        Some(self.pass()?.activity())
    }

    /// The warnings that solvers have given since the last call, such as that a file of `--spill` was damaged.
    pub fn take_warnings(&self) -> Vec<String> {
        self.0.take_warnings()
    }

    pub(crate) fn pass(&self) -> Option<PassProgress> {
        self.0.pass()
    }

    /// The flag that [`Monitor::cancel`] sets, for a signal handler.
    pub(crate) fn interrupt(&self) -> Interrupt {
        self.0.interrupt.clone()
    }
}
