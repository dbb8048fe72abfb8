//! Pairs maps with scenarios.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use super::{
    found::Found,
    names::{has_extension, is_hidden},
};
use crate::input::text::scenario::Scenario;

pub fn attach(path: &Path, found: &mut BTreeMap<PathBuf, Found>) {
    let attached = Scenario::open(path)
        .map_err(|refusal| refusal.to_string())
        .and_then(|scenario| {
            let mut result = Ok(());
            for map in maps_beside(path, &scenario) {
                match found.get_mut(&map) {
                    Some(Found::Maze(file)) => file.scenarios.push(path.into()),
                    _ if map.exists() => {}
                    _ => {
                        result = Err(format!(
                            "its map is missing: put {} beside it",
                            map.file_name().unwrap_or_default().display()
                        ))
                    }
                }
            }
            result
        });
    if let Err(cause) = attached {
        found.insert(
            path.into(),
            Found::Bad {
                path: path.into(),
                cause,
            },
        );
    }
}

pub fn maps_beside(path: &Path, scenario: &Scenario) -> Vec<PathBuf> {
    scenario
        .maps()
        .into_iter()
        .map(|map| path.with_file_name(map))
        .collect()
}

pub fn scenarios_beside(map: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(map.with_file_name("."))
        .into_iter()
        .flatten()
        .flatten();
    let mut paths: Vec<PathBuf> = entries
        .map(|entry| map.with_file_name(entry.file_name()))
        .collect();
    paths.retain(|path| has_extension(path, "scen") && !is_hidden(path));
    paths.sort();
    paths
}
