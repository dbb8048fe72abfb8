//! A run's journal on disk: locking it, reading it, and appending to it from any thread.
//!
//! It has a line for each record: a CRC-32 in hex, a space, and JSON.

use std::{
    fs::{File, TryLockError},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use gridsweep_base::{Context, Result, input_error, sys::permissions, usage_error};

use super::{record::Record, run::Run};

pub const FILE_NAME: &str = "journal";
/// The most work that a power cut can lose. A crash of the program alone loses none that was recorded.
const SYNC_EVERY: Duration = Duration::from_secs(5);

/// A journal that this process alone may write.
pub struct Journal {
    path: PathBuf,
    writer: Mutex<Writer>,
}

struct Writer {
    file: File,
    synced: Instant,
    /// A failed write may leave part of a line. That is a torn tail only as long as nothing follows it.
    is_torn: bool,
}

impl Writer {
    fn write(&mut self, line: &[u8]) -> io::Result<()> {
        if self.is_torn {
            return Err(io::Error::other("an earlier write failed"));
        }
        self.file
            .write_all(line)
            .inspect_err(|_| self.is_torn = true)?;
        if self.synced.elapsed() > SYNC_EVERY {
            self.sync()?;
        }
        Ok(())
    }

    fn sync(&mut self) -> io::Result<()> {
        self.file.sync_data()?;
        self.synced = Instant::now();
        Ok(())
    }
}

impl Journal {
    /// Opens or makes the journal in `folder`, and keeps other sweeps out until it is dropped.
    pub(super) fn lock(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let shown = folder.display();
        let file = match permissions::open_as_only_writer(&path) {
            Ok(file) => file,
            Err(TryLockError::WouldBlock) => usage_error!(
                "another sweep is writing {shown}: wait for it, or name another folder"
            ),
            Err(TryLockError::Error(error)) => {
                return Err(error).with_context(|| format!("cannot write in {shown}"));
            }
        };
        let synced = Instant::now();
        Ok(Self {
            path,
            writer: Mutex::new(Writer {
                file,
                synced,
                is_torn: false,
            }),
        })
    }

    /// Returns the run so far, and makes the journal ready for more: cuts off a torn tail, or begins a new journal.
    pub(super) fn recover(&self) -> Result<Run> {
        let mut run = Run::default();
        let mut writer = self.writer();
        let intact_length = replay(BufReader::new(&writer.file), |record| run.apply(record))?;
        writer.file.set_len(intact_length)?;
        writer.file.seek(SeekFrom::End(0))?;
        drop(writer);
        if intact_length == 0 {
            self.append(&Record::Format(FORMAT))?;
        }
        Ok(run)
    }

    /// Nothing is written while a clock runs, so the wait for the disk is part of no timing.
    pub fn append(&self, record: &Record) -> Result<()> {
        let line = encode(record)?;
        self.writer().write(&line).with_context(|| {
            let path = self.path.display();
            format!("cannot write {path} (mend the cause, then --resume)")
        })
    }

    pub(super) fn sync(&self) -> io::Result<()> {
        self.writer().sync()
    }

    fn writer(&self) -> MutexGuard<'_, Writer> {
        self.writer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Run {
    /// Whether a sweep has begun to record in `folder`.
    pub fn has_begun(folder: &Path) -> bool {
        let Ok(file) = File::open(folder.join(FILE_NAME)) else {
            return false;
        };
        // The first line gives the format, and the second is the first session.
        let bytes = BufReader::new(file).bytes().map_while(Result::ok);
        bytes.filter(|&byte| byte == b'\n').nth(1).is_some()
    }

    /// Reads and checks the run in a folder, which another sweep may be writing.
    pub fn open(folder: &Path) -> Result<Run> {
        read(folder).with_context(|| format!("cannot open the run {}", folder.display()))
    }
}

fn read(folder: &Path) -> Result<Run> {
    if !folder.exists() {
        input_error!("there is no such folder");
    }
    let file = match File::open(folder.join(FILE_NAME)) {
        Ok(file) => file,
        Err(error) => match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => {
                input_error!("it has no journal: name a folder that `gridsweep sweep` wrote")
            }
            _ => return Err(error.into()),
        },
    };
    let mut run = Run::default();
    replay(BufReader::new(file), |record| run.apply(record))?;
    if run.sessions.is_empty() {
        input_error!("its journal is empty or damaged: sweep again");
    }
    run.judge();
    Ok(run)
}

/// The version of the format that is written, and the newest that can be read.
pub const FORMAT: u32 = 1;
/// The length of the checksum's eight hex digits and the space after them.
const CHECKSUM_LENGTH: usize = 9;

fn encode(record: &Record) -> io::Result<Vec<u8>> {
    let json = serde_json::to_vec(record)?;
    let mut line = Vec::with_capacity(CHECKSUM_LENGTH + json.len() + 1);
    write!(line, "{:08x} ", crc32fast::hash(&json))?;
    line.extend_from_slice(&json);
    line.push(b'\n');
    Ok(line)
}

/// The JSON of a line that is whole and matches its checksum.
fn intact_json(line: &[u8]) -> Option<&str> {
    let line = line.strip_suffix(b"\n")?.trim_ascii_end();
    let (digits, json) = line.split_at_checked(CHECKSUM_LENGTH)?;
    let checksum = u32::from_str_radix(str::from_utf8(digits).ok()?.trim_end(), 16).ok()?;
    // Checking the whole line once is faster than checking each of its strings.
    str::from_utf8(json)
        .ok()
        .filter(|_| checksum == crc32fast::hash(json))
}

/// Hands over each record, and returns the length of the journal without its torn tail.
///
/// A crash can tear only the end. So bad lines at the end are dropped, and a good line after a bad one means damage.
fn replay(mut journal: impl BufRead, mut apply: impl FnMut(Record) -> Result<()>) -> Result<u64> {
    let mut line = Vec::new();
    let mut intact_length = 0;
    let mut first_bad_line = None;

    for number in 1.. {
        line.clear();
        journal.read_until(b'\n', &mut line)?;
        // A sweep may be writing this line now, and its rest would look like damage.
        if !line.ends_with(b"\n") {
            break;
        }
        let Some(json) = intact_json(&line) else {
            if number == 1 {
                input_error!("its journal is damaged at line 1: sweep again");
            }
            first_bad_line.get_or_insert(number);
            continue;
        };
        if let Some(bad) = first_bad_line {
            input_error!(
                "its journal is damaged at line {bad}: restore it, or cut it off there and --resume"
            );
        }
        let damaged = || format!("its journal is damaged at line {number}");
        apply(parse(json, number)?).with_context(damaged)?;
        intact_length += line.len() as u64;
    }
    Ok(intact_length)
}

fn parse(json: &str, number: usize) -> Result<Record> {
    match serde_json::from_str(json) {
        Ok(Record::Format(format)) if format > FORMAT => input_error!(
            "it has format {format}, and this gridsweep reads up to {FORMAT}: install a newer one"
        ),
        Ok(record) => Ok(record),
        Err(error) => input_error!(
            "line {number} of its journal is not understood ({error}): install a newer gridsweep"
        ),
    }
}
