//! Enforces `--timeout` on the untimed commands, even in code that never checks the clock, such as reading a huge file.
//!
//! These commands have nothing to save, so a watchdog can simply end the process.

use std::{
    process,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use super::{exit::Exit, output::note};

/// A solver gets this long to notice the time by itself.
const GRACE: Duration = Duration::from_millis(300);

pub struct Deadline {
    timeout: Option<Duration>,
    began: Instant,
}

impl Deadline {
    /// The deadline's clock starts now.
    pub fn new(timeout: Option<Duration>) -> Self {
        Self {
            timeout,
            began: Instant::now(),
        }
    }

    /// Restarts the clock. The limit applies to each unit, including the reading that came before it.
    pub fn restart(&mut self) {
        self.began = Instant::now();
    }

    /// `subject` names the work to the user.
    pub fn guard<T>(&self, subject: &str, work: impl FnOnce() -> T) -> T {
        let Some(timeout) = self.timeout else {
            return work();
        };
        let left = timeout
            .saturating_add(GRACE)
            .saturating_sub(self.began.elapsed());
        let (running, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                if ended.recv_timeout(left) == Err(RecvTimeoutError::Timeout) {
                    note(format!("error: {subject} ran out of time: raise --timeout"));
                    process::exit(Exit::Fault as i32);
                }
            });
            let _running = running;
            work()
        })
    }
}
