//! Reads a grid, with its start and goal, from the bytes of a file. docs/formats.md has the rules. It must never
//! know of plans or solvers: all that it is told of the user's settings is in [`Hints`].
//!
//! The format is detected from the content, never from the file's name: [`read`] offers the bytes to each binary
//! reader, and reads them as text if none knows them. A reader gives a [`Maze`], with the marks that it found and a
//! note for each assumption, or a [`Refusal`]. Where there are no marks, `ends` chooses the start and the goal.
//! Doubts that depend on what the user typed are left to the crate above. `files` finds the files to read,
//! and `bytes` reads one within the `limits`. A `graph` is read only where the user asks for one.

mod bytes;
mod ends;
mod files;
mod graph;
mod hints;
mod image;
mod limits;
mod line;
mod margins;
mod maz;
mod maze;
mod pairs;
mod placement;
mod scenario;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod thin_walls;

use gridsweep_base::Refusal;

pub use self::{
    bytes::read_file,
    files::{Found, FoundFiles, MazeFile, find, pair_scenarios},
    graph::{
        Graph, Graph6Lines, Graph6Stream, GraphText, OpenedGraphs, open_graphs, read as read_graphs,
    },
    hints::{Column, Costs, DARK, FileFormat, Hints, LIGHT, Layout},
    image::colours_of,
    limits::InputLimits,
    maze::{EndConvention, Maze, MazeFormat, Meaning, NamedMarks, SymbolUse},
    pairs::read_pairs,
    placement::Placement,
    scenario::{Scenario, ScenarioQuery},
};

/// Reads the maze in a file of any format.
pub fn read(bytes: &[u8], hints: &Hints) -> Result<Maze, Refusal> {
    image::read(bytes, hints)
        .or_else(|| maz::read(bytes))
        .unwrap_or_else(|| text::read(bytes, hints))
}
