//! A maze as it was read: its grid, and what else the file says about where it begins and ends.

use std::sync::Arc;

use super::{
    marks::{MarkedEnds, SymbolUse},
    placement::Placement,
};
use crate::grid::{Grid, Square};

/// The kind of file, with what is needed to choose the ends of a maze of that kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MazeFormat {
    Matrix,
    Picture {
        /// For each row, how many of its cells are in the file. The rest is padding.
        written: Vec<u32>,
    },
    /// Walls between cells, as text, as a list or as an image.
    ThinWalls {
        /// The squares at a gap in the outer wall, in reading order.
        gaps: Vec<Square>,
        convention: EndConvention,
    },
    /// An image of square cells, each wall or floor.
    Tiles,
    MovingAi,
}

/// A format's conventional start and goal, for a maze that is closed all round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndConvention {
    /// From the bottom left cell to the centre.
    Micromouse,
    /// The micromouse start and goal, for a drawing in the style that micromouse files share with many others.
    PerhapsMicromouse,
    /// From the bottom right cell to the top left.
    Pyamaze,
    Unknown,
}

/// A sign that an image may have been misread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oddity {
    /// Each pixel was read as a cell, and this many pixels were blurred by lossy compression.
    LossyPixels(usize),
    /// Each pixel was read as a cell, though nothing in the image is that small.
    NoLattice,
    /// This many cells or walls were neither clearly there nor clearly absent.
    UnclearCells(usize),
    WallsWiderThanCorridors,
    /// Something was drawn on the image in colour, and was taken for floor.
    ColouredLines,
    /// Another figure beside the one that was read looks like a maze too.
    SecondMaze,
    /// Many edges lie off the lattice, and its cells are far from square.
    LooseLattice,
}

/// A maze as it was read from a file. See [`Maze::read`].
#[derive(Clone, Debug)]
pub struct Maze {
    /// All problems on the maze share this grid.
    pub(crate) grid: Arc<Grid>,
    pub(crate) format: MazeFormat,
    pub(crate) marks: MarkedEnds,
    /// The symbols of a text file, the commonest first.
    pub(crate) symbols: Vec<SymbolUse>,
    /// Where the cells of an image lie.
    pub(crate) placement: Option<Placement>,
    pub(crate) oddities: Vec<Oddity>,
    /// The assumptions that were made in reading the file.
    pub(crate) notes: Vec<String>,
}

impl Maze {
    /// A board, or any grid that no file describes.
    pub(crate) fn plain(grid: Grid) -> Self {
        Self::unmarked(grid, MazeFormat::Matrix, Vec::new())
    }

    pub(super) fn unmarked(grid: Grid, format: MazeFormat, notes: Vec<String>) -> Self {
        Self {
            grid: grid.into(),
            format,
            marks: MarkedEnds::default(),
            symbols: Vec::new(),
            placement: None,
            oddities: Vec::new(),
            notes,
        }
    }
}
