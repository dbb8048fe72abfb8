//! Finds the maze files under a path, in a stable order, and pairs each map with the scenarios that name it.

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use super::Scenario;

const OTHER_STEMS: [&str; 8] = [
    "readme",
    "license",
    "licence",
    "copying",
    "changelog",
    "makefile",
    "cmakelists",
    "thumbs",
];
const OTHER_EXTENSIONS: [&str; 38] = [
    "md", "rst", "pdf", "doc", "docx", "tex", "html", "css", "toml", "yml", "yaml", "xml", "ini",
    "lock", "log", "c", "cc", "cpp", "h", "hpp", "cs", "java", "class", "jar", "kt", "py", "pyc",
    "ipynb", "rs", "go", "js", "ts", "rb", "hs", "sh", "bat", "o", "exe",
];

#[derive(Clone, Debug)]
pub struct MazeFile {
    pub path: PathBuf,
    pub scenarios: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub enum Found {
    Maze(MazeFile),
    Bad { path: PathBuf, cause: String },
}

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
        |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.path()) && !is_run(entry);
    let (mut found, mut scenarios) = (BTreeMap::new(), Vec::new());
    for entry in WalkDir::new(root)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
    {
        let (path, cause) = match entry {
            Ok(entry) if entry.file_type().is_dir() || is_no_maze(entry.path()) => continue,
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

fn maze(path: &Path) -> Found {
    match path.to_str() {
        Some(_) => Found::Maze(MazeFile {
            path: path.into(),
            scenarios: Vec::new(),
        }),
        None => Found::Bad {
            path: path.into(),
            cause: "its name is not UTF-8, so no table can hold it: rename it".into(),
        },
    }
}

fn attach(path: &Path, found: &mut BTreeMap<PathBuf, Found>) {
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

fn maps_beside(path: &Path, scenario: &Scenario) -> Vec<PathBuf> {
    scenario
        .maps()
        .into_iter()
        .map(|map| path.with_file_name(map))
        .collect()
}

fn scenarios_beside(map: &Path) -> Vec<PathBuf> {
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

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .map(OsStr::as_encoded_bytes)
        .is_some_and(|name| name.starts_with(b".") || name.ends_with(b"~"))
}

/// A sweep of `.` must not read the results of the last one.
fn is_run(entry: &DirEntry) -> bool {
    entry.file_type().is_dir()
        && entry.path().join("journal").exists()
        && entry.path().join("run.json").exists()
}

fn is_no_maze(path: &Path) -> bool {
    OTHER_STEMS.iter().any(|other| {
        path.file_stem()
            .is_some_and(|stem| stem.eq_ignore_ascii_case(other))
    }) || OTHER_EXTENSIONS
        .iter()
        .any(|other| has_extension(path, other))
}
