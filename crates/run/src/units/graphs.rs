//! The instances of files of graphs.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
    sync::Arc,
};

use gridsweep_base::{Error, Refusal, Result, sys::pipes::STANDARD_INPUT};
use gridsweep_formats as input;
use gridsweep_formats::{Found, FoundFiles, Graph, GraphText, InputLimits};
use gridsweep_plan::Settings;

use super::{
    contents::hints_for,
    dead_ends,
    instance::{Instance, Location},
};

/// One instance: the path that it is named after, with the line if its file has several graphs.
pub struct FoundGraph {
    pub path: PathBuf,
    pub line: Option<usize>,
    pub location: Location,
}

/// Reads every graph under `root`, since only its content tells how many a file holds. A `text` stands in for the file.
pub fn find(
    root: &Path,
    text: Option<&GraphText>,
    settings: &Settings,
    limits: &InputLimits,
) -> Result<Vec<FoundGraph>> {
    let mut files = FoundFiles::default();
    if root == "-" {
        files.add_maze(Path::new(STANDARD_INPUT));
    } else {
        files = input::find(root, limits).map_err(Error::input)?;
    }
    let mut all = Vec::new();
    for found in files.into_vec() {
        let path = found.path().to_path_buf();
        let graphs = match found {
            Found::Bad { cause, .. } => Err(cause),
            Found::Maze(_) => read(&path, text, settings, limits),
        };
        let mut add = |line, location| {
            all.push(FoundGraph {
                path: path.clone(),
                line,
                location,
            })
        };
        match graphs {
            Err(cause) => add(
                None,
                Location::BadGraphs {
                    path: path.clone(),
                    cause,
                },
            ),
            Ok(graphs) => {
                let is_alone = graphs.len() == 1 && !matches!(text, Some(GraphText::Graph6(_)));
                for graph in graphs {
                    let file = is_alone.then(|| path.clone());
                    add(
                        graph.line.filter(|_| !is_alone),
                        Location::Graph {
                            graph: Arc::new(graph),
                            file,
                        },
                    );
                }
            }
        }
    }
    Ok(all)
}

fn read(
    path: &Path,
    text: Option<&GraphText>,
    settings: &Settings,
    limits: &InputLimits,
) -> Result<Vec<Graph>, Refusal> {
    let bytes = match text {
        None => Cow::Owned(input::read_file(path, limits)?),
        Some(GraphText::File(bytes)) => Cow::Borrowed(bytes.as_ref().map_err(Refusal::clone)?),
        Some(GraphText::Graph6(lines)) => return lines.graphs(),
    };
    let read = |settings: &Settings| input::read_graphs(&bytes, &hints_for(settings, *limits));
    read(settings).map_err(|refusal| dead_ends::prune(refusal, &bytes, settings, read))
}

/// Reads an instance's file of one graph again, as its settings have changed. Any other instance stays as it is.
pub fn read_again(mut instance: Instance) -> Instance {
    if let Location::BadGraphs { path, .. }
    | Location::Graph {
        file: Some(path), ..
    } = &instance.location
        && let Ok(mut found) = find(path, None, &instance.settings, &instance.limits)
        && found.len() == 1
    {
        instance.location = found.remove(0).location;
    }
    instance
}
