//! How a child process ended, and what it used.

use std::time::Duration;

/// A figure that the system does not give is zero.
pub struct Usage {
    pub termination: Termination,
    pub cpu: Duration,
    /// The peak memory of the largest single process.
    pub peak_bytes: u64,
}

pub enum Termination {
    Exited(i32),
    /// It was asked to end, by the signal of this name.
    Ended(String),
    /// It was ended by the signal or the exception of this name.
    Crashed(String),
}

/// What a child spent on confining itself, before its program began.
#[derive(Default)]
pub struct Overhead {
    pub time: Duration,
    pub cpu: Duration,
}
