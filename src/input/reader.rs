//! What every reader is told, and what it gives back.

use std::num::NonZeroU32;

use super::{limits::InputLimits, marks::NamedMarks, maze::Maze, refusal::Refusal};

/// The word of `--wall` that exchanges an image's walls and floor.
pub const LIGHT: &str = "light";
/// The word of `--wall` for what an image has anyway.
pub const DARK: &str = "dark";

/// What the user has said about a file.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The symbols of `--wall`.
    pub walls: Vec<String>,
    pub marks: NamedMarks,
    /// The pixels from one cell of an image to the next.
    pub cell: Option<NonZeroU32>,
    /// Both ends are settled, so coordinates in the file do not matter.
    pub ends_given: bool,
    pub limits: InputLimits,
}

impl Hints {
    pub fn names_wall(&self, symbol: &str) -> bool {
        self.walls.iter().any(|wall| wall == symbol)
    }
}

/// `None` if the file is not in the reader's format, so that the next reader is tried. A refusal is
/// final: the file is in that format, and something is wrong with it.
pub type Reading = Option<Result<Maze, Refusal>>;
