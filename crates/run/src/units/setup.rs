//! An instance's settings as they hold on its maze, with the typed ends as its cells.

use std::sync::Arc;

use gridsweep_base::Result;
use gridsweep_formats::{Maze, MazeFormat};
use gridsweep_solve::{
    Question, QuestionExt, Start,
    grid::{Grid, Moves, Square, WrapExt},
};

use super::{
    graphs,
    instance::{Instance, Location},
    typed_ends,
};
use crate::plan::{Field, GoalChoice, Settings, StartChoice};

pub struct Setup<'s> {
    pub instance: &'s Instance,
    pub maze: &'s Maze,
    /// The settings, with the defaults that depend on the file.
    pub settings: Settings,
    /// If there is no start, the maze's own starts are used.
    pub starts: Vec<StartChoice>,
    /// If there is no goal, the maze's own goal is used.
    pub goals: Vec<GoalChoice>,
}

impl<'s> Setup<'s> {
    pub fn new(instance: &'s Instance, settings: &Settings, maze: &'s Maze) -> Result<Self> {
        let mut setup = Self {
            instance,
            maze,
            settings: settings.clone(),
            starts: Vec::new(),
            goals: Vec::new(),
        };
        for typed in settings.starts.iter() {
            setup.starts.push(typed_ends::start(typed, maze)?);
        }
        if !settings.starts.is_given() {
            setup.starts.extend(settings.default_start);
        }
        if let Location::Graph { graph, .. } = &instance.location {
            graphs::add_defaults(graph, &mut setup)?;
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
            && self.starts == [StartChoice::One(Start::Any)]
    }

    /// The text that names a cell in a remedy.
    pub fn as_typed(&self, cell: Square) -> String {
        typed_ends::as_typed(cell, &self.maze.grid, self.maze.placement.as_ref())
    }
}
