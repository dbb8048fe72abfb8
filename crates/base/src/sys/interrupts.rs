//! What this process does when it is asked to end.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
};

use signal_hook::flag;

use super::signals;

/// The handling of termination signals. At first they end the process at once, whatever it is waiting for.
pub struct Interrupts {
    exits: Arc<AtomicBool>,
    /// Set by a signal that came after [`Interrupts::defer`].
    flag: Arc<AtomicBool>,
}

impl Interrupts {
    pub fn exit_with(status: i32, flag: Arc<AtomicBool>) -> io::Result<Self> {
        let interrupts = Self {
            exits: Arc::new(AtomicBool::new(true)),
            flag,
        };
        for signal in signals::handled_requests_to_end() {
            flag::register_conditional_shutdown(signal, status, interrupts.exits.clone())?;
            flag::register(signal, interrupts.flag.clone())?;
        }
        signals::fail_writes_past_file_size_limit()?;
        Ok(interrupts)
    }

    /// Makes later signals only set the flag, so that the process can finish writing its files.
    pub fn defer(&self) {
        self.exits.store(false, SeqCst);
    }
}
