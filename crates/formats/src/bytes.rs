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

const CHUNK_BYTES: u64 = 1 << 20;
/// How long to wait for a named pipe's writer, which may be started just after this process.
const WAIT_FOR_WRITER: Duration = Duration::from_secs(1);
const PIPE_POLL: Duration = Duration::from_micros(200);

pub fn read_file(path: &Path, limits: &InputLimits) -> Result<Vec<u8>, Refusal> {
    let file = pipes::open_without_waiting(path).map_err(cannot_read)?;
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    let mut reader = ChunkReader {
        file,
        bytes: Vec::new(),
        began: Instant::now(),
        timeout: limits.timeout,
    };
    if !reader.add_chunk()? {
        return Ok(reader.bytes);
    }

    let is_text = !image::is_image(&reader.bytes);
    if is_text {
        text::check_start(&reader.bytes)?;
    }
    limits.check_file(length)?;
    let mut line_ends = LineEnds::default();
    let mut has_more = true;
    reader
        .bytes
        .reserve_exact((length as usize).saturating_sub(reader.bytes.len()));
    loop {
        if is_text {
            line_ends.check(&reader.bytes)?;
        }
        if !has_more {
            return Ok(reader.bytes);
        }
        has_more = reader.add_chunk()?;
        limits.check_file(reader.bytes.len() as u64)?;
    }
}

struct ChunkReader {
    file: File,
    bytes: Vec<u8>,
    began: Instant,
    timeout: Option<Duration>,
}

impl ChunkReader {
    /// Reads one more chunk, and returns whether more may follow.
    fn add_chunk(&mut self) -> Result<bool, Refusal> {
        let mut chunk = (&self.file).take(CHUNK_BYTES);
        loop {
            match chunk.read_to_end(&mut self.bytes) {
                Ok(_) if self.bytes.is_empty() && pipes::is_pipe(&self.file) => {
                    if self.began.elapsed() > WAIT_FOR_WRITER {
                        return Err(
                            "it is a pipe that nothing writes to: start its writer first".into(),
                        );
                    }
                }
                Ok(_) => return Ok(chunk.limit() == 0),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    if self
                        .timeout
                        .is_some_and(|timeout| self.began.elapsed() > timeout)
                    {
                        return Err("it is a pipe that did not end in time: raise --timeout".into());
                    }
                }
                Err(error) => return Err(cannot_read(error)),
            }
            thread::sleep(PIPE_POLL);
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
