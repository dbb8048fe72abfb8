//! What every reader is told, and what it gives back.

use super::{limits::InputLimits, maze::Maze, refusal::Refusal};

/// What the user has said about a file.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The symbols of `--wall`.
    pub walls: Vec<String>,
    /// Both ends are settled, so coordinates in the file do not matter.
    pub ends_given: bool,
    /// A square was typed, so the grid must not shift under it.
    pub squares_typed: bool,
    pub limits: InputLimits,
}

/// `None` if the file is not in the reader's format, so that the next reader is tried. A refusal is
/// final: the file is in that format, and something is wrong with it.
pub type Reading = Option<Result<Maze, Refusal>>;
