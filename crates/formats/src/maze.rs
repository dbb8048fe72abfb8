//! A maze as it was read: its grid, its symbols, and what else the file says about where it begins and ends.

use std::sync::Arc;

use gridsweep_base::Refusal;
use gridsweep_solve::grid::{CellSize, Grid, Square};

use crate::placement::Placement;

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

/// A maze as it was read from a file. See [`read`](crate::read).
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

/// What a symbol says about its cell. Every meaning but `Wall` is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Wall,
    Floor,
    Start,
    Goal,
    /// Not a usual floor symbol. It is open only because nothing made it a wall or a mark.
    Unexplained,
}

/// What a letter marks unless the user names the marks. `None` if it marks no end.
pub fn usual_meaning(letter: char) -> Option<Meaning> {
    // Start, Pac-Man or player; end, goal or finish; and from A to B.
    match letter.to_ascii_uppercase() {
        'S' | 'A' | 'P' => Some(Meaning::Start),
        'E' | 'G' | 'F' | 'B' => Some(Meaning::Goal),
        _ => None,
    }
}

/// The symbols of `--start-mark` and `--goal-mark`. Each list replaces the usual marks of its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedMarks {
    pub starts: Vec<String>,
    pub goals: Vec<String>,
}

impl NamedMarks {
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty() && self.goals.is_empty()
    }

    /// What `symbol` marks, given what it `usually` does. A usual mark that has been replaced is floor.
    pub fn meaning_of(&self, symbol: &str, usually: Option<Meaning>) -> Option<Meaning> {
        if self.starts.iter().any(|mark| mark == symbol) {
            return Some(Meaning::Start);
        }
        if self.goals.iter().any(|mark| mark == symbol) {
            return Some(Meaning::Goal);
        }
        match usually {
            Some(Meaning::Start) if !self.starts.is_empty() => Some(Meaning::Floor),
            Some(Meaning::Goal) if !self.goals.is_empty() => Some(Meaning::Floor),
            _ => usually,
        }
    }

    pub fn meaning_of_letter(&self, letter: char) -> Option<Meaning> {
        self.meaning_of(letter.encode_utf8(&mut [0; 4]), usual_meaning(letter))
    }

    /// Whether the letter is a usual mark or a named one.
    pub fn is_mark(&self, letter: char) -> bool {
        self.meaning_of_letter(letter).is_some()
    }
}

/// One of the symbols of a file, and what it was taken for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SymbolUse {
    pub text: String,
    pub meaning: Meaning,
    pub count: usize,
    /// The first square that has the symbol.
    pub square: Square,
}

/// The starts and goals that a file marks, in the order in which they were read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MarkedEnds {
    pub starts: Vec<Square>,
    pub goals: Vec<Square>,
}

impl MarkedEnds {
    /// Keeps the square if it is a start or a goal.
    pub fn add(&mut self, meaning: Meaning, square: Square) {
        match meaning {
            Meaning::Start => self.starts.push(square),
            Meaning::Goal => self.goals.push(square),
            Meaning::Wall | Meaning::Floor | Meaning::Unexplained => {}
        }
    }

    pub fn has_both(&self) -> bool {
        !self.starts.is_empty() && !self.goals.is_empty()
    }
}
