//! Finds the maze files under a path, in a stable order, and pairs each map with the scenarios that name it.

mod found;
mod names;
mod pairing;

use std::{collections::BTreeMap, fs, path::Path};

use walkdir::{DirEntry, WalkDir};

pub use self::found::{Found, MazeFile};
use self::{
    found::maze,
    names::{has_extension, is_document_or_code, is_hidden, is_run_folder},
    pairing::{attach, maps_beside, scenarios_beside},
};
use super::text::scenario::Scenario;

/// Fails only if there is nothing at all to sweep.
pub fn find(root: &Path) -> Result<Vec<Found>, String> {
    let metadata =
        fs::metadata(root).map_err(|error| format!("cannot open {}: {error}", root.display()))?;
    let found = if metadata.is_dir() {
        walk(root)
    } else {
        named_file(root)
    };
    if found.is_empty() {
        return Err(format!(
            "{} holds no maze files: name a folder that does, or one file",
            root.display()
        ));
    }
    Ok(found)
}

fn walk(root: &Path) -> Vec<Found> {
    let is_wanted =
        |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.path()) && !is_run_folder(entry);
    let (mut found, mut scenarios) = (BTreeMap::new(), Vec::new());
    for entry in WalkDir::new(root)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
    {
        let (path, cause) = match entry {
            Ok(entry) if entry.file_type().is_dir() || is_document_or_code(entry.path()) => {
                continue;
            }
            Ok(entry) if !entry.file_type().is_file() => {
                (entry.into_path(), Some("it is no regular file".into()))
            }
            Ok(entry) if has_extension(entry.path(), "scen") => {
                scenarios.push(entry.into_path());
                continue;
            }
            Ok(entry) => (entry.into_path(), None),
            Err(error)
                if error
                    .path()
                    .is_some_and(|path| path != root && is_hidden(path)) =>
            {
                continue;
            }
            Err(error) => {
                let cause = error
                    .io_error()
                    .map(|error| format!("cannot read it: {error}"));
                (
                    error.path().unwrap_or(root).into(),
                    cause.or(Some("it is a link to a folder that holds it".into())),
                )
            }
        };
        found.insert(
            path.clone(),
            cause.map_or_else(
                || maze(&path),
                |cause| Found::Bad {
                    path: path.clone(),
                    cause,
                },
            ),
        );
    }
    for scenario in scenarios {
        attach(&scenario, &mut found);
    }
    found.into_values().collect()
}

fn named_file(path: &Path) -> Vec<Found> {
    let mut found = BTreeMap::new();
    if has_extension(path, "scen") {
        let maps = Scenario::open(path).map_or(Vec::new(), |scenario| maps_beside(path, &scenario));
        found.extend(
            maps.into_iter()
                .filter(|map| map.is_file())
                .map(|map| (map.clone(), maze(&map))),
        );
        attach(path, &mut found);
    } else {
        found.insert(path.to_path_buf(), maze(path));
        for scenario in if has_extension(path, "map") {
            scenarios_beside(path)
        } else {
            Vec::new()
        } {
            // Other maps' scenarios are not this call's business, but a damaged one of its own is.
            let is_ours = match Scenario::open(&scenario) {
                Ok(read) => maps_beside(&scenario, &read).iter().any(|map| map == path),
                Err(_) => Option::zip(scenario.file_name(), path.file_stem()).is_some_and(
                    |(name, stem)| name.as_encoded_bytes().starts_with(stem.as_encoded_bytes()),
                ),
            };
            if is_ours {
                attach(&scenario, &mut found);
            }
        }
    }
    found.into_values().collect()
}
