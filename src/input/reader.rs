//! The input and the result that the readers of all maze formats share.

use super::{limits::InputLimits, marks::NamedMarks, maze::Maze, refusal::Refusal};
use crate::grid::CellSize;

/// The value of `--wall` that swaps an image's walls and floor.
pub const LIGHT: &str = "light";
/// The value of `--wall` for an image's default: dark walls.
pub const DARK: &str = "dark";
/// The value of `--wall` that makes all but an image's darkest shade floor.
pub const DARKEST: &str = "darkest";

/// The user's settings for reading a maze file.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The values of `--wall`: symbols in a text file, or [`LIGHT`], [`DARK`] or [`DARKEST`] for an image.
    pub walls: Vec<String>,
    pub marks: NamedMarks,
    /// The distance in pixels from one cell of an image to the next.
    pub cell: Option<CellSize>,
    /// Whether the user gave both the start and the goal, so that coordinates in the file do not matter.
    pub ends_given: bool,
    pub limits: InputLimits,
}

impl Hints {
    pub fn names_wall(&self, symbol: &str) -> bool {
        self.walls.iter().any(|wall| wall == symbol)
    }
}

/// A reader's result: `None` if the file is not in its format, so that the next reader is tried. A refusal is final:
/// the file is in that format, and something is wrong with it.
pub type Reading = Option<Result<Maze, Refusal>>;
