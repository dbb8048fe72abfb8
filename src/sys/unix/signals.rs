//! The signals that ask a process to end.

use std::{
    io, mem, ptr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
};

use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ},
    flag,
    iterator::Signals,
    low_level::signal_name,
};

const REQUESTS_TO_END: [i32; 3] = [SIGINT, SIGTERM, SIGHUP];

pub fn is_request_to_end(signal: i32) -> bool {
    REQUESTS_TO_END.contains(&signal)
}

pub fn name(signal: i32) -> String {
    signal_name(signal).map_or(format!("signal {signal}"), String::from)
}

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
        for signal in REQUESTS_TO_END {
            // `nohup` asks for a hangup to be ignored, and a handler would undo that.
            if signal != SIGHUP || !is_ignored(signal) {
                flag::register_conditional_shutdown(signal, status, interrupts.exits.clone())?;
                flag::register(signal, interrupts.flag.clone())?;
            }
        }
        // With SIGXFSZ handled, a limit on file size fails the write, as a full disk does.
        flag::register(SIGXFSZ, Arc::default())?;
        Ok(interrupts)
    }

    /// Makes later signals only set the flag, so that the process can finish writing its files.
    pub fn defer(&self) {
        self.exits.store(false, SeqCst);
    }
}

#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zero is a valid `sigaction`, and with no new action the call only writes the current one into it.
    unsafe {
        let mut current: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

/// Queues termination signals from the moment that it is made, so that none is missed.
pub struct Listener(Signals);

impl Listener {
    pub fn new() -> io::Result<Self> {
        Signals::new(REQUESTS_TO_END).map(Self)
    }

    pub fn wait(&mut self) {
        self.0.forever().next();
    }
}
