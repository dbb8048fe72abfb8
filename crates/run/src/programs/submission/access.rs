//! What a plan lets every submission read, and which folders no submission may.

use std::{
    env, fs,
    path::{self, Path, PathBuf},
};

use gridsweep_base::{Error, Refusal, Remedy, RemedyExt, Result, sys::confinement, usage_error};

use crate::plan::{Plan, Source};

/// Patterns for the system's programs, libraries and settings. All of /etc would give away root's secrets, and people
/// keep their own work in /usr/src, /usr/local and /opt.
#[rustfmt::skip]
const SYSTEM: [&str; 42] = [
    "/bin", "/sbin", "/lib*", "/nix/store", "/gnu/store",
    "/usr/bin", "/usr/sbin", "/usr/lib*", "/usr/include", "/usr/share", "/usr/*-linux-*",
    "/usr/local/bin", "/usr/local/lib*", "/usr/local/include", "/usr/local/share",
    "/etc/ld.so.*", "/etc/ld-musl-*", "/etc/localtime", "/etc/timezone", "/etc/locale.alias", "/etc/os-release",
    "/etc/passwd", "/etc/group", "/etc/nsswitch.conf", "/etc/ssl/openssl.cnf", "/etc/crypto-policies",
    "/etc/java*", "/etc/python*", "/etc/pypy*", "/etc/perl", "/etc/php*", "/etc/R", "/etc/mono", "/etc/fpc*", "/etc/clang",
    "/dev/random", "/dev/urandom",
    // Landlock hides the environment, the memory and the open files of every process that is not the submission's own.
    "/proc",
    "/sys/devices/system/cpu", "/sys/devices/system/node", "/sys/fs/cgroup", "/sys/kernel/mm",
];

pub struct Access {
    /// The absolute paths of `--allow`.
    allowed: Vec<PathBuf>,
    /// The user's folders, with links resolved: the class, the mazes, the run, the home folder and so on.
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
            return Err(Error::usage(Refusal::from(cause).or(remedy)).into());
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

    /// All that a submission may read, if it needs these files and folders of tools. `None` if it is not confined.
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
        readable.dedup_by(|inner, outer| inner.starts_with(outer));
        readable.extend_from_slice(&self.allowed);
        // A path goes to the supervisor as text.
        readable.retain(|path| path.to_str().is_some());
        Some(readable)
    }

    /// The whole place, or else its entries but those that lead to a folder of the user's. Landlock has no rule that
    /// takes a part of a folder out again.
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

/// The absolute path without links. Its last parts need not exist, as those of a new run folder do not.
fn resolved(path: &Path) -> Option<PathBuf> {
    let path = path::absolute(Path::new(".").join(path)).ok()?;
    path.ancestors().find_map(|ancestor| {
        let rest = path.strip_prefix(ancestor).ok()?;
        Some(ancestor.canonicalize().ok()?.join(rest))
    })
}
