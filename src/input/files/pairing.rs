//! Pairs Moving AI maps with their scenarios.
//!
//! Each query of a scenario names its map, which is looked for by that name in the scenario's
//! folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{
    found::FoundFiles,
    names::{has_extension, is_hidden},
};
use crate::input::{refusal::Refusal, text::scenario::Scenario};

/// Gives the scenario to each listed map that it names. If it is damaged, or a map is missing, it
/// is listed itself as a bad file.
pub fn attach(scenario: &Path, files: &mut FoundFiles) {
    let maps = match maps_of(scenario) {
        Ok(maps) => maps,
        Err(refusal) => {
            files.add_bad(scenario, refusal.to_string());
            return;
        }
    };
    for map in maps {
        if let Some(file) = files.maze_at(&map) {
            file.scenarios.push(scenario.into());
        } else if !map.exists() {
            let name = map.file_name().unwrap_or_default().display();
            let cause = format!("its map is missing: put {name} beside it");
            files.add_bad(scenario, cause);
        }
    }
}

/// Where the maps that a scenario names should be.
pub fn maps_of(scenario: &Path) -> Result<Vec<PathBuf>, Refusal> {
    let queries = Scenario::open(scenario)?;
    let names = queries.maps().into_iter();
    Ok(names.map(|name| scenario.with_file_name(name)).collect())
}

/// The scenarios of one map, in the order of their names.
pub fn scenarios_of(map: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(map.with_file_name(".")) else {
        return Vec::new();
    };
    let mut scenarios = Vec::new();
    for entry in entries.flatten() {
        let path = map.with_file_name(entry.file_name());
        if has_extension(&path, "scen") && !is_hidden(&path) && belongs_to(&path, map) {
            scenarios.push(path);
        }
    }
    scenarios.sort();
    scenarios
}

fn belongs_to(scenario: &Path, map: &Path) -> bool {
    if let Ok(maps) = maps_of(scenario) {
        return maps.iter().any(|named| named == map);
    }
    // A damaged scenario of this map must be reported, and those of other maps must not. Only its
    // name can tell: `arena.map.scen` is for `arena.map`.
    let (Some(name), Some(stem)) = (scenario.file_name(), map.file_stem()) else {
        return false;
    };
    name.as_encoded_bytes().starts_with(stem.as_encoded_bytes())
}
