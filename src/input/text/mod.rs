//! Mazes in text: the bytes are decoded, split into lines, and offered to each reader in turn.
//!
//! Moving AI maps, drawings and lists of cells are recognised by their shape. Any other text is taken for rows
//! of symbols, a matrix or a picture. Once `spelling` has turned words and empty cells into digits, it goes
//! through these steps:
//!
//! 1. `brackets` takes the rows out of an array, if there is one.
//! 2. `titles` sets apart the lines of words above and below them.
//! 3. `matrix` or `picture` cuts the rows into cells, which `symbols` holds.
//! 4. `legend` decides which symbols are walls, floor and marks.
//! 5. `margins` accounts for the lines that were set apart.

mod bars;
mod boxes;
mod brackets;
mod cost_matrix;
pub mod decode;
mod drawing;
mod foreign;
mod hex;
mod legend;
pub mod line;
mod margins;
mod matrix;
mod moving_ai;
mod num;
pub mod pairs;
mod picture;
mod pyamaze;
pub mod scenario;
mod separator;
mod several;
mod sheet;
mod spelling;
mod symbols;
mod titles;

use self::{line::Line, spelling::Respelt};
use super::{
    costs::Costs,
    maze::Maze,
    reader::{Hints, Reading},
};
use crate::refusal::Refusal;

const SAMPLE_BYTES: usize = 4096;
const READERS: [fn(&[Line], &Hints) -> Reading; 8] = [
    moving_ai::read,
    drawing::read,
    boxes::read,
    bars::read_underscores,
    bars::read_dashes,
    pyamaze::read,
    num::read,
    hex::read,
];

/// Refuses a file whose first bytes show that it is not text.
pub fn check_start(bytes: &[u8]) -> Result<(), Refusal> {
    let start = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    foreign::check_format(start)?;
    decode::decode(start)?;
    Ok(())
}

pub fn read(bytes: &[u8], hints: &Hints) -> Result<Maze, Refusal> {
    check_start(bytes)?;
    let text = decode::decode(bytes)?;
    if hints.costs == Some(Costs::Numbers) {
        return cost_matrix::read(&text, hints);
    }
    let lines = line::lines(&text);
    for reader in READERS {
        if let Some(result) = reader(&lines, hints) {
            return result;
        }
    }
    foreign::check_not_edge_list(&lines)?;
    // Text that is not a maze at all ends here too: these refusals say best what is wrong with it.
    let respelt = spelling::booleans(&text).or_else(|| spelling::empty_cells(&lines, &hints.marks));
    let result = match respelt {
        Some(respelt) => read_respelt(&respelt, hints),
        None => read_rows(&text, lines, hints),
    };
    match result {
        Err(refusal) if foreign::is_json_object(&text) => Err(foreign::unread_json(refusal)),
        result => result,
    }
}

fn read_respelt(respelt: &Respelt, hints: &Hints) -> Result<Maze, Refusal> {
    let mut hints = hints.clone();
    for wall in &mut hints.walls {
        if let Some(digit) = spelling::digit_of(wall) {
            *wall = digit.into();
        }
    }
    let mut maze = read_rows(&respelt.text, line::lines(&respelt.text), &hints)?;
    maze.notes.insert(0, respelt.note.into());
    Ok(maze)
}

fn read_rows<'t>(text: &'t str, lines: Vec<Line<'t>>, hints: &Hints) -> Result<Maze, Refusal> {
    let lines = brackets::rows(text)?.unwrap_or(lines);
    let (rows, margins) = titles::split_titles(&lines, hints)?;
    line::check_decoded(&rows)?;
    if let Some(digit) = picture::wall_digit(&rows) {
        let mut hints = hints.clone();
        if hints.walls.is_empty() {
            hints.walls.push(digit.into());
        }
        picture::read(&rows, margins, &hints)
    } else if matrix::fits(&rows) {
        matrix::read(&rows, margins, hints)
    } else {
        picture::read(&rows, margins, hints)
    }
}
