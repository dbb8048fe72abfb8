//! Pairs Moving AI maps with their scenarios.
//!
//! Each query of a scenario names its map, which is looked for by that name in the scenario's
//! folder.

use std::{fs, path::Path};

use super::{
    found::FoundFiles,
    names::{has_extension, is_hidden},
    scenario_file::ScenarioFile,
};
use crate::input::limits::InputLimits;

/// Gives the scenario to each listed map that it names. If a map is missing, the scenario is
/// listed itself as a bad file.
pub fn attach(scenario: &ScenarioFile, files: &mut FoundFiles) {
    for map in scenario.map_paths() {
        if let Some(file) = files.maze_at(&map) {
            file.scenarios.push(scenario.clone());
        } else if !map.exists() {
            let name = map.file_name().unwrap_or_default().display();
            let cause = format!("its map is missing: put {name} beside it");
            files.add_bad(&scenario.path, cause);
        }
    }
}

/// Gives one map the scenarios beside it that name it, in the order of their names.
pub fn attach_scenarios_of(map: &Path, files: &mut FoundFiles, limits: &InputLimits) {
    let Ok(entries) = fs::read_dir(map.with_file_name(".")) else {
        return;
    };
    let mut paths = Vec::from_iter(
        entries
            .flatten()
            .map(|it| map.with_file_name(it.file_name())),
    );
    paths.retain(|path| has_extension(path, "scen") && !is_hidden(path));
    paths.sort();
    for path in paths {
        // Reading another map's pipe would empty it.
        if !path.is_file() && !is_named_after(&path, map) {
            continue;
        }
        match ScenarioFile::open(&path, limits) {
            Ok(scenario) if scenario.map_paths().any(|it| it == map) => attach(&scenario, files),
            // A damaged scenario of this map must be reported, and those of other maps must not.
            Err(refusal) if is_named_after(&path, map) => files.add_bad(&path, refusal.to_string()),
            _ => {}
        }
    }
}

/// `arena.map.scen` is for `arena.map`.
fn is_named_after(scenario: &Path, map: &Path) -> bool {
    let (Some(name), Some(stem)) = (scenario.file_name(), map.file_stem()) else {
        return false;
    };
    name.as_encoded_bytes().starts_with(stem.as_encoded_bytes())
}
