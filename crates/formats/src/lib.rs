//! Reads a grid, with its start and goal, from the bytes of a file. docs/formats.md has the rules. It must never
//! know of plans or solvers: all that it is told of the user's settings is in [`Hints`].
//!
//! The format is detected from the content, never from the file's name: [`read`] offers the bytes to each binary
//! reader, and reads them as text if none knows them. A reader gives a [`Maze`], with the marks that it found and a
//! note for each assumption, or a [`Refusal`]. Where there are no marks, `ends` chooses the start and the goal.
//! Ambiguity warnings come from `units::ambiguity`, which knows what the user typed. `files` finds the files to read,
//! and `bytes` reads one within the `limits`. A `graph` is read only where the user asks for one.

mod bytes;
mod costs;
mod ends;
mod files;
mod graph;
mod image;
mod layout;
mod limits;
mod marks;
mod maz;
mod maze;
mod placement;
mod reader;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod thin_walls;
mod wall_bits;

pub use bytes::read_file;
pub use costs::Costs;
pub use files::{Found, FoundFiles, MazeFile, find, pair_scenarios};
pub use graph::{Graph, read as read_graphs};
pub use image::colours_of;
pub use layout::{Column, FileFormat, Layout};
pub use limits::InputLimits;
pub use marks::{Meaning, NamedMarks, SymbolUse};
pub use maze::{EndConvention, Maze, MazeFormat};
pub use placement::Placement;
pub use reader::{DARK, Hints, LIGHT};
pub use text::{
    pairs::read_pairs,
    scenario::{Scenario, ScenarioQuery},
};

use gridsweep_base::Refusal;

use self::reader::Reading;

const BINARY_READERS: [fn(&[u8], &Hints) -> Reading; 2] = [image::read, maz::read];

/// Reads the maze in a file of any format.
pub fn read(bytes: &[u8], hints: &Hints) -> Result<Maze, Refusal> {
    for reader in BINARY_READERS {
        if let Some(result) = reader(bytes, hints) {
            return result;
        }
    }
    text::read(bytes, hints)
}
