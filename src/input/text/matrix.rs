//! Rows of digits, separated by blanks, commas, semicolons, tabs or nothing.
//!
//! A typical row gives the separator and the width. The hard part is that a header, coordinates and
//! column labels are digits too, and each must be told from a row:
//!
//! ```text
//! 3 5          a header, since it matches the size
//! 0 1 2 3 4    labels, since they count up
//! 1 0 1 1 1
//! 1 0 0 0 1
//! 1 1 1 0 1
//! 0 1          coordinates, since they are too few for a row
//! ```

use super::{
    legend::{PICTURE_WALLS, interpret},
    line::{Line, unquoted},
    margins::{Margins, below_header, is_header},
    separator::{Separator, without_filler},
    several::several_mazes,
    symbols::{Symbols, ragged_row},
};
use crate::refusal::Refusal;
use crate::{
    grid::Size,
    input::{
        maze::{Maze, MazeFormat},
        reader::Hints,
    },
};

/// A line with more numbers than this is a row, however short.
const MAX_COORDINATES: usize = 6;
const LONGEST_COORDINATES: usize = 80;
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

pub fn read<'t>(
    lines: &[Line<'t>],
    mut margins: Margins<'t>,
    hints: &Hints,
) -> Result<Maze, Refusal> {
    let lines: Vec<Line> = lines.iter().map(unquoted).collect();
    let typical = TypicalRow::among(&lines);
    let mut rows = rows_of_grid(&lines, &typical, &mut margins);

    let labels = rows
        .first()
        .and_then(|first| Labels::in_first_row(first.text, typical.separator));
    if labels.is_some() {
        rows.remove(0);
    }
    // Only the rare lines that differ in length from the typical row need a closer look.
    let is_size =
        |row: &&Line| row.text.len() != typical.text.len() && is_coordinates(row, &typical);
    if let Some(size_line) = rows.iter().find(is_size) {
        return Err(several_mazes(size_line));
    }
    let label_columns = usize::from(labels == Some(Labels::ColumnsAndRows));
    let size = Size::new(rows.len(), typical.width - label_columns)?;
    let symbols = read_cells(&rows, typical.separator, label_columns, size)?;

    let maze = interpret(&symbols, size, MazeFormat::Matrix, hints)?;
    let mut maze = margins.account_for(maze);
    if labels.is_some() {
        maze.notes.push("the first row numbers the columns".into());
    }
    Ok(maze)
}

/// Moves the header and the coordinates to the margins, and returns the other lines.
fn rows_of_grid<'t>(
    lines: &[Line<'t>],
    typical: &TypicalRow,
    margins: &mut Margins<'t>,
) -> Vec<Line<'t>> {
    let (lines, below) = lines.split_at(counted_length(lines, typical));
    margins.below.extend(below);
    let (header, rest) = lines.split_at(header_length(lines, typical));
    margins.above.extend(header);
    let mut rows = margins.take_strays(rest, |line| {
        is_coordinates(line, typical)
            && Labels::in_first_row(line.text, typical.separator).is_none()
    });

    // An empty line may separate two mazes, unless there are only two rows, or a header counts the rows
    // on both sides of it.
    let filled = rows.iter().filter(|row| !row.is_blank()).count();
    let is_counted = Size::new(filled, typical.width).is_ok_and(|size| margins.has_header(size));
    if filled == 2 || is_counted {
        rows.retain(|row| !row.is_blank());
    }
    rows
}

fn read_cells(
    rows: &[Line],
    separator: Separator,
    label_columns: usize,
    size: Size,
) -> Result<Symbols, Refusal> {
    let width = size.cols as usize;
    let mut symbols = Symbols::default();
    for row in rows {
        if row.is_blank() {
            return Err(row.refuse(
                "an empty line splits the matrix: remove it or, if these are several mazes, put each in a file of its own",
            ));
        }
        symbols.begin_row(row);
        let row_start = symbols.cells.len();
        if separator == Separator::Nothing {
            symbols.push_characters(without_filler(row.text))?;
        } else {
            for cell in separator.split(row.text).skip(label_columns) {
                symbols.push(cell)?;
            }
        }
        // Separators at the end of a row, as in `1,0,1,`, give empty cells past its width.
        while symbols.cells.len() > row_start + width && symbols.cells.last() == Some(&b' ') {
            symbols.cells.pop();
        }
        let found = symbols.cells.len() - row_start;
        if found != width {
            return Err(ragged_row(row, found, width));
        }
    }
    Ok(symbols)
}

/// The row that the other lines are compared with.
struct TypicalRow<'t> {
    text: &'t str,
    separator: Separator,
    /// The width in cells, including any row label.
    width: usize,
}

