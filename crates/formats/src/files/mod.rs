//! Finds the maze files under a path, and gives each Moving AI map the scenarios that name it.
//!
//! Files are listed in the order of their paths, so that every machine finds the same list. One
//! that cannot be used is listed too, with the cause, and does not stop the search.

mod found;
mod names;
mod pairing;
mod scenario_file;

use std::{fs, path::Path};

use walkdir::{DirEntry, WalkDir};

pub use self::{
    found::{Found, FoundFiles, MazeFile},
    pairing::pair_scenarios,
};
use self::{
    names::{has_extension, is_answer_file, is_document_or_code, is_hidden, is_run_folder},
    pairing::attach_scenarios_of,
    scenario_file::ScenarioFile,
};
use super::limits::InputLimits;

/// Lists the maze files under `root`. Fails only if there is nothing at all to sweep.
pub fn find(root: &Path, limits: &InputLimits) -> Result<FoundFiles, String> {
    let metadata =
        fs::metadata(root).map_err(|error| format!("cannot open {}: {error}", root.display()))?;
    let files = if metadata.is_dir() {
        list_folder(root, limits)
    } else {
        list_file(root, limits)
    };
    if files.is_empty() {
        return Err(format!(
            "{} holds no maze files: name a folder that does, or one file",
            root.display()
        ));
    }
    Ok(files)
}

fn list_folder(root: &Path, limits: &InputLimits) -> FoundFiles {
    // The folder that the user named is entered whatever it is: `.` looks hidden.
    let is_wanted = |entry: &DirEntry| {
        entry.depth() == 0 || (!is_hidden(entry.path()) && !is_run_folder(entry))
    };
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();

    let mut files = FoundFiles::default();
    for entry in walk.into_iter().filter_entry(is_wanted) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                add_unreadable(&error, root, &mut files);
                continue;
            }
        };
        let path = entry.path();
        if entry.file_type().is_dir() || is_document_or_code(path) || is_answer_file(path) {
            continue;
        }
        if !entry.file_type().is_file() {
            // Reading a pipe or a device might never end.
            files.add_bad(path, "it is not a regular file");
        } else if has_extension(path, "scen") {
            match ScenarioFile::open(path, limits) {
                Ok(scenario) => files.scenarios.push(scenario.without_queries()),
                Err(refusal) => files.add_bad(path, refusal),
            }
        } else {
            files.add_maze(path);
        }
    }
    files
}

fn add_unreadable(error: &walkdir::Error, root: &Path, files: &mut FoundFiles) {
    let path = error.path().unwrap_or(root);
    // The walk's filter never sees a broken link, such as an editor's lock file `.#maze.txt`.
    if path != root && is_hidden(path) {
        return;
    }
    match error.io_error() {
        Some(cause) => files.add_bad(path, format!("cannot read it: {cause}")),
        None => files.add_bad(path, "it is a link to a folder that holds it"),
    }
}

/// Lists one file that the user named. A scenario brings its maps along, and a map its scenarios.
fn list_file(path: &Path, limits: &InputLimits) -> FoundFiles {
    let mut files = FoundFiles::default();
    if !has_extension(path, "scen") {
        files.add_maze(path);
        if has_extension(path, "map") {
            attach_scenarios_of(path, &mut files, limits);
        }
        return files;
    }
    match ScenarioFile::open(path, limits) {
        Ok(scenario) => {
            for map in scenario.map_paths().filter(|map| map.is_file()) {
                files.add_maze(&map);
            }
            files.scenarios.push(scenario);
        }
        Err(refusal) => files.add_bad(path, refusal),
    }
    files
}
