//! Mazes in text.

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

use super::{
    maze::Maze,
    reader::{Hints, Reading},
    refusal::Refusal,
};

const TEXT_READERS: [fn(&[line::Line], &Hints) -> Reading; 3] =
    [moving_ai::read, drawing::read, num::read];

pub fn read(bytes: &[u8], hints: &Hints) -> Result<Maze, Refusal> {
    let text = decode::decode(bytes)?;
    let lines = line::lines(&text);
    if let Some(reading) = TEXT_READERS.iter().find_map(|reader| reader(&lines, hints)) {
        return reading;
    }
    // Any other text is tried as rows of symbols, whose errors say best what is wrong with it.
    let lines = brackets::rows(&text)?.unwrap_or(lines);
    let (rows, margins) = titles::split_titles(&lines, hints)?;
    if matrix::fits(&rows) {
        matrix::read(&rows, margins, hints)
    } else {
        picture::read(&rows, margins, hints)
    }
}
