//! Expands a plan's entries to instances: each board of a range, and each file of a folder.

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::{MAIN_SEPARATOR, Path, PathBuf},
    sync::Arc,
};

use gridsweep_base::{Error, Result};
use gridsweep_formats::{self as input, Costs, FoundFiles, InputLimits};
use gridsweep_plan::{NamedGrid, Plan, Source};
use gridsweep_solve::grid::{Moves, Size};

use super::{
    graphs, grid_files,
    instance::{Instance, Location},
};

pub fn instances(plan: &Plan) -> Result<Vec<Instance>> {
    let limits = plan.options.input_limits();
    let mut mazes = find_mazes(plan, &limits)?.into_iter();
    let mut instances = Vec::new();
    for (index, entry) in plan.entries.iter().enumerate() {
        let settings = Arc::new(entry.settings.clone());
        let origin = Arc::new(entry.origin.clone());
        let mut add = |name: String, location: Location| {
            instances.push(Instance {
                name,
                location,
                settings: settings.clone(),
                limits,
                entry: index,
                origin: origin.clone(),
                recorded: None,
            });
        };
        match &entry.source {
            Source::Boards(boards) => {
                let range = (boards.sizes.len() > 1).then_some(index);
                for &size in &boards.sizes {
                    add(size.to_string(), Location::Board { size, range });
                }
            }
            Source::Bundled => {
                for maze in plan.bundled {
                    add(maze.name.into(), Location::Bundled(maze));
                }
            }
            Source::Grid(NamedGrid { name, grid }) => {
                add(safe_name(name), Location::Grid(grid.clone()))
            }
            Source::SavedGrid { name, file } => {
                let run_folder = plan.options.run_folder.clone().unwrap_or_default();
                let grid = grid_files::read(file, settings.costs.is_some(), &run_folder)?;
                add(safe_name(name), Location::Grid(grid.into()));
            }
            Source::Graph(graph) => add(
                "graph".into(),
                Location::Graph {
                    graph: graph.clone(),
                    file: None,
                },
            ),
            Source::Mazes { path, base } => {
                for found in mazes.next().unwrap_or_default().into_vec() {
                    add(
                        instance_name(found.path(), path, base),
                        Location::File(found),
                    );
                }
            }
            Source::Graphs { path, base } => {
                let root = if path == "-" {
                    path.clone()
                } else {
                    base.join(path)
                };
                for found in graphs::find(&root, plan.graph_text.as_deref(), &settings, &limits)? {
                    let mut name = if path == "-" {
                        "stdin".into()
                    } else {
                        instance_name(&found.path, path, base)
                    };
                    name.extend(found.line.map(|line| format!(":{line}")));
                    add(name, found.location);
                }
            }
        }
    }
    instances.iter_mut().for_each(give_bundled_settings);
    if plan.entries.len() > 1 {
        give_each_file_one_name(&mut instances);
    }
    Ok(instances)
}

/// A bundled maze's own questions are known to be quick only for its own moves and start.
fn give_bundled_settings(instance: &mut Instance) {
    if matches!(instance.location, Location::Bundled(bundled) if bundled.has_costs) {
        Arc::make_mut(&mut instance.settings).costs = Some(Costs::Numbers);
    }
    if let Location::Bundled(bundled) = instance.location
        && *instance.settings.moves == Moves::Four
        && instance.settings.starts.is_empty()
    {
        let questions = &mut Arc::make_mut(&mut instance.settings).questions;
        questions.default_to(bundled.questions.iter().copied());
    }
}

/// Where two entries reach one file by different paths, the first path names it.
fn give_each_file_one_name(instances: &mut [Instance]) {
    let mut names = HashMap::new();
    for instance in instances {
        if let Some(file) = instance.file_id() {
            let first = names.entry(file).or_insert_with(|| instance.name.clone());
            instance.name.clone_from(first);
        }
    }
}

/// The canonical paths of the files that have their own entry in the plan.
fn files_with_own_entries(plan: &Plan) -> HashSet<PathBuf> {
    let mut files = HashSet::new();
    for entry in &plan.entries {
        if let Source::Mazes { path, base } = &entry.source
            && let Ok(path) = fs::canonicalize(base.join(path))
            && path.is_file()
        {
            files.insert(path);
        }
    }
    files
}

/// Lists the files of each entry of mazes. A file that has its own entry is left out of the folder that holds it.
fn find_mazes(plan: &Plan, limits: &InputLimits) -> Result<Vec<FoundFiles>> {
    let own_entries = files_with_own_entries(plan);
    let mut lists = Vec::new();
    for entry in &plan.entries {
        let Source::Mazes { path, base } = &entry.source else {
            continue;
        };
        let root = base.join(path);
        let mut mazes = input::find(&root, limits).map_err(Error::input)?;
        if root.is_dir() && !own_entries.is_empty() {
            mazes.retain(|path| {
                !fs::canonicalize(path).is_ok_and(|canonical| own_entries.contains(&canonical))
            });
        }
        lists.push(mazes);
    }
    input::pair_scenarios(&mut lists);
    Ok(lists)
}

/// The name of a `file` that was found at `path` from `base`.
fn instance_name(mut file: &Path, path: &Path, base: &Path) -> String {
    if path.is_relative() {
        file = file.strip_prefix(base).unwrap_or(file);
    }
    // Windows takes `/` too, and a run then names its files alike on every system.
    safe_name(&file.to_string_lossy().replace(MAIN_SEPARATOR, "/"))
}

/// A maze's name must not pass for a board's, or for a formula.
fn safe_name(name: &str) -> String {
    if name.starts_with(['=', '+', '-', '@', '\t', '\r']) || name.parse::<Size>().is_ok() {
        format!("./{name}")
    } else {
        name.into()
    }
}
