//! A run's journal on disk: locking it, reading it, and appending to it from any thread.

use std::{
    fs::{File, TryLockError},
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use gridsweep_base::{Context, Result, input_error, sys::permissions, usage_error};

use super::{lines, record::Record, run::Run};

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
        let intact_length =
            lines::replay(BufReader::new(&writer.file), |record| run.apply(record))?;
        writer.file.set_len(intact_length)?;
        writer.file.seek(SeekFrom::End(0))?;
        drop(writer);
        if intact_length == 0 {
            self.append(&Record::Format(lines::FORMAT))?;
        }
        Ok(run)
    }

    /// Nothing is written while a clock runs, so the wait for the disk is part of no timing.
    pub fn append(&self, record: &Record) -> Result<()> {
        let line = lines::encode(record)?;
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
    lines::replay(BufReader::new(file), |record| run.apply(record))?;
    if run.sessions.is_empty() {
        input_error!("its journal is empty or damaged: sweep again");
    }
    run.judge();
    Ok(run)
}
