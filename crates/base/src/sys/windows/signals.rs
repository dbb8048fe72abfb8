//! Ctrl-C and Ctrl-Break, which the C runtime turns into signals.

use std::{io, thread};

use signal_hook::consts::{SIGBREAK, SIGINT, SIGTERM};

pub fn handled_requests_to_end() -> impl Iterator<Item = i32> {
    [SIGINT, SIGBREAK, SIGTERM].into_iter()
}

pub fn fail_writes_past_file_size_limit() -> io::Result<()> {
    Ok(())
}

/// A supervisor gets no Ctrl-C. If it is ended in another way, its job ends the program.
pub struct Listener;

impl Listener {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn wait(&mut self) {
        loop {
            thread::park();
        }
    }
}
