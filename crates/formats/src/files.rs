//! Finds the maze files under a path, and gives each Moving AI map the scenarios that name it.
//!
//! Files are listed in the order of their paths, so that every machine finds the same list. One
//! that cannot be used is listed too, with the cause, and does not stop the search.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    ffi::{OsStr, OsString},
    fs, mem,
    path::{Path, PathBuf},
};

use gridsweep_base::Refusal;
use walkdir::{DirEntry, WalkDir};

use crate::{limits::InputLimits, scenario::ScenarioFile};

/// Lists the maze files under `root`. Fails only if there is nothing at all to sweep.
pub fn find(root: &Path, limits: &InputLimits) -> Result<FoundFiles, Refusal> {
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
        )
        .into());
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

#[derive(Clone, Debug)]
pub struct MazeFile {
    pub path: PathBuf,
    /// The `.scen` files that name this maze.
    pub scenarios: Vec<ScenarioFile>,
}

#[derive(Clone, Debug)]
pub enum Found {
    /// A file to be read as a maze. It has not been opened yet.
    Maze(MazeFile),
    Bad {
        path: PathBuf,
        cause: Refusal,
    },
}

impl Found {
    pub fn path(&self) -> &Path {
        match self {
            Found::Maze(file) => &file.path,
            Found::Bad { path, .. } => path,
        }
    }
}

/// The files found so far, with one entry per path.
#[derive(Default)]
pub struct FoundFiles {
    entries: BTreeMap<PathBuf, Found>,
    /// The scenarios, which are paired with maps once all of a sweep's files are known.
    pub scenarios: Vec<ScenarioFile>,
}

impl FoundFiles {
    pub fn add_maze(&mut self, path: &Path) {
        if path.to_str().is_none() {
            let cause = "its name is not UTF-8, so no table can hold it: rename it";
            self.add_bad(path, cause);
            return;
        }
        let file = MazeFile {
            path: path.into(),
            scenarios: Vec::new(),
        };
        self.entries.insert(path.into(), Found::Maze(file));
    }

    pub fn add_bad(&mut self, path: &Path, cause: impl Into<Refusal>) {
        let bad = Found::Bad {
            path: path.into(),
            cause: cause.into(),
        };
        self.entries.insert(path.into(), bad);
    }

    pub fn maze_at(&mut self, path: &Path) -> Option<&mut MazeFile> {
        match self.entries.get_mut(path)? {
            Found::Maze(file) => Some(file),
            Found::Bad { .. } => None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.scenarios.is_empty()
    }

    pub fn maze_paths(&self) -> impl Iterator<Item = &Path> {
        let mazes = self.entries.values();
        mazes
            .filter(|found| matches!(found, Found::Maze(_)))
            .map(Found::path)
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Path) -> bool) {
        self.entries.retain(|path, _| is_kept(path));
    }

    /// The entries in the order of their paths.
    pub fn into_vec(self) -> Vec<Found> {
        self.entries.into_values().collect()
    }
}

// Mazes come with any extension or none, so these lists say what to leave out.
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

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Whether `path` is a dot file, or an editor's backup such as `maze.txt~`.
fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b".") || name.ends_with(b"~")
}

/// Whether `entry` is a run folder. A sweep of `.` must not read the results of the last sweep.
fn is_run_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_dir()
        && entry.path().join("journal").exists()
        && entry.path().join("run.json").exists()
}

fn is_document_or_code(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    OTHER_STEMS
        .iter()
        .any(|other| stem.eq_ignore_ascii_case(other))
        || OTHER_EXTENSIONS
            .iter()
            .any(|other| has_extension(path, other))
}

/// Whether `path` is an expected output: online judges keep the answer to `a.in` in `a.out` or `a.ans`.
fn is_answer_file(path: &Path) -> bool {
    (has_extension(path, "out") || has_extension(path, "ans")) && path.with_extension("in").exists()
}

/// A maze that a scenario may refer to, with the index of the list that holds it.
struct FoundMap {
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
///
/// The path in a scenario is often stale, so the nearest map of that name is taken, among all the mazes of the sweep.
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

fn mazes_by_name(lists: &[FoundFiles]) -> HashMap<OsString, Vec<FoundMap>> {
    let mut by_name: HashMap<OsString, Vec<FoundMap>> = HashMap::new();
    for (list, files) in lists.iter().enumerate() {
        for path in files.maze_paths() {
            let name = path.file_name().unwrap_or_default().into();
            let path = path.into();
            by_name
                .entry(name)
                .or_default()
                .push(FoundMap { list, path });
        }
    }
    by_name
}

/// The candidates nearest to `scenario`. Ties are all kept, since two entries of a plan can name one map.
fn nearest<'c>(candidates: &'c [FoundMap], scenario: &Path, list: usize) -> Vec<&'c FoundMap> {
    let from = folder_of(scenario);
    let distance = |map: &FoundMap| {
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
fn attach_scenarios_of(map: &Path, files: &mut FoundFiles, limits: &InputLimits) {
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