impl<'t> TypicalRow<'t> {
    /// The row of median length among the longer lines, so neither a header nor a ragged one.
    fn among(lines: &[Line<'t>]) -> Self {
        let mut rows: Vec<&str> = lines
            .iter()
            .filter(|line| !line.is_blank())
            .map(|line| line.text.trim_end())
            .collect();
        let length = |row: &&str| without_filler(row).len();
        let longest = rows.iter().map(length).max().unwrap_or(0);
        rows.retain(|row| length(row) * 2 > longest);
        rows.sort_by_key(length);

        let text = rows.get(rows.len() / 2).copied().unwrap_or("");
        let separator = Separator::of(text);
        Self {
            text,
            separator,
            width: cell_count(text, separator),
        }
    }

    /// Whether a line has this row's length, and no character that is new or a digit above 3.
    fn is_like(&self, line: &Line) -> bool {
        let text = without_filler(line.text);
        let could_be_in_row = |symbol: char| symbol <= '3' && self.text.contains(symbol);
        text.len() == without_filler(self.text).len() && text.chars().all(could_be_in_row)
    }
}

/// The number of cells in `row`. Empty cells at its end do not count. One at its start does: it is above row labels.
fn cell_count(row: &str, separator: Separator) -> usize {
    let row = match separator {
        Separator::Nothing => without_filler(row),
        _ => row.trim_end_matches([' ', ',', ';', '\t']),
    };
    separator.split(row).count()
}

/// How many lines at the top give the size, where they could pass for rows.
fn header_length(lines: &[Line], typical: &TypicalRow) -> usize {
    // In so narrow a matrix, a row with a mark, such as `2` or `12`, looks just like a size.
    if typical.width == 1 || (typical.width == 2 && typical.separator == Separator::Nothing) {
        return 0;
    }
    let filled: Vec<usize> = (0..lines.len())
        .filter(|&index| !lines[index].is_blank())
        .collect();
    // The height and the width can have a line each.
    for count in [2, 1] {
        let Some((header, rows)) = filled.split_at_checked(count) else {
            continue;
        };
        let length = header[count - 1] + 1;
        if let Ok(size) = Size::new(rows.len(), typical.width)
            && gives_size(&lines[..length], size, typical)
        {
            return length;
        }
    }
    0
}

/// How many lines are a header and the rows that it counts, if only numbers that are no row come after. Otherwise all.
fn counted_length(lines: &[Line], typical: &TypicalRow) -> usize {
    let is_no_row = |line: &&Line| {
        line.is_blank()
            || line.text.len() <= LONGEST_COORDINATES
                && line.numbers().is_some()
                && cell_count(line.text, typical.separator) != typical.width
    };
    let length = lines.len() - lines.iter().rev().take_while(is_no_row).count();
    if header_length(&lines[..length], typical) > 0 {
        length
    } else {
        lines.len()
    }
}

/// Whether the lines hold the size and nothing else, and none of them looks like a row.
fn gives_size(lines: &[Line], size: Size, typical: &TypicalRow) -> bool {
    let mut all_numbers = Vec::new();
    for line in lines.iter().filter(|line| !line.is_blank()) {
        match line.numbers() {
            Some(numbers) if !typical.is_like(line) => all_numbers.extend(numbers),
            _ => return false,
        }
    }
    is_header(&all_numbers, size)
}

/// Whether `line` holds numbers that cannot be a row, not even a ragged one. A cell is 3 at most.
fn is_coordinates(line: &Line, typical: &TypicalRow) -> bool {
    // A fast path for the rows of a large maze.
    if line.text.trim_end_matches([' ', ',', ';', '\t']).len() > LONGEST_COORDINATES {
        return false;
    }
    let Some(numbers) = line.numbers() else {
        return false;
    };
    if numbers.len() > MAX_COORDINATES {
        return false;
    }
    if typical.separator == Separator::Nothing {
        // A row such as `1011` reads as one number.
        let has_high_digit = line.text.contains(|digit| ('4'..='9').contains(&digit));
        let has_row_width = cell_count(line.text, Separator::Nothing) == typical.width;
        let is_far_too_short = line.text.trim().len() == 1 && typical.width > 3;
        return numbers.len() > 1 || is_far_too_short || (has_high_digit && !has_row_width);
    }
    if numbers.len() == typical.width {
        return false;
    }
    let has_high_number = numbers.iter().any(|&number| number > 3);
    let is_far_too_short = numbers.len() <= 2 && typical.width > 3;
    has_high_number || is_far_too_short
}

/// The numbering that a data frame writes around its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Labels {
    /// `0,1,2,3`
    Columns,
    /// `,0,1,2,3`, and each row begins with its own number.
    ColumnsAndRows,
}

impl Labels {
    fn in_first_row(row: &str, separator: Separator) -> Option<Self> {
        if separator == Separator::Nothing {
            return None;
        }
        let cells: Vec<&str> = separator.split(row).collect();
        match &cells[..] {
            ["", numbers @ ..] if numbers.len() >= 2 && counts_up(numbers) => {
                Some(Self::ColumnsAndRows)
            }
            // `0 1 2` could be a row of a maze.
            numbers if numbers.len() >= 4 && counts_up(numbers) => Some(Self::Columns),
            _ => None,
        }
    }
}

/// Whether the cells count up from 0 or from 1.
fn counts_up(cells: &[&str]) -> bool {
    let counts_from = |first: usize| {
        (first..)
            .zip(cells)
            .all(|(number, cell)| cell.parse() == Ok(number))
    };
    counts_from(0) || counts_from(1)
}
