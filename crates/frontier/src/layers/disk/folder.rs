//! The folder of one count, within the folder of `--spill`:
//!
//! ```text
//! gridsweep-0.3.0-8c1f0a7b52d3e694-1/    named after the release, and a hash of the count's steps
//!     lock                               held for as long as the count runs
//!     checkpoint                         a checksum, and the count's state as JSON
//!     17.part  18.part                   parts of layers
//! ```
//!
//! A part counts only once the checkpoint names it. The parts reach the disk first, then the checkpoint is replaced in one
//! step, and only then are older parts removed. So the count can be killed, or lose its power, at any moment.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use bytesize::ByteSize;
use gridsweep_base::{Budget, Lease, Stop, sys::files};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{checkpoint::Checkpoint, part::Part};

const ANY_RELEASE: &str = "gridsweep-";
const THIS_RELEASE: &str = concat!("gridsweep-", env!("CARGO_PKG_VERSION"), "-");
const LOCK: &str = "lock";
const CHECKPOINT: &str = "checkpoint";
const DRAFT: &str = "checkpoint.new";
const PART_SUFFIX: &str = ".part";

pub struct CountFolder {
    path: PathBuf,
    /// The hash of the count's steps.
    id: u64,
    lock: File,
    /// The memory that the files take, if their file system keeps them there.
    memory: Option<Mutex<Lease>>,
    next_number: AtomicU64,
    damaged_file: Mutex<Option<PathBuf>>,
}

impl CountFolder {
    /// The folder that the count with this `id` has, unless the same count is running there already.
    pub fn usual_path(parent: &Path, id: u64) -> PathBuf {
        path_of_copy(parent, id, 1)
    }

    /// Makes or takes over a folder for the count with this `id`, which expects to write `disk_bytes`.
    pub fn lock(parent: &Path, id: u64, disk_bytes: u64, budget: &Budget) -> Result<Self, Stop> {
        fs::create_dir_all(parent).map_err(|error| unusable(parent, error))?;
        let mut memory = None;
        if files::is_in_memory(parent) {
            let lease = budget.reserve(disk_bytes);
            memory = Some(Mutex::new(
                lease.map_err(|_| lacks_memory(parent, disk_bytes))?,
            ));
        }
        let mut copy = 1;
        loop {
            let path = path_of_copy(parent, id, copy);
            if let Some(lock) = lock(&path, budget).map_err(|error| unusable(parent, error))? {
                return Ok(Self {
                    path,
                    id,
                    lock,
                    memory,
                    next_number: AtomicU64::new(0),
                    damaged_file: Mutex::default(),
                });
            }
            copy += 1;
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn path_of(&self, part: Part) -> PathBuf {
        self.path.join(format!("{}{PART_SUFFIX}", part.number))
    }

    /// A number for a new part.
    pub fn next_number(&self) -> u64 {
        self.next_number.fetch_add(1, Relaxed)
    }

    /// The folders in `parent` that hold a checkpoint of another release.
    pub fn of_other_releases(parent: &Path) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(ANY_RELEASE)
                && !name.starts_with(THIS_RELEASE)
                && entry.path().join(CHECKPOINT).exists()
            {
                folders.push(entry.path());
            }
        }
        folders
    }

    pub fn has_checkpoint(&self) -> bool {
        self.path.join(CHECKPOINT).exists()
    }

    /// The last checkpoint, if there is one. The parts that were begun after it are removed.
    pub fn load(&self) -> Result<Option<Checkpoint>, Stop> {
        let path = self.path.join(CHECKPOINT);
        let bytes = match fs::read(&path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(self.unreadable(&path, error)),
        };
        let checkpoint: Checkpoint = bytes
            .split_first_chunk()
            .filter(|(checksum, json)| **checksum == self.checksum_of(json))
            .and_then(|(_, json)| serde_json::from_slice(json).ok())
            .ok_or_else(|| self.damaged(&path))?;
        let parts = checkpoint.parts();
        for &part in &parts {
            self.next_number.fetch_max(part.number + 1, Relaxed);
            let path = self.path_of(part);
            let file = fs::metadata(&path).map_err(|error| self.unreadable(&path, error))?;
            if file.len() < part.bytes {
                return Err(self.damaged(&path));
            }
        }
        self.remove_parts_except(&parts);
        Ok(Some(checkpoint))
    }

