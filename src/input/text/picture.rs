//! Mazes drawn with a character a cell, such as `#` for a wall and a space for the floor.

use super::{
    legend::{PICTURE_WALLS, interpret},
    line::{Line, dedent, unquoted},
    margins::Margins,
    separator::Separator,
    symbols::Symbols,
};
use crate::{
    grid::Size,
    input::{
        marks::meaning_of_mark,
        maze::{Format, Maze},
        reader::Hints,
        refusal::Refusal,
    },
};

pub fn read<'t>(
    lines: &[Line<'t>],
    mut margins: Margins<'t>,
    hints: &Hints,
) -> Result<Maze, Refusal> {
    let lines: Vec<Line> = lines.iter().map(unquoted).collect();
    let is_numbers = |line: &Line| {
        line.numbers().is_some() && !line.text.trim().chars().all(|cell| "0x".contains(cell))
    };
    let mut rows = margins.take_strays(&lines, is_numbers);
    let mut notes = Vec::new();
    let separator = Separator::DELIMITERS
        .into_iter()
        .map(Separator::Delimiter)
        .find(|&mark| separates(mark, &rows));
    if separator.is_none() && dedent(&mut rows) {
        notes.push("the indent is no part of the maze".to_string());
    }
    let is_spaced = separator.is_none() && has_blank_columns(&rows);
    notes.extend(is_spaced.then(|| "every second column only separates cells".into()));

    let cells_of = |text: &'t str| -> Box<dyn Iterator<Item = &'t str> + 't> {
        let characters = || {
            Box::new(
                text.split_inclusive(|_| true)
                    .step_by(if is_spaced { 2 } else { 1 }),
            )
        };
        separator.map_or_else(|| characters() as _, |separator| separator.split(text))
    };
    let is_plain = separator.is_none() && !is_spaced;
    let count = |text: &'t str| {
        if is_plain {
            text.chars().count()
        } else {
            cells_of(text).count()
        }
    };
    let filler: &[char] = if separator.is_some() {
        &[' ', '\t', ',', ';']
    } else {
        &[' ', '\t']
    };
    let width = rows
        .iter()
        .map(|row| count(row.text.trim_end_matches(filler)))
        .max()
        .unwrap_or(0);
    let mut size = Size::new(rows.len(), width)?;
    // Open rows and columns at the edge look like trailing blanks, and only a header can tell them apart.
    let after = rows.last().map_or(0, |row| row.number);
    let blanks: Vec<Line> = lines
        .iter()
        .copied()
        .filter(|line| line.number > after)
        .take_while(|line| line.is_blank() && count(line.text) >= width)
        .collect();
    let written_width = rows
        .iter()
        .map(|row| count(row.text))
        .min()
        .unwrap_or(0)
        .max(width);
    if let Some(whole) = Size::new(rows.len() + blanks.len(), written_width)
        .ok()
        .filter(|&whole| whole != size && !margins.has_header(size))
    {
        if margins.has_header(whole) {
            size = whole;
            rows.extend(blanks);
        } else {
            notes.push(format!(
                "blanks below or to the right are no part of the maze, unless a header says {} {}",
                whole.rows, whole.cols
            ));
        }
    }
    let width = size.cols as usize;

    let (mut symbols, mut written) = (Symbols::default(), Vec::new());
    let (mut first_short, mut has_spaces) = (None, false);
    for row in &rows {
        symbols.begin_row(row);
        let before = symbols.cells.len();
        if is_plain {
            symbols.push_characters(row.text)?;
        } else {
            cells_of(row.text).try_for_each(|cell| symbols.push(cell))?;
        }
        let found = (symbols.cells.len() - before).min(width);
        has_spaces |= symbols.cells[before..].trim_ascii_end().contains(&b' ');
        first_short = first_short.or((found < width).then_some((row, found)));
        written.push(found as u32);
        symbols.cells.resize(before + width, b' ');
    }
    if let Some((row, found)) = first_short {
        if !has_spaces && has_other_floor(&symbols, hints) {
            return Err(row.refuse(format!(
                "this row has {found} cells and others have {width}: make them equal"
            )));
        }
        notes.push("short rows are padded open".into());
    }
    notes.extend(margins.notes(size, hints)?);
    let mut maze = interpret(&symbols, size, Format::Picture { written }, hints)?;
    maze.notes.extend(notes);
    Ok(maze)
}

/// Whether a spreadsheet put `separator` between the cells.
fn separates(separator: Separator, rows: &[Line]) -> bool {
    let is_row = |row: &Line| {
        separator.split(row.text).nth(1).is_some()
            && separator
                .split(row.text)
                .all(|cell| cell.chars().nth(1).is_none())
    };
    !rows.is_empty() && rows.iter().all(|row| row.is_blank() || is_row(row))
}

fn has_blank_columns(rows: &[Line]) -> bool {
    let mut cells = rows
        .iter()
        .flat_map(|row| row.text.trim_end().chars().step_by(2));
    // If the other columns are all wall, the blanks are corridors.
    rows.iter()
        .all(|row| row.text.chars().skip(1).step_by(2).all(|gap| gap == ' '))
        && rows
            .iter()
            .any(|row| row.text.trim().chars().nth(1).is_some())
        && cells
            .next()
            .is_some_and(|first| cells.any(|cell| cell != first))
}

fn has_other_floor(symbols: &Symbols, hints: &Hints) -> bool {
    symbols.counts().iter().any(|(symbol, text, _)| {
        let is_wall = if hints.walls.is_empty() {
            PICTURE_WALLS.contains(&text.as_str())
        } else {
            hints.walls.contains(text)
        };
        !is_wall && *symbol != b' ' && meaning_of_mark(char::from(*symbol)).is_none()
    })
}
