//! Bytes to a grid and its ends. The format is told from the content; docs/formats.md has the rules.

mod ends;
mod files;
mod image;
mod marks;
mod maz;
mod maze;
mod reader;
mod refusal;
#[cfg(test)]
mod tests;
mod text;
mod wall_bits;

pub use files::{Found, MazeFile, find};
pub use maze::{Format, Maze};
pub use reader::Hints;
pub use refusal::Refusal;
pub use text::scenario::Scenario;

const BINARY_READERS: [fn(&[u8], &Hints) -> reader::Reading; 2] = [image::read, maz::read];
pub fn read(bytes: &[u8], hints: &Hints) -> Result<Maze, Refusal> {
    if let Some(reading) = BINARY_READERS
        .iter()
        .find_map(|reader| reader(bytes, hints))
    {
        return reading;
    }
    text::read(bytes, hints)
}
