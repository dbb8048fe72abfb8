//! The instances of files of graphs, and the settings that hold on a graph.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Error, Result};

use super::instance::Location;
use crate::{
    grid::{Moves, Network, Square, Wrap},
    input::{self, Found, FoundFiles, Graph, InputLimits, Layout},
    plan::{Field, GoalChoice, Pairs, Setting, Settings, StartChoice},
    solve::{LengthRange, Question, Start},
    sys::pipes::STANDARD_INPUT,
};

/// How many names a refusal gives as examples.
const MAX_EXAMPLES: usize = 3;

/// One instance: the path that it is named after, with the line if its file has several graphs.
pub struct FoundGraph {
    pub path: PathBuf,
    pub line: Option<usize>,
    pub location: Location,
}

/// Reads every graph under `root`, since only its content tells how many a file holds.
pub fn find(root: &Path, layout: &Layout, limits: &InputLimits) -> Result<Vec<FoundGraph>> {
    let mut files = FoundFiles::default();
    if root == "-" {
        files.add_maze(Path::new(STANDARD_INPUT));
    } else {
        files = input::find(root, limits).map_err(Error::msg)?;
    }
    let mut all = Vec::new();
    for found in files.into_vec() {
        let path = found.path().to_path_buf();
        let graphs = match found {
            Found::Bad { cause, .. } => Err(cause),
            Found::Maze(_) => read(&path, layout, limits),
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
                Location::File(Found::Bad {
                    path: path.clone(),
                    cause,
                }),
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

fn read(path: &Path, layout: &Layout, limits: &InputLimits) -> Result<Vec<Graph>, String> {
    let graphs =
        input::read_file(path, limits).and_then(|bytes| input::read_graphs(&bytes, layout));
    graphs.map_err(|refusal| refusal.to_string())
}

/// The settings with each name as its vertex's square, and with the file's own question as the default.
pub fn settings_on(graph: &Graph, typed: &Settings) -> Result<Settings, String> {
    let network = graph
        .grid
        .network()
        .expect("a graph's grid has its network");
    if let Some(Pairs::File { .. }) = typed.pairs {
        return Err(
            "a file of pairs holds squares: on a graph, give --pairs all or a number".into(),
        );
    }
    let mut settings = typed.clone();
    settings.moves = Setting::default();
    settings.moves.default_to(Moves::Edges);
    *settings.wrap.value_mut() = Wrap::None;
    for start in settings.starts.items_mut() {
        *start = start_on(network, start)?;
    }
    if settings.goal.is_given() {
        *settings.goal.value_mut() =
            GoalChoice::At(vertex(network, "goal", &typed.goal.to_string())?);
    }
    // A known answer for no vertex is not an error. It only gets a warning that it is not checked.
    let known = std::mem::take(&mut settings.known).into_iter();
    settings.known = known
        .map(|(start, answer)| (start_on(network, &start).unwrap_or(start), answer))
        .collect();
    if let Some(written) = &mut settings.known_for
        && let Ok(on_graph) = settings_on(graph, written)
    {
        **written = on_graph;
    }
    add_task(graph, &mut settings);
    Ok(settings)
}

fn start_on(network: &Network, start: &StartChoice) -> Result<StartChoice, String> {
    Ok(match start {
        StartChoice::All | StartChoice::First | StartChoice::One(Start::Any) => start.clone(),
        _ => StartChoice::One(Start::At(vertex(network, "start", &start.to_string())?)),
    })
}

fn vertex(network: &Network, end: &str, name: &str) -> Result<Square, String> {
    network.find(name).ok_or_else(|| {
        let examples = &network.names()[..network.names().len().min(MAX_EXAMPLES)];
        format!("the {end} {name:?} is not one of its vertices: give a name as the file has it, such as {}", examples.join(" or "))
    })
}

/// Takes the question, the ends and the length from a DIMACS file, unless the user has asked something else.
fn add_task(graph: &Graph, settings: &mut Settings) {
    let task = graph.task;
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
        settings
            .starts
            .default_to([StartChoice::One(Start::At(start))]);
        settings.goal.default_to(GoalChoice::At(goal));
    }
    if *settings.questions != [question] {
        return;
    }
    if question == Question::Paths
        && !settings.starts.is_given()
        && *settings.starts != [StartChoice::First]
    {
        settings.starts.default_to([StartChoice::One(Start::Any)]);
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
