//! A maze as it was read.

use super::marks::MarkedEnds;
use crate::grid::{Grid, Size, Square};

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
    pub marks: MarkedEnds,
    /// What was assumed in reading it.
    pub notes: Vec<String>,
}

impl Maze {
    /// A board is a maze without walls.
    pub fn board(size: Size) -> Self {
        Self {
            grid: Grid::board(size),
            format: Format::Matrix,
            marks: MarkedEnds::default(),
            notes: Vec::new(),
        }
    }
}
