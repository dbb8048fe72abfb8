//! The folder of one count, within the folder of `--spill`:
//!
//! ```text
//! gridsweep-8c1f0a7b52d3e694-1/    named after a hash of the count's steps
//!     lock                         held for as long as the count runs
//!     checkpoint                   a checksum, and the count's state as JSON
//!     17.counts  17.index          a layer
//! ```
//!
//! A layer counts only once the checkpoint names it. The checkpoint is replaced in one step, and only then are the
//! older layers removed. So the count can be killed at any moment.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use gridsweep_base::Stop;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::layers::store::CountState;

const LOCK: &str = "lock";
const CHECKPOINT: &str = "checkpoint";
const DRAFT: &str = "checkpoint.new";

#[derive(Clone, Copy, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum FileKind {
    Counts,
    Index,
}

pub struct CountFolder {
    path: PathBuf,
    /// The hash of the count's steps.
    id: u64,
    lock: File,
    next_number: AtomicU64,
    damaged_file: Mutex<Option<PathBuf>>,
}

impl CountFolder {
    /// The folder that the count with this `id` has, unless the same count is running there already.
    pub fn usual_path(parent: &Path, id: u64) -> PathBuf {
        path_of_copy(parent, id, 1)
    }

    /// Makes or takes over a folder for the count with this `id`.
    pub fn lock(parent: &Path, id: u64) -> Result<Self, Stop> {
        let mut copy = 1;
        loop {
            let path = path_of_copy(parent, id, copy);
            match lock(&path) {
                Ok(lock) => {
                    return Ok(Self {
                        path,
                        id,
                        lock,
                        next_number: AtomicU64::new(0),
                        damaged_file: Mutex::default(),
                    });
                }
                Err(TryLockError::WouldBlock) => copy += 1,
                Err(TryLockError::Error(error)) => {
                    return Err(Stop::Disk(format!(
                        "cannot use {}: {error}: give --spill a folder that you can write in",
                        parent.display()
                    )));
                }
            }
        }
    }

    pub fn path_of(&self, number: u64, kind: FileKind) -> PathBuf {
        self.path.join(format!("{number}.{kind}"))
    }

    /// A number for a new layer.
    pub fn next_number(&self) -> u64 {
        self.next_number.fetch_add(1, Relaxed)
    }

    /// The state at the last checkpoint, if there is one. Whatever was written after it is removed.
    pub fn load(&self) -> Result<Option<CountState<LayerFile>>, Stop> {
        let path = self.path.join(CHECKPOINT);
        let bytes = match fs::read(&path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(self.unreadable(&path, error)),
        };
        let state: CountState<LayerFile> = bytes
            .split_first_chunk()
            .filter(|(checksum, json)| **checksum == self.checksum_of(json))
            .and_then(|(_, json)| serde_json::from_slice(json).ok())
            .ok_or_else(|| self.damaged(&path))?;
        let numbers = numbers_in(&state);
        self.next_number
            .store(numbers.iter().max().map_or(0, |last| last + 1), Relaxed);
        self.remove_layers_except(&numbers);
        Ok(Some(state))
    }

    /// Makes `state` the checkpoint, and removes the layers that it does not name.
    pub fn save(&self, state: &CountState<LayerFile>) -> Result<(), Stop> {
        let json = serde_json::to_vec(state).expect("a state is plain data");
        let draft = self.path.join(DRAFT);
        fs::write(&draft, [&self.checksum_of(&json)[..], &json].concat())
            .and_then(|()| fs::rename(draft, self.path.join(CHECKPOINT)))
            .map_err(|error| self.unwritable(error))?;
        self.remove_layers_except(&numbers_in(state));
        Ok(())
    }

    /// The seed makes the checkpoint of another count fail, as a damaged one does.
    fn checksum_of(&self, json: &[u8]) -> [u8; 8] {
        xxh3_64_with_seed(json, self.id).to_le_bytes()
    }

    pub fn remove(&self, layer: LayerFile) {
        for kind in [FileKind::Counts, FileKind::Index] {
            _ = fs::remove_file(self.path_of(layer.number, kind));
        }
    }

    /// A file that cannot be removed only takes up room, so that is no reason to stop the count.
    fn remove_layers_except(&self, numbers: &[u64]) {
        for entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            if let Some((number, kind)) = entry.file_name().to_string_lossy().split_once('.')
                && kind.parse::<FileKind>().is_ok()
                && number
                    .parse()
                    .is_ok_and(|number| !numbers.contains(&number))
            {
                _ = fs::remove_file(entry.path());
            }
        }
    }

    /// Removes the checkpoint and all layers.
    pub fn clear(&self) {
        for name in [CHECKPOINT, DRAFT] {
            _ = fs::remove_file(self.path.join(name));
        }
        self.remove_layers_except(&[]);
    }

    /// Removes the count's files, and the folder too unless somebody has put other files in it.
    pub fn close(self) {
        self.clear();
        _ = fs::remove_file(self.path.join(LOCK));
        drop(self.lock);
        _ = fs::remove_dir(self.path);
    }

    /// The file that was found to be damaged since the last call, if any.
    pub fn take_damaged_file(&self) -> Option<PathBuf> {
        self.damaged_file.lock().expect("no worker panics").take()
    }

    pub fn damaged(&self, file: &Path) -> Stop {
        *self.damaged_file.lock().expect("no worker panics") = Some(file.into());
        Stop::Disk(format!(
            "{} changed while the count ran: check the disk, and run the command again",
            file.display()
        ))
    }

    pub fn unreadable(&self, file: &Path, error: io::Error) -> Stop {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::UnexpectedEof => self.damaged(file),
            _ => Stop::Disk(format!("cannot read {}: {error}", file.display())),
        }
    }

    pub fn unwritable(&self, error: io::Error) -> Stop {
        Stop::Disk(format!(
            "cannot write in {}: {error}: make room, and run the same command again",
            self.path.display()
        ))
    }
}

fn path_of_copy(parent: &Path, id: u64, copy: u32) -> PathBuf {
    parent.join(format!("gridsweep-{id:016x}-{copy}"))
}

fn lock(folder: &Path) -> Result<File, TryLockError> {
    fs::create_dir_all(folder).map_err(TryLockError::Error)?;
    let path = folder.join(LOCK);
    let file = File::options()
        .create(true)
        .write(true)
        .truncate(false)
        .open(&path)
        .map_err(TryLockError::Error)?;
    file.try_lock()?;
    // The count that had the lock may just have ended, and be removing the folder.
    if path.exists() {
        Ok(file)
    } else {
        Err(TryLockError::WouldBlock)
    }
}

fn numbers_in(state: &CountState<LayerFile>) -> Vec<u64> {
    let kept = state.kept.iter().map(|kept| kept.layer.number);
    kept.chain([state.layer.number]).collect()
}

/// A finished layer on disk.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct LayerFile {
    /// The number in the names of its files.
    pub number: u64,
    pub rows: usize,
    /// The number of words that the shapes take in the index.
    pub shape_words: usize,
    pub checksum: u64,
}
