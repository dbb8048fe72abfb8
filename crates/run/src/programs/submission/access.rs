//! What a confined submission may read: the system's files, its tools and the paths of `--allow`. The user's own
//! folders stay hidden even where they lie inside a folder of the system or of a tool.

use std::{
    env, fs,
    path::{self, Path, PathBuf},
};

use gridsweep_base::{Error, Refusal, Remedy, RemedyExt, Result, sys::confinement, usage_error};
use gridsweep_plan::{Plan, Source};

/// Patterns for the system's programs, libraries and settings. Only parts of /etc and /usr are listed: /etc holds
/// root's secrets, and people keep their own work in /usr/src and /usr/local, as they do in /opt.
#[rustfmt::skip]
const SYSTEM: [&str; 42] = [
    "/bin", "/sbin", "/lib*", "/nix/store", "/gnu/store",
    "/usr/bin", "/usr/sbin", "/usr/lib*", "/usr/include", "/usr/share", "/usr/*-linux-*",
    "/usr/local/bin", "/usr/local/lib*", "/usr/local/include", "/usr/local/share",
    "/etc/ld.so.*", "/etc/ld-musl-*", "/etc/localtime", "/etc/timezone", "/etc/locale.alias", "/etc/os-release",
    "/etc/passwd", "/etc/group", "/etc/nsswitch.conf", "/etc/ssl/openssl.cnf", "/etc/crypto-policies",
    "/etc/java*", "/etc/python*", "/etc/pypy*", "/etc/perl", "/etc/php*", "/etc/R", "/etc/mono", "/etc/fpc*", "/etc/clang",
    "/dev/random", "/dev/urandom",
    // /proc is safe: Landlock hides the environment, the memory and the open files of all but the submission's processes.
    "/proc",
    "/sys/devices/system/cpu", "/sys/devices/system/node", "/sys/fs/cgroup", "/sys/kernel/mm",
];

pub struct Access {
    /// The absolute paths of `--allow`.
    allowed: Vec<PathBuf>,
    /// The user's folders, with links resolved: those of the submissions, the mazes and the run, home, and so on.
    private: Vec<PathBuf>,
    is_confined: bool,
}

impl Access {
    pub fn new(plan: &Plan) -> Result<Self> {
        let is_confined = !plan.options.unconfined;
        if is_confined && !confinement::is_available() {
            let cause = format!(
                "a folder of programs cannot be confined, as {}",
                confinement::WHY_UNAVAILABLE
            );
            let remedy = Remedy::new("to run them with all your rights").give("unconfined", true);
            return Err(Error::usage(Refusal::from(cause).or(remedy)));
        }
        let mut allowed = Vec::new();
        for place in plan.options.allow.iter() {
            if let Err(error) = fs::metadata(place) {
                usage_error!("--allow: cannot open {}: {error}", place.display());
            }
            allowed.push(path::absolute(place)?);
        }
        let mut private = private_folders(plan);
        private.sort_unstable();
        private.dedup();
        Ok(Self {
            allowed,
            private: private.iter().filter_map(|path| resolved(path)).collect(),
            is_confined,
        })
    }

    pub fn allowed(&self) -> &[PathBuf] {
        &self.allowed
    }

    /// Whether one of the user's folders is this folder, or lies within it.
    pub fn has_private_folder_in(&self, folder: &Path) -> bool {
        resolved(folder).is_some_and(|folder| {
            self.private
                .iter()
                .any(|private| private.starts_with(&folder))
        })
    }

    /// All that a submission may read, given the files and folders `needed` by its tools. `None` if it is not confined.
    pub fn readable_with(&self, needed: Vec<PathBuf>) -> Option<Vec<PathBuf>> {
        if !self.is_confined {
            return None;
        }
        let system = SYSTEM
            .iter()
            .flat_map(|pattern| glob::glob(pattern))
            .flatten()
            .flatten();
        let mut readable = Vec::new();
        for place in system.chain(needed) {
            readable.extend(self.public_parts_of(&place));
        }
        readable.sort_unstable();
        // After sorting, a folder comes just before the paths inside it, which it makes needless.
        readable.dedup_by(|inner, outer| inner.starts_with(outer));
        readable.extend_from_slice(&self.allowed);
        // The paths go to the supervisor as JSON, which can hold only UTF-8.
        readable.retain(|path| path.to_str().is_some());
        Some(readable)
    }

    /// `place` itself, if it holds no private folder. Otherwise its entries, except links and those that are or hold a
    /// private folder. They must be listed one by one, since Landlock cannot allow a folder and deny a part of it.
    fn public_parts_of(&self, place: &Path) -> Vec<PathBuf> {
        let Ok(place) = place.canonicalize() else {
            return Vec::new();
        };
        if place.is_file() || !self.has_private_folder_in(&place) {
            return vec![place];
        }
        let mut parts = Vec::new();
        if !self.private.contains(&place) {
            for entry in fs::read_dir(&place).into_iter().flatten().flatten() {
                let path = entry.path();
                if !path.is_symlink() && !self.has_private_folder_in(&path) {
                    parts.push(path);
                }
            }
        }
        parts
    }
}

fn private_folders(plan: &Plan) -> Vec<PathBuf> {
    // The empty path is the current folder.
    let mut folders = vec![PathBuf::new(), env::temp_dir()];
    folders.extend(env::home_dir());
    folders.extend(plan.options.run_folder.clone());
    for entry in &plan.entries {
        if let Source::Mazes { path, base } | Source::Graphs { path, base } = &entry.source {
            folders.push(base.join(path));
        }
    }
    for program in &plan.programs {
        if let Some(own) = program.own_files(plan) {
            folders.push(program.folder.clone());
            folders.extend(own.parent().map(PathBuf::from));
        }
    }
    folders
}

/// Like [`Path::canonicalize`], but the last parts of the path need not exist: a run folder may not have been made yet.
fn resolved(path: &Path) -> Option<PathBuf> {
    let path = path::absolute(Path::new(".").join(path)).ok()?;
    path.ancestors().find_map(|ancestor| {
        let rest = path.strip_prefix(ancestor).ok()?;
        Some(ancestor.canonicalize().ok()?.join(rest))
    })
}
