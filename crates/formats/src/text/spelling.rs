//! Other spellings of a matrix's cells, which are rewritten as digits: `true` and `false`, and empty cells.
//!
//! Every line stays where it was, so that a refusal still points into the file.

use std::ops::RangeInclusive;

use crate::{
    line::Line,
    maze::NamedMarks,
    table::{Delimiter, Splitter},
};

/// The fewest booleans in a matrix. Fewer could be the words of a title.
const MIN_BOOLEANS: usize = 4;
/// How many lines are searched for an empty cell. A large matrix shows one early, if it has any.
const SAMPLE_LINES: usize = 64;

/// A file's text with its cells rewritten as digits.
pub struct Respelt {
    pub text: String,
    /// Tells the user how the cells were read.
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

/// Rewrites `true` as 1 and `false` as 0. `None` if the text has too few of them.
pub fn booleans(text: &str) -> Option<Respelt> {
    // These find both words in their usual cases, and spare a large maze without them the copy below.
    let endings = ["alse", "ALSE", "rue", "RUE"];
    if !endings.iter().any(|ending| text.contains(ending)) {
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
    (count >= MIN_BOOLEANS).then_some(Respelt {
        text: digits,
        note: "true is 1, and false is 0",
    })
}

/// Rewrites empty cells as 0, in a spreadsheet that has 1 for a wall, nothing for the floor, and no 0 at all.
pub fn empty_cells(lines: &[Line], marks: &NamedMarks) -> Option<Respelt> {
    let mut delimiters = Delimiter::SYMBOLS.into_iter();
    let delimiter = delimiters.find(|&delimiter| seems_to_leave_floor_empty(lines, delimiter))?;
    let splitter = Splitter::new(Delimiter::Symbol(delimiter));
    let delimiter = char::from(delimiter);
    // A cell is empty, a digit up to 3, or the mark of a start or a goal. Lines around the rows are left alone.
    let is_cell = |cell: &str| {
        cell.chars().count() <= 1
            && cell
                .chars()
                .all(|symbol| "0123".contains(symbol) || marks.is_mark(symbol))
    };
    let is_row = |line: &Line| {
        line.text.contains(delimiter) && splitter.split(line.text).iter().all(is_cell)
    };
    let first = lines.iter().position(is_row)?;
    let last = lines.iter().rposition(is_row)?;
    let rows = Vec::from_iter(
        lines[first..=last]
            .iter()
            .map(|line| splitter.split(line.text)),
    );
    let sheet = Spreadsheet {
        rows: rows.iter().map(|row| row.iter().collect()).collect(),
    };
    let maze = sheet.maze()?;

    let mut text = "\n".repeat(lines[0].number - 1);
    for (index, line) in lines.iter().enumerate() {
        if let Some(row) = index.checked_sub(first)
            && maze.rows.contains(&row)
            && line.text.contains(delimiter)
        {
            for col in maze.cols.clone() {
                text += match sheet.at(row, col) {
                    "" => "0",
                    cell => cell,
                };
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

/// Whether the first lines have an empty cell, and no 0.
fn seems_to_leave_floor_empty(lines: &[Line], delimiter: u8) -> bool {
    let splitter = Splitter::new(Delimiter::Symbol(delimiter));
    let mut has_empty = false;
    let sample = lines.iter().take(SAMPLE_LINES);
    for line in sample.filter(|line| line.text.contains(char::from(delimiter))) {
        for cell in splitter.split(line.text).iter() {
            if cell == "0" {
                return false;
            }
            has_empty |= cell.is_empty();
        }
    }
    has_empty
}

struct Spreadsheet<'t> {
    rows: Vec<Vec<&'t str>>,
}

struct CellRange {
    rows: RangeInclusive<usize>,
    cols: RangeInclusive<usize>,
}

impl Spreadsheet<'_> {
    fn at(&self, row: usize, col: usize) -> &str {
        self.rows[row].get(col).copied().unwrap_or("")
    }

    /// The cells of the maze, or `None` unless the sheet has 1s, empty cells and no 0. Empty rows and columns around an
    /// outer wall are left out. With no such wall they are floor.
    fn maze(&self) -> Option<CellRange> {
        let filled = self.filled()?;
        let count = |cell| self.count(cell, filled.rows.clone(), filled.cols.clone());
        if count("0") > 0 || count("1") == 0 || count("") == 0 {
            return None;
        }
        if self.is_walled(&filled) {
            return Some(filled);
        }
        let width = self.rows.iter().map(Vec::len).max()?;
        Some(CellRange {
            rows: 0..=self.rows.len() - 1,
            cols: 0..=width - 1,
        })
    }

    /// The smallest rectangle that holds every cell that is not empty.
    fn filled(&self) -> Option<CellRange> {
        let is_filled = |cell: &&str| !cell.is_empty();
        let has_filled = |row: &Vec<&str>| row.iter().any(is_filled);
        let firsts = self
            .rows
            .iter()
            .filter_map(|row| row.iter().position(is_filled));
        let lasts = self
            .rows
            .iter()
            .filter_map(|row| row.iter().rposition(is_filled));
        Some(CellRange {
            rows: self.rows.iter().position(has_filled)?
                ..=self.rows.iter().rposition(has_filled)?,
            cols: firsts.min()?..=lasts.max()?,
        })
    }

    /// Whether each of the four sides of `range` is more than half wall.
    fn is_walled(&self, range: &CellRange) -> bool {
        let CellRange { rows, cols } = range;
        let is_wall = |rows: RangeInclusive<usize>, cols: RangeInclusive<usize>| {
            let cells = rows.clone().count() * cols.clone().count();
            self.count("1", rows, cols) * 2 > cells
        };
        let is_wall_row = |&row: &usize| is_wall(row..=row, cols.clone());
        let is_wall_column = |&col: &usize| is_wall(rows.clone(), col..=col);
        [rows.start(), rows.end()].into_iter().all(is_wall_row)
            && [cols.start(), cols.end()].into_iter().all(is_wall_column)
    }

    fn count(&self, cell: &str, rows: RangeInclusive<usize>, cols: RangeInclusive<usize>) -> usize {
        let in_row = |row| {
            cols.clone()
                .filter(|&col| self.at(row, col) == cell)
                .count()
        };
        rows.map(in_row).sum()
    }
}
