//! A maze as it was read: its grid, and what else the file says about where it begins and ends.

use std::sync::Arc;

use super::marks::MarkedEnds;
use crate::grid::{Grid, Size, Square};

/// The kind of file, with what is needed to choose the ends of a maze of that kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MazeFormat {
    Matrix,
    Picture {
        /// For each row, how many of its cells are in the file. The rest is padding.
        written: Vec<u32>,
    },
    /// A wall drawing or a micromouse file.
    ThinWalls {
        /// The squares at a gap in the outer wall, in reading order.
        gaps: Vec<Square>,
    },
    Image,
    MovingAi,
}

#[derive(Clone, Debug)]
pub struct Maze {
    /// Every problem on the maze shares it.
    pub grid: Arc<Grid>,
    pub format: MazeFormat,
    pub marks: MarkedEnds,
    /// What was assumed in reading it.
    pub notes: Vec<String>,
}

impl Maze {
    /// A board is a maze without walls.
    pub fn board(size: Size) -> Self {
        Self::unmarked(Grid::board(size), MazeFormat::Matrix, Vec::new())
    }

    pub(super) fn unmarked(grid: Grid, format: MazeFormat, notes: Vec<String>) -> Self {
        Self {
            grid: grid.into(),
            format,
            marks: MarkedEnds::default(),
            notes,
        }
    }
}
