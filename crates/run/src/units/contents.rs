//! Reads an instance: its maze, and the scenarios that name it.

use std::{borrow::Cow, sync::Arc};

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_formats as input;
use gridsweep_formats::{Found, Hints, InputLimits, Layout, Maze, MazeFormat, Scenario, SymbolUse};
use gridsweep_plan::{Field, Pairs, Settings};
use gridsweep_solve::grid::{Grid, Square};

use super::{
    dead_ends,
    instance::{Instance, Location},
    unit::InstanceKind,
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
    /// The file's bytes, if it is a pipe, which cannot be read again.
    piped: Option<Vec<u8>>,
    /// The layout that the maze was read with.
    layout: Layout,
}

pub struct NamedScenario {
    pub name: String,
    pub scenario: Arc<Scenario>,
}

impl Contents {
    pub fn read(instance: &Instance) -> Result<Self, Refusal> {
        let mut contents = Self::read_maze(instance)?;
        if let Some(Pairs::File { path, numbering }) = &instance.settings.pairs
            && instance.kind() != InstanceKind::Graph
        {
            let in_file =
                |refusal: Refusal| refusal.within(format_args!("--pairs {}", path.display()));
            let bytes = input::read_file(path, &instance.limits).map_err(in_file)?;
            let read = |layout: &Layout| input::read_pairs(&bytes, *numbering, layout);
            let layout = Layout {
                format: None,
                ..instance.settings.layout()
            };
            let pairs = if contents.layout.skip.is_some() || !contents.layout.columns.is_empty() {
                read(&Layout::default()).or_else(|_| read(&layout))
            } else {
                let pairs = read(&layout);
                let is_for_either = layout.skip.is_some()
                    && read(&Layout::default())
                        .is_ok_and(|all| pairs.as_ref().is_ok_and(|some| *some != all))
                    && contents.reads_with_layout(instance);
                if is_for_either {
                    return Err("--skip could be for it or for the file of pairs, as both can be read with and without: delete the lines instead".into());
                }
                pairs
            };
            contents.listed_pairs = pairs.map_err(in_file)?;
        }
        Ok(contents)
    }

    /// Whether the maze is a matrix that could also be read with the layout that went to the file of pairs.
    fn reads_with_layout(&self, instance: &Instance) -> bool {
        let mut settings = Settings::clone(&instance.settings);
        settings.pairs = None;
        self.maze.format == MazeFormat::Matrix && self.read_with(instance, &settings).is_some()
    }

    /// The maze as other settings would read it, if they can.
    pub(super) fn read_with(&self, instance: &Instance, settings: &Settings) -> Option<Maze> {
        let hints = hints_for(settings, instance.limits);
        let bytes = match (&self.piped, &instance.location) {
            (Some(bytes), _) => Cow::Borrowed(&bytes[..]),
            (None, Location::Bundled(bundled)) => Cow::Borrowed(bundled.bytes),
            (None, _) => {
                Cow::Owned(input::read_file(&instance.file()?.path, &instance.limits).ok()?)
            }
        };
        Some(read_beside_pairs(&bytes, hints, settings).ok()?.0)
    }

