//! The signals that ask a process to end.

use std::{
    io,
    sync::{Arc, atomic::AtomicBool},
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

/// For a command that has files to finish: a signal only sets the flag.
pub fn catch_interrupts() -> io::Result<Arc<AtomicBool>> {
    let interrupt = Arc::<AtomicBool>::default();
    for signal in [SIGINT, SIGTERM] {
        flag::register(signal, interrupt.clone())?;
    }
    // A limit on file size then fails the write, as a full disk does.
    flag::register(SIGXFSZ, Arc::default())?;
    Ok(interrupt)
}

/// For a command that has nothing to save.
pub fn exit_on_interrupt(status: i32) -> io::Result<()> {
    let always = Arc::new(AtomicBool::new(true));
    flag::register_conditional_shutdown(SIGINT, status, always)?;
    Ok(())
}

/// Holds requests to end from the moment that it is made, so that none is missed.
pub struct Listener(Signals);

impl Listener {
    pub fn new() -> io::Result<Self> {
        Signals::new(REQUESTS_TO_END).map(Self)
    }

    pub fn wait(&mut self) {
        self.0.forever().next();
    }
}
