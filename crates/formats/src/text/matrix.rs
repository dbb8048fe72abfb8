//! A maze as rows of digits: `1` for a wall, `0` for the floor, and `2` and `3` or letters for its ends.

use gridsweep_base::Refusal;

use super::legend::{PICTURE_WALLS, Symbols, interpret};
use crate::{
    hints::{FileFormat, Hints},
    line::{Line, Text},
    margins::below_header,
    maze::{Maze, MazeFormat},
    table::{CellRules, CommentSigns, Matrix, Table, without_filler},
};

/// The goal's mark is the highest number in an ordinary maze.
const HIGHEST_CELL: usize = 3;
/// How many characters are enough to tell a matrix from a picture.
const SAMPLE_LENGTH: usize = 100_000;

/// Whether the rows are mostly digits, and not a picture that has `0` for its floor.
pub fn fits(rows: &[Line]) -> bool {
    // A picture can have a header of digits. That is left out, and so are short lines.
    let rows = below_header(rows).unwrap_or(rows);
    let mut lengths: Vec<usize> = rows.iter().map(|row| row.text.len()).collect();
    lengths.sort_unstable();
    // The longest can be a row with a bad cell.
    let second_longest = lengths.iter().rev().take(2).min().copied().unwrap_or(0);
    let long_rows = rows
        .iter()
        .filter(|row| row.text.len() * 2 > second_longest);
    let sample: String = long_rows
        .rev()
        .flat_map(|row| row.text.chars())
        .take(SAMPLE_LENGTH)
        .collect();

    let mut digits = 0;
    let mut others = 0;
    for symbol in sample.chars() {
        match symbol {
            '0'..='9' => digits += 1,
            ' ' | '\t' | '\r' | '\n' | ',' | ';' | '"' | '\'' => {}
            _ => others += 1,
        }
    }
    let matrix_walls = sample.matches('1').count();
    let picture_walls: usize = PICTURE_WALLS
        .iter()
        .map(|wall| sample.matches(wall).count())
        .sum();
    digits > 0 && digits >= others && matrix_walls >= picture_walls
}

pub fn read(text: &Text, hints: &Hints) -> Result<Maze, Refusal> {
    let is_symbol = |field: &str| {
        let is_mark = field
            .parse()
            .is_ok_and(|letter| hints.marks.is_mark(letter));
        is_mark || hints.names(field)
    };
    let rules = CellRules {
        format: FileFormat::Matrix,
        is_symbol: &is_symbol,
        highest_number: Some(HIGHEST_CELL),
    };
    let table = Table::new(text, CommentSigns::beside(hints), &hints.layout);
    let matrix = Matrix::new(table, &rules)?;
    let size = hints.limits.size(matrix.rows().len(), matrix.cols())?;

    let mut symbols = Symbols::default();
    for row in matrix.rows() {
        symbols.begin_row(row);
        if matrix.is_packed() {
            let cells = without_filler(row.text);
            matrix.check_width(row, cells.chars().count())?;
            symbols.push_characters(cells)?;
        } else {
            matrix.read_row(row, |_, cell| symbols.push(as_digit(cell).unwrap_or(cell)))?;
        }
    }
    let maze = interpret(&symbols, size, MazeFormat::Matrix, hints)?;
    Ok(matrix.margins().account_for(maze))
}

/// `1` for `1.0`, or for `1.000e+00` as NumPy writes it.
fn as_digit(cell: &str) -> Option<&'static str> {
    const DIGITS: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
    let is_decimal = cell.len() > 1
        && cell.starts_with(|first: char| first.is_ascii_digit())
        && cell.contains(['.', 'e', 'E']);
    if !is_decimal {
        return None;
    }
    let number: f64 = cell.parse().ok()?;
    if number.fract() != 0.0 {
        return None;
    }
    DIGITS.get(number as usize).copied()
}
