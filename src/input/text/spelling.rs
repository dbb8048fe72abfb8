//! Other spellings of a matrix's cells, which are rewritten as digits: `true` and `false`, and empty cells.
//!
//! Every line stays where it was, so that a refusal still points into the file.

use super::{line::Line, separator::Separator};
use crate::input::marks::NamedMarks;

/// Fewer could be the words of a title.
const LEAST_BOOLEANS: usize = 4;

pub struct Respelt {
    pub text: String,
    pub note: &'static str,
}

/// The digit for `true` or `false`, in any case.
pub fn digit_of(word: &str) -> Option<&'static str> {
    if word.eq_ignore_ascii_case("true") {
        Some("1")
    } else if word.eq_ignore_ascii_case("false") {
        Some("0")
    } else {
        None
    }
}

pub fn booleans(text: &str) -> Option<Respelt> {
    // The quick way past a large maze.
    if !text.contains("alse") && !text.contains("ALSE") {
        return None;
    }
    let mut digits = String::new();
    let mut count = 0;
    for piece in text.split_inclusive(|symbol: char| !symbol.is_alphabetic()) {
        let word = piece.trim_end_matches(|symbol: char| !symbol.is_alphabetic());
        count += usize::from(digit_of(word).is_some());
        digits += digit_of(word).unwrap_or(word);
        digits += &piece[word.len()..];
    }
    (count >= LEAST_BOOLEANS).then_some(Respelt {
        text: digits,
        note: "true is 1, and false is 0",
    })
}

/// For a spreadsheet that has 1 for a wall, nothing for the floor, and no 0 at all.
pub fn empty_cells(lines: &[Line], marks: &NamedMarks) -> Option<Respelt> {
    let has_gap = |line: &Line, delimiter: char| {
        let inner = line.text.trim().trim_matches(delimiter);
        inner.contains('1') && inner.contains(&format!("{delimiter}{delimiter}"))
    };
    // A large matrix shows a gap early, if it has any.
    let sample = &lines[..lines.len().min(64)];
    let mut delimiters = Separator::DELIMITERS.into_iter();
    let delimiter = delimiters.find(|&it| sample.iter().any(|line| has_gap(line, it)))?;
    let cells_of = |line: &Line| -> Vec<String> {
        let cells = Separator::Delimiter(delimiter).split(line.text);
        cells.map(String::from).collect()
    };
    let is_cell = |cell: &String| {
        cell.chars().count() <= 1
            && cell
                .chars()
                .all(|it| "0123".contains(it) || marks.is_mark(it))
    };
    let is_row = |line: &Line| line.text.contains('1') && cells_of(line).iter().all(is_cell);
    let span = lines.iter().position(is_row)?..=lines.iter().rposition(is_row)?;
    let rows: Vec<Vec<String>> = lines[span.clone()].iter().map(cells_of).collect();
    if rows.iter().flatten().any(|cell| cell == "0") {
        return None;
    }

    // Columns that are wholly empty lie beside the maze.
    let is_filled = |cell: &String| !cell.is_empty();
    let firsts = rows.iter().filter_map(|row| row.iter().position(is_filled));
    let lasts = rows
        .iter()
        .filter_map(|row| row.iter().rposition(is_filled));
    let columns = firsts.min()?..=lasts.max()?;
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        if span.contains(&index) && line.text.contains(delimiter) {
            let row = &rows[index - span.start()];
            for column in columns.clone() {
                text += row
                    .get(column)
                    .filter(|it| is_filled(it))
                    .map_or("0", |it| it);
                text.push(delimiter);
            }
        } else {
            text += line.text;
        }
        text.push('\n');
    }
    Some(Respelt {
        text,
        note: "an empty cell is 0",
    })
}
