//! The private folder, the environment and the confinement of one call of a submission. The supervisor sets them up.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
};

use gridsweep_base::sys::{confinement::Confinement, trees};
use serde::{Deserialize, Serialize};

/// The variables that a submission inherits. They say where tools are, and how text and time are written.
#[rustfmt::skip]
const INHERITED_VARIABLES: [&str; 20] = [
    "PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ",
    "LD_LIBRARY_PATH", "JAVA_HOME", "PYENV_VERSION", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN",
    // macOS
    "DEVELOPER_DIR", "SDKROOT",
    // Windows
    "COMSPEC", "INCLUDE", "LIB", "NUMBER_OF_PROCESSORS", "PATHEXT", "SYSTEMDRIVE", "SYSTEMROOT", "WINDIR",
];
const SCRATCH_VARIABLES: [&str; 5] = ["HOME", "TMPDIR", "TEMP", "TMP", "USERPROFILE"];
const SCRATCH_FOLDER: &str = "tmp";

/// What compilers and interpreters print when they cannot open a file.
const SIGNS_OF_A_MISSING_FILE: [&str; 11] = [
    "Permission denied",
    "permission denied",
    "No such file",
    "not found",
    "annot open",
    "annot find module",
    "No module named",
    "does not exist",
    "AccessDeniedException",
    "NoSuchFileException",
    "ClassNotFoundException",
];
const ADVICE: &str = " (if it needs a file that is not its own, give --allow PATH)";

#[derive(Serialize, Deserialize)]
pub struct Sandbox {
    /// The only folder that the program may write in. An earlier call of the same program may have used it.
    pub root: PathBuf,
    /// What `root` is filled with. Of two entries for one path, the first stays.
    pub entries: Vec<SandboxEntry>,
    /// A build's `root` outlasts the call, and it may change permissions, as a linker must.
    pub is_build: bool,
    /// Values for variables that the user has not set.
    pub default_variables: Vec<(String, String)>,
    /// What the program may read outside `root`, or `None` if it is not confined.
    pub readable: Option<Vec<PathBuf>>,
}

/// A file or a folder in a sandbox.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SandboxEntry {
    pub original: PathBuf,
    /// Its path from the sandbox's root.
    pub path: PathBuf,
    pub kind: EntryKind,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum EntryKind {
    Copy,
    Link,
}

impl Sandbox {
    pub fn create(&self) -> io::Result<()> {
        // If the last call could not clean up, this one fails, and so never starts unclean.
        self.clean_up()?;
        fs::create_dir_all(self.root.join(SCRATCH_FOLDER))?;
        let mut links: Vec<&Path> = Vec::new();
        for entry in &self.entries {
            // Below a link lies one of the user's own folders, which must not be written in.
            if links.iter().any(|link| entry.path.starts_with(link)) {
                continue;
            }
            let path = self.root.join(&entry.path);
            fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
            match entry.kind {
                EntryKind::Copy => trees::copy(&entry.original, &path)?,
                EntryKind::Link if path.exists() => {}
                EntryKind::Link => {
                    trees::link(&entry.original, &path)?;
                    links.push(&entry.path);
                }
            }
        }
        Ok(())
    }

    /// Removes all but the folders that the next call would make again. On some disks, removing a folder takes longer
    /// than a whole call does.
    pub fn clean_up(&self) -> io::Result<()> {
        if self.is_build {
            return Ok(());
        }
        trees::clear(&self.root, &|folder| {
            folder
                .strip_prefix(&self.root)
                .is_ok_and(|path| self.creates_folder(path))
        })
    }

    /// `path` is from the sandbox's root.
    fn creates_folder(&self, path: &Path) -> bool {
        let has_it = |entry: &SandboxEntry| {
            path.strip_prefix(&entry.path)
                .is_ok_and(|rest| has_folder(&entry.original, rest))
        };
        Path::new(SCRATCH_FOLDER).starts_with(path) || self.entries.iter().any(has_it)
    }

    pub fn set_environment(&self, command: &mut Command) {
        command.env_clear().envs(self.default_variables.clone());
        for name in INHERITED_VARIABLES {
            if let Some(value) = env::var_os(name) {
                command.env(name, value);
            }
        }
        for name in SCRATCH_VARIABLES {
            command.env(name, self.root.join(SCRATCH_FOLDER));
        }
    }

    pub fn confinement(&self) -> io::Result<Option<Confinement>> {
        let readable = self.readable.as_ref();
        readable
            .map(|readable| Confinement::new(readable, &self.root, self.is_build))
            .transpose()
    }
}

/// Whether `path` leads from `top` to a folder, with no link on the way.
fn has_folder(top: &Path, path: &Path) -> bool {
    let is_folder = |path: &Path| fs::symlink_metadata(path).is_ok_and(|found| found.is_dir());
    let mut place = top.to_path_buf();
    is_folder(&place)
        && path.iter().all(|name| {
            place.push(name);
            is_folder(&place)
        })
}

/// Names `--allow` after the cause of a failure, if `message` suggests that a file was out of the program's reach.
pub fn with_advice(cause: String, message: &str) -> String {
    if SIGNS_OF_A_MISSING_FILE
        .iter()
        .any(|sign| message.contains(sign))
    {
        return cause + ADVICE;
    }
    cause
}
