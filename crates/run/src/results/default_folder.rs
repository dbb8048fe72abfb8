//! `./results`, where runs go and are looked for when no folder is named.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use gridsweep_base::{Context, Error, Result};

use super::journal;

const PARENT: &str = "results";

/// Makes `results/<date-time>`, with a number after it if another sweep began in the same second.
pub fn fresh_path() -> Result<PathBuf> {
    create_dated_folder()
        .with_context(|| format!("cannot create a folder in ./{PARENT}: name one with --out"))
}

fn create_dated_folder() -> io::Result<PathBuf> {
    fs::create_dir_all(PARENT)?;
    let now = humantime::format_rfc3339_seconds(SystemTime::now());
    let name = now.to_string().replace(':', "-");
    let mut path = Path::new(PARENT).join(&name);
    let mut number = 1;
    while let Err(error) = fs::create_dir(&path) {
        if error.kind() != io::ErrorKind::AlreadyExists {
            return Err(error);
        }
        number += 1;
        path.set_file_name(format!("{name}-{number}"));
    }
    Ok(path)
}

/// The run whose journal was written last.
pub fn newest_run() -> Result<PathBuf> {
    let mut runs = Vec::new();
    if let Ok(entries) = fs::read_dir(PARENT) {
        for entry in entries.flatten() {
            let journal = fs::metadata(entry.path().join(journal::FILE_NAME));
            if let Ok(written) = journal.and_then(|file| file.modified()) {
                runs.push((written, entry.path()));
            }
        }
    }
    let newest = runs.into_iter().max().map(|(_, path)| path);
    newest.ok_or_else(|| {
        Error::input("there is no run in ./results: name a run folder, or run `gridsweep sweep`")
    })
}
