//! Reads an instance: its maze, and the scenarios that name it.

use std::{borrow::Cow, sync::Arc};

use super::{
    ambiguity::AmbiguityCheck,
    instance::{Instance, Location},
};
use crate::{
    grid::{Grid, Square},
    input::{self, Found, Hints, InputLimits, Maze, MazeFormat, Scenario},
    plan::{Field, Pairs, Settings},
    refusal::Refusal,
};

const BYTES_PER_SCENARIO_LINE: usize = 100;

pub struct Contents {
    pub maze: Maze,
    pub fingerprint: String,
    /// The scenario files that name the maze, if its queries are to come from them.
    pub scenarios: Vec<NamedScenario>,
    /// The start and the goal on each line of the file that `--pairs` names.
    pub listed_pairs: Vec<[Square; 2]>,
    /// Whether the grid, after `--wall`, is still the one that the scenarios' lengths are for.
    pub has_grid_of_scenarios: bool,
    /// The flag, if any, that makes the maze differ from the one that the plan's known answers are for.
    pub changes_known_maze: Option<&'static str>,
    /// Warnings about how the maze may have been misread.
    pub ambiguities: Vec<String>,
}

pub struct NamedScenario {
    pub name: String,
    pub scenario: Arc<Scenario>,
}

impl Contents {
    pub fn read(instance: &Instance) -> Result<Self, String> {
        let mut contents = Self::read_maze(instance)?;
        if let Some(Pairs::File { path, numbering }) = &instance.settings.pairs {
            let bytes = input::read_file(path, &instance.limits);
            let pairs = bytes
                .and_then(|bytes| input::read_pairs(&bytes, *numbering, &input::Layout::default()));
            contents.listed_pairs =
                pairs.map_err(|refusal| format!("--pairs {}: {refusal}", path.display()))?;
        }
        Ok(contents)
    }

    fn read_maze(instance: &Instance) -> Result<Self, String> {
        let bytes = match &instance.location {
            Location::Board { size, .. } => {
                instance
                    .limits
                    .check_memory("the board", size.area() as u64)?;
                return Ok(Self::of(Maze::plain(Grid::board(*size))));
            }
            Location::Grid(grid) => return Ok(Self::of(Maze::plain(Grid::clone(grid)))),
            Location::Graph { graph, .. } => {
                let mut contents = Self::of(Maze::plain(graph.grid.clone()));
                contents.maze.notes.clone_from(&graph.notes);
                return Ok(contents);
            }
            Location::Bundled(bundled) => Cow::Borrowed(bundled.bytes),
            Location::File(Found::Bad { cause, .. }) => return Err(cause.clone()),
            Location::File(Found::Maze(file)) => {
                match input::read_file(&file.path, &instance.limits) {
                    Ok(bytes) => Cow::Owned(bytes),
                    Err(refusal) => return Err(refusal.to_string()),
                }
            }
        };
        Self::parse(&bytes, instance).map_err(|refusal| refusal.to_string())
    }

    fn of(maze: Maze) -> Self {
        Self {
            fingerprint: format!("{:016x}", maze.grid.fingerprint()),
            maze,
            scenarios: Vec::new(),
            listed_pairs: Vec::new(),
            has_grid_of_scenarios: true,
            changes_known_maze: None,
            ambiguities: Vec::new(),
        }
    }

    fn parse(bytes: &[u8], instance: &Instance) -> Result<Self, Refusal> {
        let hints = hints_for(&instance.settings, instance.limits);
        let mut contents = Self::of(input::read(bytes, &hints)?);
        let reading = AmbiguityCheck {
            bytes,
            hints: &hints,
            instance,
            maze: &contents.maze,
        };
        contents.ambiguities = reading.ambiguities();
        if let Some(written) = &instance.settings.known_for {
            contents.changes_known_maze = changed_flag(&reading, written);
        }
        let has_other_queries =
            instance.settings.starts.is_given() || instance.settings.pairs.is_some();
        if contents.maze.format == MazeFormat::MovingAi && !has_other_queries {
            contents.has_grid_of_scenarios = changed_flag(&reading, &Settings::default()).is_none();
            contents.scenarios = read_scenarios(instance)?;
        }
        Ok(contents)
    }

    /// Estimates the memory that the contents take.
    pub fn bytes(&self) -> u64 {
        let lines: usize = self.scenarios.iter().map(|file| file.scenario.len()).sum();
        let drawing = self
            .maze
            .placement
            .as_ref()
            .and_then(|placement| placement.drawing.as_ref());
        let drawing_bytes = drawing.map_or(0, |file| file.len());
        (self.maze.grid.heap_bytes()
            + drawing_bytes
            + size_of_val(&*self.listed_pairs)
            + lines * BYTES_PER_SCENARIO_LINE) as u64
    }
}

/// The flag, if any, that makes the maze differ from the one read with the settings `written`.
fn changed_flag(reading: &AmbiguityCheck, written: &Settings) -> Option<&'static str> {
    let hints = reading.hints;
    let other = hints_for(written, hints.limits);
    let flag = if other.costs != hints.costs {
        "--costs"
    } else if other.walls != hints.walls {
        "--wall"
    } else if other.cell != hints.cell {
        "--cell"
    } else if other.marks != hints.marks {
        "--start-mark or --goal-mark"
    } else {
        return None;
    };

    let is_same = |maze: Maze| maze.grid == reading.maze.grid && maze.marks == reading.maze.marks;
    (!input::read(reading.bytes, &other).is_ok_and(is_same)).then_some(flag)
}

fn hints_for(settings: &Settings, limits: InputLimits) -> Hints {
    Hints {
        walls: settings.walls.to_vec(),
        layout: settings.layout(),
        marks: settings.marks(),
        costs: settings.costs.clone(),
        cell: settings.cell,
        limits,
    }
}

fn read_scenarios(instance: &Instance) -> Result<Vec<NamedScenario>, String> {
    let mut scenarios = Vec::new();
    let Some(maze) = instance.file() else {
        return Ok(scenarios);
    };
    for file in &maze.scenarios {
        let name = file
            .path
            .file_name()
            .unwrap_or_default()
            .display()
            .to_string();
        match file.read(&instance.limits) {
            Ok(scenario) => scenarios.push(NamedScenario { name, scenario }),
            Err(refusal) => return Err(format!("{name}: {refusal}")),
        }
    }
    Ok(scenarios)
}
