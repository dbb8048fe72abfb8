//! The instances of files of graphs, and the settings that hold on a graph.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use gridsweep_base::{Error, LengthRange, Refusal, Result, sys::pipes::STANDARD_INPUT};
use gridsweep_formats::{self as input, Found, FoundFiles, Graph, InputLimits};
use gridsweep_solve::{Question, Start, grid::Moves};

use super::{
    dead_ends,
    grid_only::GridOnly,
    instance::{Instance, Location},
    setup::Setup,
};
use crate::plan::{Field, GoalChoice, Pairs, Setting, Settings, StartChoice};

/// One instance: the path that it is named after, with the line if its file has several graphs.
pub struct FoundGraph {
    pub path: PathBuf,
    pub line: Option<usize>,
    pub location: Location,
}

/// Reads every graph under `root`, since only its content tells how many a file holds.
pub fn find(root: &Path, settings: &Settings, limits: &InputLimits) -> Result<Vec<FoundGraph>> {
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
            Found::Maze(_) => read(&path, settings, limits),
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
                let is_alone = graphs.len() == 1;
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

fn read(path: &Path, settings: &Settings, limits: &InputLimits) -> Result<Vec<Graph>, Refusal> {
    let bytes = input::read_file(path, limits)?;
    let read = |settings: &Settings| input::read_graphs(&bytes, &settings.layout());
    read(settings).map_err(|refusal| dead_ends::prune(refusal, &bytes, settings, read))
}

/// Reads an instance's file of one graph again, as its settings have changed. Any other instance stays as it is.
pub fn read_again(mut instance: Instance) -> Instance {
    if let Location::BadGraphs { path, .. }
    | Location::Graph {
        file: Some(path), ..
    } = &instance.location
        && let Ok(mut found) = find(path, &instance.settings, &instance.limits)
        && found.len() == 1
    {
        instance.location = found.remove(0).location;
    }
    instance
}

/// Sets aside the settings that are for grids, and takes the file's own question as the default.
pub fn add_defaults(graph: &Graph, setup: &mut Setup) -> Result<(), Refusal> {
    let settings = &mut setup.settings;
    if let Some(Pairs::File { .. }) = settings.pairs {
        return Err(GridOnly::FileOfPairs.refusal());
    }
    settings.moves = Setting::default();
    settings.moves.default_to(Moves::Edges);
    settings.wrap = Setting::default();
    add_task(graph, setup);
    Ok(())
}

/// Takes the question, the ends and the length from a DIMACS file, unless the user has asked something else.
fn add_task(graph: &Graph, setup: &mut Setup) {
    let (task, settings) = (graph.task, &mut setup.settings);
    let question = if task.ends.is_some() {
        Question::Routes
    } else {
        Question::Paths
    };
    if task.ends.is_none() && task.most_moves.is_none() || settings.pairs.is_some() {
        return;
    }
    settings.questions.default_to([question]);
    if let Some([start, goal]) = task.ends
        && settings.needs_goal()
    {
        if !settings.starts.is_given() {
            setup.starts = vec![StartChoice::One(Start::At(start))];
        }
        if !settings.goal.is_given() {
            setup.goals = vec![GoalChoice::At(goal)];
        }
    }
    if *settings.questions != [question] {
        return;
    }
    if question == Question::Paths
        && !settings.starts.is_given()
        && setup.starts != [StartChoice::First]
    {
        setup.starts = vec![StartChoice::One(Start::Any)];
        settings.undirected = true;
    }
    // No walk has as many moves as there are vertices, and counting is quicker with no bound.
    if let Some(max) = task
        .most_moves
        .filter(|&moves| (moves as usize) < graph.grid.open_count() - 1)
    {
        settings.length.default_to(LengthRange { min: 0, max });
    }
}
