//! An instance's settings as they hold on its maze, with the typed ends as its cells.

use std::{collections::BTreeSet, sync::Arc};

use gridsweep_base::{LengthRange, Refusal, Result};
use gridsweep_formats::{Graph, Maze, MazeFormat};
use gridsweep_plan::{Field, GoalChoice, Pairs, Setting, Settings, StartChoice};
use gridsweep_solve::{
    Question, QuestionExt, Start,
    grid::{Grid, Moves, Square, WrapExt},
};

use super::{
    grid_only::GridOnly,
    instance::{Instance, Location},
    typed_ends,
};

pub struct Setup<'s> {
    pub instance: &'s Instance,
    pub maze: &'s Maze,
    /// The settings, with the defaults that depend on the file.
    pub settings: Settings,
    /// If there is no start, the maze's own starts are used.
    pub starts: Vec<StartChoice>,
    /// If there is no goal, the maze's own goal is used.
    pub goals: Vec<GoalChoice>,
    /// The squares of `--via`, in the order in which they were typed.
    via: Vec<Square>,
}

impl<'s> Setup<'s> {
    pub fn new(instance: &'s Instance, settings: &Settings, maze: &'s Maze) -> Result<Self> {
        let mut setup = Self {
            instance,
            maze,
            settings: settings.clone(),
            starts: Vec::new(),
            goals: Vec::new(),
            via: Vec::new(),
        };
        for typed in settings.starts.iter() {
            setup.starts.push(typed_ends::start(typed, maze)?);
        }
        for typed in settings.via.iter() {
            setup.via.push(typed_ends::via(typed, maze)?);
        }
        if !settings.starts.is_given() {
            setup.starts.extend(settings.default_start);
        }
        if let Location::Graph { graph, .. } = &instance.location {
            add_defaults_of_graph(graph, &mut setup)?;
        } else if maze.format == MazeFormat::MovingAi {
            setup.settings.moves.default_to(Moves::Eight);
        }
        if setup.settings.needs_goal() {
            for typed in settings.goal.iter() {
                setup.goals.push(typed_ends::goal(typed, maze)?);
            }
        }
        Ok(setup)
    }

    /// The maze's grid, with its sides joined as the settings say.
    pub fn grid(&self) -> Arc<Grid> {
        if self.settings.wrap.is_none() {
            return self.maze.grid.clone();
        }
        Arc::new(Grid::clone(&self.maze.grid).wrapped(*self.settings.wrap))
    }

    /// Whether `--undirected` halves the question's total.
    pub fn is_undirected(&self, question: Question) -> bool {
        self.settings.undirected
            && question.has_directed_total()
            && self.asks_only_for_total()
            && !self.is_distinct(question)
    }

    /// Whether `--distinct` applies to the question.
    pub fn is_distinct(&self, question: Question) -> bool {
        self.settings.distinct
            && question.has_total()
            && self.asks_only_for_total()
            && !self.maze.grid.is_graph()
            && self.settings.wrap.is_none()
    }

    pub fn asks_only_for_total(&self) -> bool {
        self.starts == [StartChoice::One(Start::Any)]
    }

    /// The squares that the question's walks must visit, in reading order. A tour visits them anyway.
    pub fn via(&self, question: Question) -> Vec<Square> {
        if !question.counts_walks() || question.covers_grid() {
            return Vec::new();
        }
        Vec::from_iter(BTreeSet::from_iter(self.via.iter().copied()))
    }

    /// Those squares as the user named them, such as `1,1 last,last`. That text is the same for a range of boards.
    pub fn via_label(&self, question: Question) -> Option<String> {
        let mut names = Vec::new();
        for square in self.via(question) {
            let typed = &self.settings.via[self.via.iter().position(|&other| other == square)?];
            names.push(match self.maze.grid.names().of_vertex(square) {
                Some(name) => name.to_string(),
                None => typed.square()?.to_string(),
            });
        }
        (!names.is_empty()).then(|| names.join(" "))
    }

    /// The text that names a cell in a remedy.
    pub fn as_typed(&self, cell: Square) -> String {
        typed_ends::as_typed(cell, &self.maze.grid, self.maze.placement.as_ref())
    }
}

/// Sets aside the settings that are for grids, and takes the file's own question as the default.
fn add_defaults_of_graph(graph: &Graph, setup: &mut Setup) -> Result<(), Refusal> {
    let settings = &mut setup.settings;
    if let Some(Pairs::File { .. }) = settings.pairs {
        return Err(GridOnly::FileOfPairs.refusal());
    }
    settings.moves = Setting::default();
    settings.moves.default_to(Moves::Edges);
    settings.wrap = Setting::default();
    add_question_of_file(graph, setup);
    Ok(())
}

/// Takes the question, the ends and the length from a DIMACS file, unless the user has asked something else.
fn add_question_of_file(graph: &Graph, setup: &mut Setup) {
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
