//! An instance: one board or maze file, with the settings that hold for it.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    bundled::Bundled,
    choices::{GoalChoice, StartChoice},
    settings::Settings,
    unit::InstanceKind,
};
use crate::{
    grid::{Moves, Size},
    input::{self, Found, Hints, InputLimits, Maze, MazeFile, MazeFormat, Scenario, ScenarioFile},
    solve::Question,
};

pub struct Instance {
    pub name: String,
    pub location: Location,
    pub settings: Arc<Settings>,
    pub limits: InputLimits,
}

pub enum Location {
    Board {
        size: Size,
        /// Which range of boards it is part of.
        range: Option<usize>,
    },
    File(Found),
    Bundled(&'static Bundled),
}

/// A file's name in the canonical path of its folder. A link to a file is a file of its own, and gets its own rows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FileId(PathBuf);

impl FileId {
    pub fn of(path: &Path) -> Option<Self> {
        let folder = fs::canonicalize(path.with_file_name(".")).ok()?;
        Some(Self(folder.join(path.file_name()?)))
    }
}

/// What reading an instance gives.
pub struct Contents {
    pub maze: Maze,
    pub fingerprint: String,
    /// The scenario files that name it, if they are to give its queries.
    pub scenarios: Vec<NamedScenario>,
}

impl Contents {
    /// Roughly what it takes in memory.
    pub fn bytes(&self) -> u64 {
        const BYTES_PER_SCENARIO_LINE: usize = 100;
        let lines: usize = self.scenarios.iter().map(|file| file.scenario.len()).sum();
        (self.maze.grid.cell_count() + lines * BYTES_PER_SCENARIO_LINE) as u64
    }
}

pub struct NamedScenario {
    pub name: String,
    pub scenario: Arc<Scenario>,
}

impl Instance {
    pub fn kind(&self) -> InstanceKind {
        match self.location {
            Location::Board { .. } => InstanceKind::Board,
            Location::File(_) | Location::Bundled(_) => InstanceKind::Maze,
        }
    }

    pub fn file(&self) -> Option<&MazeFile> {
        match &self.location {
            Location::File(Found::Maze(file)) => Some(file),
            _ => None,
        }
    }

    /// What tells its file from others, however the path is spelt.
    pub fn file_id(&self) -> Option<FileId> {
        match &self.location {
            Location::File(found) => FileId::of(found.path()),
            _ => None,
        }
    }

    pub fn range(&self) -> Option<usize> {
        match self.location {
            Location::Board { range, .. } => range,
            _ => None,
        }
    }

    pub fn moves(&self, maze: &Maze) -> Moves {
        match self.settings.moves {
            Some(moves) => moves,
            None if self.kind() == InstanceKind::Board => Moves::KNIGHT,
            None if maze.format == MazeFormat::MovingAi => Moves::Eight,
            None => Moves::Four,
        }
    }

    /// A file with a piece's moves is a board with holes.
    pub fn takes_board_defaults(&self) -> bool {
        self.kind() == InstanceKind::Board || self.settings.moves.is_some_and(Moves::leaps)
    }

    /// Empty if the maze's own starts are meant.
    pub fn starts(&self) -> &[StartChoice] {
        if self.settings.starts.is_empty() && self.takes_board_defaults() {
            return &[StartChoice::All];
        }
        &self.settings.starts
    }

    /// What is asked of it, each question once.
    pub fn questions(&self) -> Vec<Question> {
        let mut questions = Vec::new();
        for question in &self.settings.questions {
            if !questions.contains(question) {
                questions.push(*question);
            }
        }
        if questions.is_empty() {
            questions.extend(self.default_questions());
        }
        questions
    }

    fn default_questions(&self) -> &'static [Question] {
        if self.takes_board_defaults() {
            return &[Question::RoundTrips];
        }
        // A bundled maze's own questions are known to be quick only for its own moves and start.
        let is_as_bundled = self.settings.moves.is_none_or(|moves| moves == Moves::Four)
            && self.settings.starts.is_empty();
        match self.location {
            Location::Bundled(bundled) if is_as_bundled => bundled.questions,
            _ => &[Question::Route],
        }
    }

    pub fn read(&self) -> Result<Contents, String> {
        let maze = match &self.location {
            Location::Board { size, .. } => {
                self.limits.check_memory("the board", size.area() as u64)?;
                Maze::board(*size)
            }
            Location::Bundled(bundled) => self.parse(bundled.bytes)?,
            Location::File(Found::Bad { cause, .. }) => return Err(cause.clone()),
            Location::File(Found::Maze(file)) => {
                let bytes = input::read_file(&file.path, &self.limits);
                self.parse(&bytes.map_err(|refusal| refusal.to_string())?)?
            }
        };
        let mut scenarios = Vec::new();
        if let Some(file) = self.file()
            && maze.format == MazeFormat::MovingAi
            && self.settings.starts.is_empty()
        {
            for scenario in &file.scenarios {
                scenarios.push(read_scenario(scenario, &self.limits)?);
            }
        }
        Ok(Contents {
            fingerprint: format!("{:016x}", maze.grid.fingerprint()),
            maze,
            scenarios,
        })
    }

    fn parse(&self, bytes: &[u8]) -> Result<Maze, String> {
        let Settings { starts, goal, .. } = &*self.settings;
        let needs_goal = self.questions().into_iter().any(Question::needs_goal);
        let hints = Hints {
            walls: self.settings.walls.clone(),
            ends_given: !starts.is_empty() && (goal.is_some() || !needs_goal),
            squares_typed: matches!(goal, Some(GoalChoice::At(_)))
                || starts.iter().any(|start| start.is_square()),
            limits: self.limits,
        };
        input::read(bytes, &hints).map_err(|refusal| refusal.to_string())
    }
}

fn read_scenario(file: &ScenarioFile, limits: &InputLimits) -> Result<NamedScenario, String> {
    let name = file
        .path
        .file_name()
        .unwrap_or_default()
        .display()
        .to_string();
    match file.read(limits) {
        Ok(scenario) => Ok(NamedScenario { name, scenario }),
        Err(refusal) => Err(format!("{name}: {refusal}")),
    }
}
