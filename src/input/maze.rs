//! What every reader is told, and what it gives back.

use std::fmt;

use crate::grid::{Grid, Size, Square};

/// What the user has said about a file.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The symbols of `--wall`.
    pub walls: Vec<String>,
    /// Both ends are settled, so coordinates in the file do not matter.
    pub ends_given: bool,
    /// A square was typed, so the grid must not shift under it.
    pub squares_typed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Format {
    Matrix,
    Picture {
        /// For each row, how many of its cells are in the file. The rest is padding.
        written: Vec<u32>,
    },
    ThinWalls {
        /// The squares at a gap in the outer wall, in reading order.
        gaps: Vec<Square>,
    },
    Image,
    MovingAi,
}

#[derive(Clone, Debug)]
pub struct Maze {
    pub grid: Grid,
    pub format: Format,
    pub marks: Marks,
    /// What was assumed in reading it.
    pub notes: Vec<String>,
}

impl Maze {
    /// A board is a maze without walls.
    pub fn board(size: Size) -> Self {
        Self {
            grid: Grid::board(size),
            format: Format::Matrix,
            marks: Marks::default(),
            notes: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub starts: Vec<Square>,
    pub goals: Vec<Square>,
}

/// Why a file was not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    line: Option<usize>,
    cause: String,
}

impl Refusal {
    pub fn at(line: usize, cause: impl Into<String>) -> Self {
        Self {
            line: Some(line),
            cause: cause.into(),
        }
    }
}

impl<Cause: Into<String>> From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self {
            line: None,
            cause: cause.into(),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}
