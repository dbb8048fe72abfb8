//! Mazes in text: the bytes are decoded, split into lines, and offered to each reader in turn.
//!
//! Moving AI maps, drawings and lists of cells are recognised by their shape. Any other text is taken for rows
//! of symbols, a matrix or a picture. Once `spelling` has turned words and empty cells into digits, it goes
//! through these steps:
//!
//! 1. The `table` reader takes the rows out of an array, if there is one.
//! 2. `matrix` cuts a table into cells, or `picture` cuts the lines that are not `titles`.
//! 3. `legend` decides which symbols are walls, floor and marks.
//! 4. `margins` accounts for the lines that were set apart.

mod bars;
mod boxes;
mod cell_list;
mod cost_matrix;
mod drawing;
mod framed;
mod hex;
mod legend;
mod matrix;
mod moving_ai;
mod not_a_maze;
mod picture;
mod sheet;
mod spelling;
mod titles;

use gridsweep_base::{Refusal, Remedy, RemedyExt};

use self::spelling::Respelt;
use crate::{
    hints::{Costs, FileFormat, Hints, Reading},
    line::{Line, Text, check_decoded, decode},
    maze::Maze,
    table::unwrap_array,
};

type MazeReader = fn(&[Line], &Hints) -> Reading<Maze>;

const SAMPLE_BYTES: usize = 4096;
const READERS: [(FileFormat, MazeReader); 8] = [
    (FileFormat::MovingAi, moving_ai::read),
    (FileFormat::Drawing, drawing::read),
    (FileFormat::Drawing, boxes::read),
    (FileFormat::Drawing, bars::read_underscores),
    (FileFormat::Drawing, bars::read_dashes),
    (FileFormat::Pyamaze, cell_list::read_pyamaze),
    (FileFormat::Num, cell_list::read_num),
    (FileFormat::Hex, hex::read),
];

/// Refuses a file whose first bytes show that it is not text.
pub fn check_start(bytes: &[u8]) -> Result<(), Refusal> {
    let start = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    not_a_maze::check_format(start)?;
    decode(start)?;
    Ok(())
}

pub fn read(bytes: &[u8], hints: &Hints) -> Result<Maze, Refusal> {
    check_start(bytes)?;
    let whole = decode(bytes)?;
    let text = Text::new(&whole, &hints.layout)?;
    if let Some(result) = cost_matrix::read_esri(&text, hints) {
        return result;
    }
    let named = hints.layout.format;
    if hints.costs == Some(Costs::Numbers) && hints.layout.allows(&[FileFormat::Matrix]) {
        return cost_matrix::read(&unwrap_array(&text)?, hints);
    }
    for (format, reader) in READERS {
        if hints.layout.allows(&[format])
            && hints.layout.columns.is_empty()
            && let Some(result) = reader(&text.lines, hints)
        {
            let maze = result?;
            if format == FileFormat::Drawing && named.is_none() {
                framed::check_no_blocks(&maze, &text.lines, hints)?;
            }
            return Ok(maze);
        }
    }
    match named {
        None => not_a_maze::check_not_edge_list(&text.lines)?,
        Some(FileFormat::Matrix | FileFormat::Picture) => {}
        Some(format) => return Err(not_in_format(format)),
    }
    // Text that is not a maze at all ends here too: these refusals say best what is wrong with it.
    let respelt =
        spelling::booleans(&whole).or_else(|| spelling::empty_cells(&text.lines, &hints.marks));
    let result = match respelt {
        Some(respelt) => read_respelt(&respelt, hints),
        None => read_rows(&text, hints),
    };
    match result {
        Err(refusal) if not_a_maze::is_json_object(text.body) => {
            Err(not_a_maze::unread_json(refusal))
        }
        result => result,
    }
}

fn not_in_format(format: FileFormat) -> Refusal {
    let cause = if format.is_of_graphs() {
        format!(
            "{format} is a format of graphs, which are named with --graph, or in a sweep with --graphs"
        )
    } else {
        format!("it is not in the format {format}")
    };
    Refusal::from(cause).or(Remedy::new("to have the maze's format detected").leave_out("read-as"))
}

fn read_respelt(respelt: &Respelt, hints: &Hints) -> Result<Maze, Refusal> {
    let mut hints = hints.clone();
    for wall in &mut hints.walls {
        if let Some(digit) = spelling::digit_of(wall) {
            *wall = digit.into();
        }
    }
    let mut maze = read_rows(&Text::new(&respelt.text, &hints.layout)?, &hints)?;
    maze.notes.insert(0, respelt.note.into());
    Ok(maze)
}

fn read_rows(text: &Text, hints: &Hints) -> Result<Maze, Refusal> {
    let text = &unwrap_array(text)?;
    let named = hints.layout.format;
    if named == Some(FileFormat::Matrix) || !hints.layout.columns.is_empty() {
        return matrix::read(text, hints);
    }
    let is_matrix = |rows: &[Line]| {
        named.is_none() && picture::wall_digit(rows).is_none() && matrix::fits(rows)
    };
    let (rows, margins) = match titles::split_titles(&text.lines, hints) {
        // Where each row has a name or a comment, no line is free of words.
        Err(_) if is_matrix(&text.lines) => return matrix::read(text, hints),
        parts => parts?,
    };
    if is_matrix(&rows) {
        return matrix::read(text, hints);
    }
    check_decoded(&rows)?;
    let mut hints = hints.clone();
    if hints.walls.is_empty() {
        hints
            .walls
            .extend(picture::wall_digit(&rows).map(String::from));
    }
    picture::read(&rows, margins, &hints)
}