    fn read_maze(instance: &Instance) -> Result<Self, Refusal> {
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
                let written = instance.settings.known_for.as_ref();
                contents.changes_known_maze =
                    written.and_then(|written| differing_flag(written, &instance.settings));
                return Ok(contents);
            }
            Location::Bundled(bundled) => Cow::Borrowed(bundled.bytes),
            Location::File(Found::Bad { cause, .. }) | Location::BadGraphs { cause, .. } => {
                return Err(cause.clone());
            }
            Location::File(Found::Maze(file)) => {
                Cow::Owned(input::read_file(&file.path, &instance.limits)?)
            }
        };
        Self::parse(bytes, instance)
    }

    fn of(maze: Maze) -> Self {
        Self {
            fingerprint: format!("{:016x}", maze.grid.fingerprint()),
            maze,
            scenarios: Vec::new(),
            listed_pairs: Vec::new(),
            has_grid_of_scenarios: true,
            changes_known_maze: None,
            piped: None,
            layout: Layout::default(),
        }
    }

    fn parse(bytes: Cow<[u8]>, instance: &Instance) -> Result<Self, Refusal> {
        let settings = &instance.settings;
        let read = |settings: &Settings| {
            read_beside_pairs(&bytes, hints_for(settings, instance.limits), settings)
        };
        let (maze, layout) =
            read(settings).map_err(|refusal| dead_ends::prune(refusal, &bytes, settings, read))?;
        check_floor(&maze, settings)?;
        let mut contents = Self::of(maze);
        contents.layout = layout;
        contents.piped = instance
            .file()
            .filter(|file| !file.path.is_file())
            .map(|_| bytes.into_owned());
        if let Some(written) = &settings.known_for {
            contents.changes_known_maze = contents.changed_flag(instance, written);
        }
        let has_other_queries = settings.starts.is_given() || settings.pairs.is_some();
        if contents.maze.format == MazeFormat::MovingAi && !has_other_queries {
            contents.has_grid_of_scenarios = contents
                .changed_flag(instance, &Settings::default())
                .is_none();
            contents.scenarios = read_scenarios(instance)?;
        }
        Ok(contents)
    }

    /// The flag, if any, that makes the maze differ from the one read with the settings `written`.
    fn changed_flag(&self, instance: &Instance, written: &Settings) -> Option<&'static str> {
        let flag = differing_flag(written, &instance.settings)?;
        let is_same = |maze: Maze| maze.grid == self.maze.grid && maze.marks == self.maze.marks;
        (!self.read_with(instance, written).is_some_and(is_same)).then_some(flag)
    }

    /// Estimates the memory that the contents take.
    pub fn bytes(&self) -> u64 {
        let lines: usize = self
            .scenarios
            .iter()
            .map(|file| file.scenario.query_count())
            .sum();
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

/// The first flag by which the two settings read a file differently.
fn differing_flag(one: &Settings, other: &Settings) -> Option<&'static str> {
    if one.costs != other.costs {
        Some("--costs")
    } else if one.walls != other.walls {
        Some("--wall")
    } else if one.cell != other.cell {
        Some("--cell")
    } else if one.marks() != other.marks() {
        Some("--start-mark or --goal-mark")
    } else if one.layout() != other.layout() {
        Some("--read-as, --skip or --columns")
    } else {
        None
    }
}

/// Reads the maze, and says with which layout. Beside a file of pairs, `--skip` and `--columns` describe that file,
/// unless the maze cannot be read without them.
fn read_beside_pairs(
    bytes: &[u8],
    hints: Hints,
    settings: &Settings,
) -> Result<(Maze, Layout), Refusal> {
    let layout = Layout {
        format: hints.layout.format,
        ..Layout::default()
    };
    if matches!(settings.pairs, Some(Pairs::File { .. })) && layout != hints.layout {
        let without = Hints {
            layout,
            ..hints.clone()
        };
        if let Ok(maze) = input::read(bytes, &without) {
            return Ok((maze, without.layout));
        }
    }
    Ok((input::read(bytes, &hints)?, hints.layout))
}

pub(super) fn hints_for(settings: &Settings, limits: InputLimits) -> Hints {
    Hints {
        walls: settings.walls.to_vec(),
        layout: settings.layout(),
        marks: settings.marks(),
        costs: settings.costs.clone(),
        cell: settings.cell,
        limits,
    }
}

fn read_scenarios(instance: &Instance) -> Result<Vec<NamedScenario>, Refusal> {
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
            Err(refusal) => return Err(refusal.within(name)),
        }
    }
    Ok(scenarios)
}

/// Refuses a matrix of numbers that has no floor as it is read.
fn check_floor(maze: &Maze, settings: &Settings) -> Result<(), Refusal> {
    let is_cost = |symbol: &SymbolUse| symbol.text.parse::<f64>().is_ok_and(|number| number != 0.0);
    let has_no_floor = maze.symbols.len() > 1 && maze.symbols.iter().all(is_cost);
    if maze.format == MazeFormat::Matrix
        && has_no_floor
        && settings.walls.is_empty()
        && settings.costs.is_none()
    {
        return Err(Refusal::from("it has no 0 for a floor")
            .or(Remedy::new("if its numbers are costs").give("costs", "numbers"))
            .or(Remedy::new("if 1 is the wall").give("wall", 1)));
    }
    Ok(())
}
