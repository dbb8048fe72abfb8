//! The signals that ask a process to end.

use std::{io, mem, ptr, sync::Arc};

use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ},
    flag,
    iterator::Signals,
    low_level::signal_name,
};

use crate::sys::usage::Termination;

const REQUESTS_TO_END: [i32; 3] = [SIGINT, SIGTERM, SIGHUP];

pub(super) fn termination_by(signal: i32) -> Termination {
    let name = signal_name(signal).map_or(format!("signal {signal}"), String::from);
    if REQUESTS_TO_END.contains(&signal) {
        Termination::Ended(name)
    } else {
        Termination::Crashed(name)
    }
}

/// `nohup` asks for a hangup to be ignored, and a handler would undo that.
pub fn handled_requests_to_end() -> impl Iterator<Item = i32> {
    REQUESTS_TO_END
        .into_iter()
        .filter(|&signal| signal != SIGHUP || !is_ignored(signal))
}

/// Makes a limit on file size fail the write, as a full disk does, and not end the process.
pub fn fail_writes_past_file_size_limit() -> io::Result<()> {
    flag::register(SIGXFSZ, Arc::default()).map(drop)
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
