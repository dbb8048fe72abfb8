//! Finds the files of a compiler or an interpreter that is installed outside the system's folders.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use super::access::Access;
use crate::programs::script;

const VENV_SETTINGS: &str = "pyvenv.cfg";
/// What a tool in PREFIX/bin needs of PREFIX. The rest may hold the user's data, as ~/.cargo and ~/.local do.
#[rustfmt::skip]
const PARTS_OF_PREFIX: [&str; 12] = [
    "bin", "lib", "lib64", "libexec", "include", VENV_SETTINGS,
    // A JDK
    "conf", "jmods", "jre", "release",
    // The C library of Conda's compilers
    "x86_64-conda-linux-gnu", "aarch64-conda-linux-gnu",
];
/// What a tool in ROOT/shims needs of ROOT, as pyenv and its like lay it out.
const PARTS_OF_VERSION_MANAGER: [&str; 7] = [
    "shims", "bin", "libexec", "plugins", "pyenv.d", "version", "versions",
];

/// The executable that a bare name stands for.
pub fn on_path(name: &str) -> Option<PathBuf> {
    if name.contains(std::path::is_separator) {
        return None;
    }
    which::which(name).ok().filter(|tool| tool.is_absolute())
}

/// The interpreter that a submission's `#!` line names. A student wrote that line, so it counts only if it names a tool
/// on the user's PATH.
pub fn interpreter_of(file: &Path) -> Option<PathBuf> {
    let line = script::first_line(file)?;
    let mut words = line.strip_prefix("#!")?.split_whitespace();
    let interpreter = Path::new(words.next()?);
    if interpreter.ends_with("env") {
        return on_path(words.find(|word| !word.starts_with('-'))?);
    }
    let is_on_path =
        env::split_paths(&env::var_os("PATH")?).any(|folder| interpreter.parent() == Some(&folder));
    is_on_path.then(|| interpreter.into())
}

/// The files and folders that belong to a tool, and to each tool that it stands for.
pub fn installation_of(tool: &Path, access: &Access) -> Vec<PathBuf> {
    let mut folders = Vec::from_iter(tool.parent().map(PathBuf::from));
    folders.extend(base_of_venv(tool));
    if let Ok(target) = tool.canonicalize() {
        folders.extend(target.parent().map(PathBuf::from));
    }
    folders
        .iter()
        .flat_map(|folder| parts_around(folder, access))
        .collect()
}

/// The parts of the installation whose executables are in `folder`, if it is one.
fn parts_around(folder: &Path, access: &Access) -> Vec<PathBuf> {
    let Some(prefix) = folder.parent() else {
        return Vec::new();
    };
    // Beside ~/bin, or the `bin` of a course, `lib` holds the user's own work.
    let is_installation = !access.has_private_folder_in(prefix)
        || prefix.join(VENV_SETTINGS).is_file()
        || prefix.join("conda-meta").is_dir();
    let names: &[&str] = if folder.ends_with("shims") {
        &PARTS_OF_VERSION_MANAGER
    } else if folder.ends_with("bin") && is_installation {
        &PARTS_OF_PREFIX
    } else {
        &[]
    };
    names
        .iter()
        .map(|name| prefix.join(name))
        .filter(|part| part.exists())
        .collect()
}

/// The folder of the Python that a virtual environment was made from. See PEP 405.
fn base_of_venv(tool: &Path) -> Option<PathBuf> {
    let settings = fs::read_to_string(tool.parent()?.parent()?.join(VENV_SETTINGS)).ok()?;
    let mut pairs = settings.lines().filter_map(|line| line.split_once('='));
    let (_, home) = pairs.find(|(key, _)| key.trim() == "home")?;
    Some(home.trim().into())
}

/// The variable that makes pyenv choose the Python that it would in `folder`. A sandbox has no `.python-version`.
pub fn local_python_version(folder: &Path) -> Option<(String, String)> {
    let read = |folder: &Path| fs::read_to_string(folder.join(".python-version")).ok();
    let text = folder.ancestors().find_map(read)?;
    let first_words = text
        .lines()
        .filter_map(|line| line.split_whitespace().next());
    let versions = Vec::from_iter(first_words.filter(|word| !word.starts_with('#')));
    Some(("PYENV_VERSION".into(), versions.join(":")))
}