    /// Replaces the checkpoint, and removes the parts that the new one does not name. Those that it names are synced.
    pub fn save(&self, checkpoint: &Checkpoint) -> Result<(), Stop> {
        let json = serde_json::to_vec(checkpoint).expect("a checkpoint is plain data");
        self.replace_checkpoint(&[&self.checksum_of(&json)[..], &json].concat())
            .map_err(|error| self.unwritable(error))?;
        self.remove_parts_except(&checkpoint.parts());
        Ok(())
    }

    fn replace_checkpoint(&self, bytes: &[u8]) -> io::Result<()> {
        let path = self.path.join(DRAFT);
        let mut draft = File::create(&path)?;
        draft.write_all(bytes)?;
        draft.sync_data()?;
        drop(draft);
        // The names of new parts must last before the checkpoint does, and the checkpoint before old parts go.
        files::sync_folder(&self.path);
        fs::rename(path, self.path.join(CHECKPOINT))?;
        files::sync_folder(&self.path);
        Ok(())
    }

    /// The seed makes the checkpoint of another count fail, as a damaged one does.
    fn checksum_of(&self, json: &[u8]) -> [u8; 8] {
        xxh3_64_with_seed(json, self.id).to_le_bytes()
    }

    /// Fails if the files are kept in memory, and have outgrown it.
    pub fn reserve_memory_of_files(&self) -> Result<(), Stop> {
        let Some(lease) = &self.memory else {
            return Ok(());
        };
        let bytes = bytes_in(&self.path);
        let mut lease = lease.lock().expect("no worker panics");
        (lease.cover(bytes as usize)).map_err(|_| lacks_memory(&self.path, bytes))
    }

    pub fn remove(&self, layer: &[Part]) {
        for &part in layer {
            _ = fs::remove_file(self.path_of(part));
        }
    }

    /// A file that cannot be removed only takes up room, so that is no reason to stop the count.
    fn remove_parts_except(&self, parts: &[Part]) {
        for entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            if let Some(number) = entry
                .file_name()
                .to_string_lossy()
                .strip_suffix(PART_SUFFIX)
                && let Ok(number) = number.parse::<u64>()
                && parts.iter().all(|part| part.number != number)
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
        self.remove_parts_except(&[]);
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

/// The size of the files in `folder`.
pub fn bytes_in(folder: &Path) -> u64 {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let files = files.flat_map(|file| file.metadata());
    files.map(|file| file.len()).sum()
}

pub fn unusable(parent: &Path, error: io::Error) -> Stop {
    Stop::Disk(format!(
        "cannot use {}: {error}: give --spill a folder that you can write in",
        parent.display()
    ))
}

fn lacks_memory(folder: &Path, bytes: u64) -> Stop {
    Stop::Disk(format!(
        "{} keeps its files in memory (tmpfs), and about {} of them do not fit in --memory: give --spill a folder on a disk",
        folder.display(),
        ByteSize(bytes)
    ))
}

fn path_of_copy(parent: &Path, id: u64, copy: u32) -> PathBuf {
    parent.join(format!("{THIS_RELEASE}{id:016x}-{copy}"))
}

/// Makes and locks `folder`, unless another process has it.
fn lock(folder: &Path, budget: &Budget) -> io::Result<Option<File>> {
    fs::create_dir_all(folder)?;
    let path = folder.join(LOCK);
    let mut options = File::options();
    let file = options
        .create(true)
        .write(true)
        .truncate(false)
        .open(&path)?;
    match file.try_lock() {
        // The count that had the lock may just have ended, and be removing the folder.
        Ok(()) => Ok(path.exists().then_some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        // Two counts in one folder would fail each other's checksums, so they can lose work but never miscount.
        Err(TryLockError::Error(error)) => {
            budget.meter().warn(format!(
                "the file system of {} has no locks ({error}), so do not run the same count there twice at once",
                folder.parent().unwrap_or(folder).display()
            ));
            Ok(Some(file))
        }
    }
}
