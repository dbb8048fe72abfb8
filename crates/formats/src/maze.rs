//! A maze as it was read: its grid, and what else the file says about where it begins and ends.

use std::sync::Arc;

use gridsweep_base::Refusal;
use gridsweep_solve::grid::{CellSize, Grid, Square};

use super::{
    marks::{MarkedEnds, SymbolUse},
    placement::Placement,
};

/// The kind of file, with what is needed to choose the ends of a maze of that kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MazeFormat {
    Matrix,
    Picture {
        /// For each row, how many of its cells are in the file. The rest is padding.
        written: Vec<u32>,
        /// Whether each cell is drawn with two characters.
        has_wide_cells: bool,
    },
    /// Walls between cells, as text, as a list or as an image.
    ThinWalls {
        /// The squares at a gap in the outer wall, in reading order.
        gaps: Vec<Square>,
        convention: EndConvention,
    },
    /// An image of cells, each wall or floor.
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

/// A maze as it was read from a file. See [`Maze::read`].
#[derive(Clone, Debug)]
pub struct Maze {
    /// All problems on the maze share this grid.
    pub grid: Arc<Grid>,
    pub format: MazeFormat,
    pub marks: MarkedEnds,
    /// The symbols of a text file, the commonest first.
    pub symbols: Vec<SymbolUse>,
    /// Where the cells of an image lie.
    pub placement: Option<Placement>,
    /// Why the maze's own start and goal cannot be trusted. It is no obstacle if the user gives the ends.
    pub unclear_ends: Option<Refusal>,
    /// The assumptions that were made in reading the file.
    pub notes: Vec<String>,
}

impl Maze {
    /// A board, or any grid that no file describes.
    pub fn plain(grid: Grid) -> Self {
        Self::unmarked(grid, MazeFormat::Matrix, Vec::new())
    }

    /// The size of its cells in the image, to the nearest pixel.
    pub fn cell_size(&self) -> CellSize {
        let size =
            |placement: &Placement| CellSize::nearest(placement.rows.pitch, placement.cols.pitch);
        self.placement.as_ref().map_or(CellSize::PIXEL, size)
    }

    /// The note on what the cells of an image were taken to be.
    pub(super) fn describe_cells(&self) -> String {
        let Some(placement) = self
            .placement
            .as_ref()
            .filter(|placement| placement.cols.pitch > 1.0 || placement.rows.pitch > 1.0)
        else {
            return "a pixel is a cell".into();
        };
        let kind = match self.format {
            MazeFormat::Tiles => "tiles",
            _ => "cells between thin walls",
        };
        let [height, width] =
            [placement.rows, placement.cols].map(|spacing| (spacing.pitch * 10.0).round() / 10.0);
        let size = self.grid.size();
        if (height - width).abs() < 0.5 {
            format!("{size} {kind}, {width} pixels apart")
        } else {
            format!("{size} {kind}, {height}x{width} pixels apart")
        }
    }

    pub(super) fn unmarked(grid: Grid, format: MazeFormat, notes: Vec<String>) -> Self {
        Self {
            grid: grid.into(),
            format,
            marks: MarkedEnds::default(),
            symbols: Vec::new(),
            placement: None,
            unclear_ends: None,
            notes,
        }
    }
}
