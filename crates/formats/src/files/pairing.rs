//! Pairs Moving AI maps with their scenarios.
//!
//! Each query of a scenario names its map. The path in it is often stale, so the map is looked for by its name among
//! all the mazes of the sweep, and the nearest to the scenario is taken.

use std::{
    cmp::Reverse,
    collections::HashMap,
    ffi::{OsStr, OsString},
    fs, mem,
    path::{Path, PathBuf},
};

use super::{
    found::{FoundFiles, MazeFile},
    names::{has_extension, is_hidden},
    scenario_file::ScenarioFile,
};
use crate::limits::InputLimits;

/// A maze that a scenario may refer to, with the index of the list that holds it.
struct Candidate {
    list: usize,
    path: PathBuf,
}

/// How far a map is from a scenario. Fields are compared in order, and the smallest distance wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    /// How many folders lie on the way.
    folders: usize,
    /// Whether the two folders have the same name: `scenarios/dao/` goes with `maps/dao/`, and not with `maps/bg/`.
    has_like_folder: Reverse<bool>,
    is_in_other_list: bool,
}

/// Gives each scenario to the maps that it names. If a map is missing, the scenario is listed as a bad file.
pub fn pair_scenarios(lists: &mut [FoundFiles]) {
    if lists.iter().all(|files| files.scenarios.is_empty()) {
        return;
    }
    let by_name = mazes_by_name(lists);
    for list in 0..lists.len() {
        for scenario in mem::take(&mut lists[list].scenarios) {
            for name in &scenario.maps {
                let Some(candidates) = by_name.get(OsStr::new(name)) else {
                    let cause = format!(
                        "its map is missing: put {name} beside it, or add its folder with --mazes"
                    );
                    lists[list].add_bad(&scenario.path, cause);
                    continue;
                };
                for map in nearest(candidates, &scenario.path, list) {
                    if let Some(file) = lists[map.list].maze_at(&map.path) {
                        attach(&scenario, file);
                    }
                }
            }
        }
    }
}

fn mazes_by_name(lists: &[FoundFiles]) -> HashMap<OsString, Vec<Candidate>> {
    let mut by_name: HashMap<OsString, Vec<Candidate>> = HashMap::new();
    for (list, files) in lists.iter().enumerate() {
        for path in files.maze_paths() {
            let name = path.file_name().unwrap_or_default().into();
            let path = path.into();
            by_name
                .entry(name)
                .or_default()
                .push(Candidate { list, path });
        }
    }
    by_name
}

/// The candidates nearest to `scenario`. Ties are all kept, since two entries of a plan can name one map.
fn nearest<'c>(candidates: &'c [Candidate], scenario: &Path, list: usize) -> Vec<&'c Candidate> {
    let from = folder_of(scenario);
    let distance = |map: &Candidate| {
        let to = folder_of(&map.path);
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        Distance {
            folders: from.iter().count() + to.iter().count() - 2 * shared,
            has_like_folder: Reverse(from.file_name() == to.file_name()),
            is_in_other_list: map.list != list,
        }
    };
    let least = candidates.iter().map(distance).min();
    let all = candidates.iter();
    all.filter(|map| Some(distance(map)) == least).collect()
}

fn folder_of(file: &Path) -> PathBuf {
    fs::canonicalize(file.with_file_name(".")).unwrap_or_default()
}

/// Adds `scenario` to `map` only once: a map that the user named already has the scenarios beside it.
fn attach(scenario: &ScenarioFile, map: &mut MazeFile) {
    let is_same = |other: &ScenarioFile| {
        other.path.file_name() == scenario.path.file_name()
            && folder_of(&other.path) == folder_of(&scenario.path)
    };
    if !map.scenarios.iter().any(is_same) {
        map.scenarios.push(scenario.clone());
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
            .map(|entry| map.with_file_name(entry.file_name())),
    );
    paths.retain(|path| has_extension(path, "scen") && !is_hidden(path));
    paths.sort();
    for path in paths {
        // Reading another map's pipe would empty it.
        if !path.is_file() && !is_named_after(&path, map) {
            continue;
        }
        match ScenarioFile::open(&path, limits) {
            Ok(scenario) if scenario.map_paths().any(|named| named == map) => {
                if let Some(file) = files.maze_at(map) {
                    attach(&scenario, file);
                }
            }
            // A damaged scenario of this map must be reported, and those of other maps must not.
            Err(refusal) if is_named_after(&path, map) => files.add_bad(&path, refusal),
            _ => {}
        }
    }
}

/// Whether the scenario's name begins with the map's stem, as `arena.map.scen` does for `arena.map`, and
/// `arena2.scen` does not.
fn is_named_after(scenario: &Path, map: &Path) -> bool {
    let (Some(name), Some(stem)) = (scenario.file_name(), map.file_stem()) else {
        return false;
    };
    let rest = name
        .as_encoded_bytes()
        .strip_prefix(stem.as_encoded_bytes());
    rest.is_some_and(|rest| !rest.first().is_some_and(u8::is_ascii_alphanumeric))
}
