//! Gets the bytes of a file or a pipe, and gives up as soon as they cannot be an input.
//!
//! Reading goes a chunk at a time, so that a film in a folder of mazes, or a device that never ends, costs one chunk.

use std::{
    fs::File,
    io,
    io::Read,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use gridsweep_base::{Refusal, sys::pipes};
use memchr::memchr_iter;

use crate::{
    image,
    limits::{InputLimits, MAX_LINES},
    text,
};

const CHUNK_BYTES: usize = 64 << 10;
/// This much of a file shows whether it is text.
const START_BYTES: usize = 1 << 20;
/// How long to wait for a named pipe's writer, which may be started just after this process.
const WAIT_FOR_WRITER: Duration = Duration::from_secs(1);
/// The least and the most time between two looks at a silent pipe.
const PIPE_POLLS: [Duration; 2] = [Duration::from_micros(200), Duration::from_millis(5)];

pub fn read_file(path: &Path, limits: &InputLimits) -> Result<Vec<u8>, Refusal> {
    ChunkReader::open(path, limits)?.read_to_end()
}

pub struct ChunkReader {
    file: File,
    /// What was read and has not been taken.
    pub bytes: Vec<u8>,
    pub has_ended: bool,
    /// Whether an end of the file may only mean that its writer is still to come.
    awaits_writer: bool,
    /// When the clock of `--timeout` was started.
    pub began: Instant,
    limits: InputLimits,
}

impl ChunkReader {
    pub fn open(path: &Path, limits: &InputLimits) -> Result<Self, Refusal> {
        let file = pipes::open_without_waiting(path).map_err(cannot_read)?;
        Ok(Self {
            awaits_writer: pipes::is_pipe(&file) && path != pipes::STANDARD_INPUT,
            file,
            bytes: Vec::new(),
            has_ended: false,
            began: Instant::now(),
            limits: *limits,
        })
    }

    pub fn read_to_end(mut self) -> Result<Vec<u8>, Refusal> {
        while !self.has_ended && self.bytes.len() < START_BYTES {
            self.add_chunk()?;
        }
        if self.bytes.len() < START_BYTES {
            return Ok(self.bytes);
        }

        let is_text = !image::is_image(&self.bytes);
        if is_text {
            text::check_start(&self.bytes)?;
        }
        let length = self.file.metadata().map_or(0, |metadata| metadata.len());
        self.limits.check_file(length)?;
        let mut line_ends = LineEnds::default();
        self.bytes
            .reserve_exact((length as usize).saturating_sub(self.bytes.len()));
        loop {
            if is_text {
                line_ends.check(&self.bytes)?;
            }
            if self.has_ended {
                return Ok(self.bytes);
            }
            self.add_chunk()?;
        }
    }

    /// Waits until there are more bytes or the file ends, and adds those that have come.
    pub fn add_chunk(&mut self) -> Result<(), Refusal> {
        if self.bytes.len() > START_BYTES {
            self.limits.check_file(self.bytes.len() as u64)?;
        }
        let mut chunk = [0; CHUNK_BYTES];
        let asked = Instant::now();
        loop {
            match self.file.read(&mut chunk) {
                Ok(0) if self.awaits_writer => {
                    if self.began.elapsed() > WAIT_FOR_WRITER {
                        return Err(
                            "it is a pipe that nothing writes to: start its writer first".into(),
                        );
                    }
                }
                Ok(count) => {
                    self.bytes.extend_from_slice(&chunk[..count]);
                    self.has_ended = count == 0;
                    self.awaits_writer = false;
                    return Ok(());
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    let timeout = self.limits.timeout;
                    if timeout.is_some_and(|timeout| self.began.elapsed() > timeout) {
                        return Err("it is a pipe that did not end in time: raise --timeout".into());
                    }
                }
                Err(error) => return Err(cannot_read(error)),
            }
            thread::sleep((asked.elapsed() / 10).clamp(PIPE_POLLS[0], PIPE_POLLS[1]));
        }
    }
}

/// Counts of the line ends read so far. A file can end its lines with LF, CR or both.
#[derive(Default)]
struct LineEnds {
    line_feeds: usize,
    carriage_returns: usize,
    counted_bytes: usize,
}

impl LineEnds {
    /// Counts the line ends added to `bytes` since the last call, and refuses a file with too many.
    fn check(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let new = &bytes[self.counted_bytes..];
        self.line_feeds += memchr_iter(b'\n', new).count();
        self.carriage_returns += memchr_iter(b'\r', new).count();
        self.counted_bytes = bytes.len();
        if self.line_feeds.max(self.carriage_returns) > MAX_LINES {
            return Err(format!("it has over {MAX_LINES} lines, which is the limit on a file: split it, or move it out of the way").into());
        }
        Ok(())
    }
}

fn cannot_read(error: io::Error) -> Refusal {
    Refusal::from(format!("cannot read it: {error}"))
}
