//! Mazes in text: the bytes are decoded, split into lines, and offered to each reader in turn.
//!
//! Moving AI maps, wall drawings and `.num` files are known by their shape. Any other text is taken
//! for rows of symbols, a matrix or a picture, and goes through these steps:
//!
//! 1. `brackets` takes the rows out of an array, if there is one.
//! 2. `titles` sets apart the lines of words above and below them.
//! 3. `matrix` or `picture` cuts the rows into cells, which `symbols` holds.
//! 4. `margins` accounts for the lines that were set apart.
//! 5. `legend` decides which symbols are walls, floor and marks.

mod brackets;
mod decode;
mod drawing;
mod legend;
mod line;
mod margins;
mod matrix;
mod moving_ai;
mod num;
mod picture;
pub mod scenario;
mod separator;
mod symbols;
mod titles;

use self::line::Line;
use super::{
    maze::Maze,
    reader::{Hints, Reading},
    refusal::Refusal,
};

const SAMPLE_BYTES: usize = 4096;
const READERS: [fn(&[Line], &Hints) -> Reading; 3] = [moving_ai::read, drawing::read, num::read];

/// Refuses a file whose first bytes show that it is no text.
pub fn check_start(bytes: &[u8]) -> Result<(), Refusal> {
    decode::decode(&bytes[..bytes.len().min(SAMPLE_BYTES)])?;
    Ok(())
}

pub fn read(bytes: &[u8], hints: &Hints) -> Result<Maze, Refusal> {
    let text = decode::decode(bytes)?;
    let lines = line::lines(&text);
    for reader in READERS {
        if let Some(result) = reader(&lines, hints) {
            return result;
        }
    }
    // Text that is no maze at all ends here too: these refusals say best what is wrong with it.
    let lines = brackets::rows(&text)?.unwrap_or(lines);
    let (rows, margins) = titles::split_titles(&lines, hints)?;
    line::check_decoded(&rows)?;
    if matrix::fits(&rows) {
        matrix::read(&rows, margins, hints)
    } else {
        picture::read(&rows, margins, hints)
    }
}
