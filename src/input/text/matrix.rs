//! Rows of digits, set apart by blanks, commas, semicolons, tabs or nothing.

use super::{
    legend::{PICTURE_WALLS, interpret},
    line::{Line, unquoted},
    margins::{Margins, is_header},
    separator::Separator,
    symbols::Symbols,
};
use crate::{
    grid::Size,
    input::{
        maze::{Format, Maze},
        reader::Hints,
        refusal::Refusal,
    },
};

/// A line with more numbers than this is a row, however short.
const MOST_COORDINATES: usize = 6;

/// Whether the rows are mostly digits, and not a picture that has `0` for its floor.
pub fn fits(rows: &[Line]) -> bool {
    let longest = rows.iter().map(|row| row.text.len()).max().unwrap_or(0);
    let long_rows = rows.iter().filter(|row| row.text.len() * 2 > longest);
    let sample: String = long_rows
        .rev()
        .flat_map(|row| row.text.chars())
        .take(100_000)
        .collect();
    let digits = sample
        .matches(|symbol: char| symbol.is_ascii_digit())
        .count();
    let others = sample
        .matches(|symbol: char| !symbol.is_ascii_digit() && !" \t\r\n,;\"'".contains(symbol))
        .count();
    let walls: usize = PICTURE_WALLS
        .iter()
        .map(|wall| sample.matches(wall).count())
        .sum();
    digits > 0 && digits >= others && sample.matches('1').count() >= walls
}

pub fn read<'t>(
    lines: &[Line<'t>],
    mut margins: Margins<'t>,
    hints: &Hints,
) -> Result<Maze, Refusal> {
    let lines: Vec<Line> = lines.iter().map(unquoted).collect();
    let model = typical_row(&lines);
    let separator = separator_of(model);
    let mut width = cell_count(model, separator);

    let header = header_lines(&lines, model, width);
    margins.above.extend(&lines[..header]);
    let mut rows = margins.take_strays(&lines[header..], |line| {
        is_coordinates(line, separator, width) && label_columns(line.text, separator).is_none()
    });
    // An empty line may part two mazes, unless a header counts the rows on both sides of it.
    let filled = rows.iter().filter(|row| !row.is_blank()).count();
    if filled == 2 || Size::new(filled, width).is_ok_and(|size| margins.has_header(size)) {
        rows.retain(|row| !row.is_blank());
    }
    let labels = rows
        .first()
        .and_then(|first| label_columns(first.text, separator));
    if let Some(labels) = labels {
        rows.remove(0);
        width -= labels;
    }

    let size = Size::new(rows.len(), width)?;
    let mut symbols = Symbols::default();
    for row in &rows {
        if row.is_blank() {
            return Err(row.refuse(
                "an empty line splits the matrix: remove it, or put each maze in a file of its own",
            ));
        }
        symbols.begin_row(row);
        let before = symbols.cells.len();
        match separator {
            Separator::Nothing => symbols.push_characters(without_filler(row.text))?,
            _ => separator
                .split(row.text)
                .skip(labels.unwrap_or(0))
                .try_for_each(|cell| symbols.push(cell))?,
        }
        while symbols.cells.len() > before + width && symbols.cells.last() == Some(&b' ') {
            symbols.cells.pop();
        }
        let found = symbols.cells.len() - before;
        if found != width {
            return Err(row.refuse(format!(
                "this row has {found} cells and others have {width}: make them equal"
            )));
        }
    }
    let margin_notes = margins.notes(size, hints)?;
    let mut maze = interpret(&symbols, size, Format::Matrix, hints)?;
    maze.notes.extend(margin_notes);
    maze.notes
        .extend(labels.map(|_| "the first row numbers the columns".into()));
    Ok(maze)
}

/// A row of the commonest length among the longer lines, so neither a header nor a ragged one.
fn typical_row<'t>(lines: &[Line<'t>]) -> &'t str {
    let mut rows: Vec<&str> = lines
        .iter()
        .filter(|line| !line.is_blank())
        .map(|line| line.text.trim_end())
        .collect();
    let length = |row: &&str| without_filler(row).len();
    let longest = rows.iter().map(length).max().unwrap_or(0);
    rows.retain(|row| length(row) * 2 > longest);
    rows.sort_by_key(length);
    rows.get(rows.len() / 2).copied().unwrap_or("")
}

fn without_filler(row: &str) -> &str {
    row.trim().trim_end_matches([',', ';', '\t'])
}

fn separator_of(row: &str) -> Separator {
    let row = without_filler(row);
    let blanks = if row.contains(' ') {
        Separator::Blanks
    } else {
        Separator::Nothing
    };
    Separator::DELIMITERS
        .into_iter()
        .find(|&mark| row.contains(mark))
        .map_or(blanks, Separator::Delimiter)
}

fn cell_count(row: &str, separator: Separator) -> usize {
    separator
        .split(if separator == Separator::Nothing {
            without_filler(row)
        } else {
            row.trim_end_matches([' ', ',', ';', '\t'])
        })
        .count()
}

/// How many lines at the top give the size, where they could pass for rows.
fn header_lines(lines: &[Line], model: &str, width: usize) -> usize {
    let filled: Vec<usize> = (0..lines.len())
        .filter(|&index| !lines[index].is_blank())
        .collect();
    let is_size = |count: &usize| {
        let Some(head) = filled.get(..*count) else {
            return false;
        };
        let numbers: Option<Vec<Vec<i64>>> =
            head.iter().map(|&index| lines[index].numbers()).collect();
        let is_unlike_row = |&index: &usize| {
            let text = without_filler(lines[index].text);
            text.len() != without_filler(model).len()
                || text.contains(|digit| digit > '3' || !model.contains(digit))
        };
        let is_marked_row = width == 1 || separator_of(model) == Separator::Nothing && width == 2;
        Option::zip(numbers, Size::new(filled.len() - count, width).ok()).is_some_and(
            |(numbers, size)| {
                is_header(&numbers.concat(), size)
                    && head.iter().all(is_unlike_row)
                    && !is_marked_row
            },
        )
    };
    [2, 1]
        .into_iter()
        .find(is_size)
        .map_or(0, |count| filled[count - 1] + 1)
}

/// Whether it is a line of numbers that is no row, not even a ragged one.
fn is_coordinates(line: &Line, separator: Separator, width: usize) -> bool {
    let Some(numbers) = line
        .numbers()
        .filter(|numbers| numbers.len() <= MOST_COORDINATES)
    else {
        return false;
    };
    let is_cell_digits = without_filler(line.text)
        .chars()
        .all(|digit| !('4'..='9').contains(&digit));
    match separator {
        Separator::Nothing => {
            numbers.len() > 1 || !is_cell_digits && cell_count(line.text, separator) != width
        }
        _ if numbers.len() == width => false,
        _ => numbers.iter().any(|&number| number > 3) || numbers.len() <= 2 && width > 3,
    }
}

/// If the row numbers the columns, as data frames do: how many columns of row labels there are.
fn label_columns(row: &str, separator: Separator) -> Option<usize> {
    let cells: Vec<&str> = separator.split(row).collect();
    let labels = usize::from(cells.first() == Some(&""));
    let counts_from = |first: usize| {
        (first..)
            .zip(&cells[labels..])
            .all(|(number, cell)| cell.parse() == Ok(number))
    };
    // `0 1 2` could be a row of a maze.
    let is_long_enough =
        separator != Separator::Nothing && (cells.len() > 3 || labels == 1 && cells.len() > 2);
    (is_long_enough && (counts_from(0) || counts_from(1))).then_some(labels)
}
