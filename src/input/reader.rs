//! What every reader is told, and what it gives back.

use super::{maze::Maze, refusal::Refusal};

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

/// A reader gives `None` for what is not in its format.
pub type Reading = Option<Result<Maze, Refusal>>;
