//! Temporary folders that are removed even if the sweep is killed with `kill -9`.
//!
//! They all lie in one folder, which a supervisor process makes. It removes that folder once its channel closes.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, Weak},
    thread,
    time::Duration,
};

use gridsweep_base::sys::{permissions, signals::Listener, trees};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::call::{Supervisor, SupervisorTask};

/// A program that is being killed may still add a file to its folder.
const REMOVAL_TRIES: usize = 20;
const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(50);

/// The parent of all temporary folders, for as long as there are any.
static PARENT: Mutex<Weak<ParentFolder>> = Mutex::new(Weak::new());

/// What a supervisor sends back when it is asked for a folder.
#[derive(Serialize, Deserialize)]
enum FolderReply {
    Made(PathBuf),
    Failed(String),
}

struct ParentFolder {
    path: PathBuf,
    /// Threads share this folder, and on Windows a supervisor's channel is not `Sync` by itself.
    _owner: Mutex<Supervisor>,
}

/// A folder that is removed when this value is dropped, or when the process ends.
pub struct TemporaryFolder {
    folder: TempDir,
    _parent: Arc<ParentFolder>,
}

impl TemporaryFolder {
    pub fn new() -> io::Result<Self> {
        let mut shared = PARENT.lock().unwrap_or_else(PoisonError::into_inner);
        let parent = match shared.upgrade() {
            Some(parent) => parent,
            None => Arc::new(ParentFolder::new()?),
        };
        *shared = Arc::downgrade(&parent);
        Ok(Self {
            folder: tempfile::Builder::new()
                .prefix("")
                .tempdir_in(&parent.path)?,
            _parent: parent,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The path of the one sandbox that this folder can hold.
    pub fn sandbox_root(&self) -> PathBuf {
        self.path().join("sandbox")
    }
}

impl ParentFolder {
    fn new() -> io::Result<Self> {
        let mut owner = Supervisor::start(&SupervisorTask::OwnFolder)?;
        let path = match serde_json::from_slice(&owner.read_line()?)? {
            FolderReply::Made(path) => path,
            FolderReply::Failed(cause) => return Err(io::Error::other(cause)),
        };
        Ok(Self {
            path,
            _owner: Mutex::new(owner),
        })
    }
}

/// The supervisor's part: makes the folder, sends its path, and removes it when the sweep has closed the channel.
pub fn own_folder(mut from_sweep: File) -> io::Result<()> {
    // A scheduler signals every process of a job, and this one must outlast the sweep.
    let _signals = Listener::new()?;
    let folder = tempfile::Builder::new().prefix("gridsweep-").tempdir();
    // It will hold copies of submissions, which the machine's other users must not read.
    let folder =
        folder.and_then(|folder| permissions::make_private(folder.path()).map(|()| folder));
    let made = match &folder {
        Ok(folder) => FolderReply::Made(folder.path().into()),
        Err(error) => FolderReply::Failed(error.to_string()),
    };
    io::stderr().write_all((serde_json::to_string(&made)? + "\n").as_bytes())?;

    let folder = folder?;
    _ = io::copy(&mut from_sweep, &mut io::sink());
    for _ in 0..REMOVAL_TRIES {
        if trees::remove(folder.path()).is_ok() {
            break;
        }
        thread::sleep(PAUSE_BETWEEN_TRIES);
    }
    Ok(())
}
