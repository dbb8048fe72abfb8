//! Bytes to a grid and its ends. The format is told from the content; docs/formats.md has the rules.

mod brackets;
mod drawing;
mod ends;
mod folder;
mod image;
mod legend;
mod margins;
mod matrix;
mod maze;
mod micromouse;
mod moving_ai;
mod picture;
mod scenario;
mod symbols;
#[cfg(test)]
mod tests;
mod text;

pub use folder::{Found, MazeFile, find};
pub use maze::{Format, Hints, Maze, Refusal};
pub use scenario::Scenario;

/// A reader gives `None` for what is not in its format.
type Reading = Option<Result<Maze, Refusal>>;

const BINARY_READERS: [fn(&[u8], &Hints) -> Reading; 2] = [image::read, micromouse::read_maz];
const TEXT_READERS: [fn(&[text::Line], &Hints) -> Reading; 3] =
    [moving_ai::read, drawing::read, micromouse::read_num];

pub fn read(bytes: &[u8], hints: &Hints) -> Result<Maze, Refusal> {
    if let Some(reading) = BINARY_READERS
        .iter()
        .find_map(|reader| reader(bytes, hints))
    {
        return reading;
    }
    let text = text::decode(bytes)?;
    let lines = text::lines(&text);
    if let Some(reading) = TEXT_READERS.iter().find_map(|reader| reader(&lines, hints)) {
        return reading;
    }
    // Any other text is tried as rows of symbols, whose errors say best what is wrong with it.
    let lines = brackets::rows(&text)?.unwrap_or(lines);
    let (rows, margins) = margins::split_titles(&lines, hints)?;
    if matrix::fits(&rows) {
        matrix::read(&rows, margins, hints)
    } else {
        picture::read(&rows, margins, hints)
    }
}
