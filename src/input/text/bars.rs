//! Drawings in underscores and bars, where a cell's floor is on the same line as the cell.
//!
//! ```text
//!  _ _ _       _________
//! | |_  |     |  |__    |
//! |_ _ _|     |________ |
//! ```
//!
//! The columns of the bars and the lines of the underscores give the lattice.

use super::{
    line::{Line, unquoted, without_blank_lines},
    margins::Margins,
    several::several_mazes,
    sheet::{Ruling, Sheet},
};
use crate::input::{
    maze::{EndConvention, Maze},
    reader::{Hints, Reading},
    refusal::Refusal,
    thin_walls::ThinWalls,
};

/// The characters of a drawing. Some programs put dots where walls meet.
const DRAWN: [char; 4] = ['_', '|', '.', ' '];

pub fn read(lines: &[Line], hints: &Hints) -> Reading {
    let has_bar = |line: &Line| line.text.contains('|');
    let first_bar = lines.iter().position(has_bar)?;
    let lines: Vec<Line> = lines.iter().map(unquoted).collect();
    let top = lines[..first_bar]
        .iter()
        .rposition(|line| !line.is_blank())?;
    let last = lines.iter().rposition(has_bar)?;
    // With `--wall _,|` the user asks for a picture, with a character a cell.
    if !is_top_wall(&lines[top], hints) || hints.names_wall("_") || hints.names_wall("|") {
        return None;
    }
    let margins = Margins::around(&lines, top, last);
    let maze = read_underscores(&without_blank_lines(&lines[top..=last]), hints);
    Some(maze.and_then(|maze| margins.account_for(maze, hints)))
}

fn is_top_wall(line: &Line, hints: &Hints) -> bool {
    let is_drawn =
        |symbol| symbol != '|' && (DRAWN.contains(&symbol) || hints.marks.is_mark(symbol));
    line.text.contains('_') && line.text.chars().all(is_drawn)
}

fn read_underscores(lines: &[Line], hints: &Hints) -> Result<Maze, Refusal> {
    if let Some(line) = lines[1..]
        .iter()
        .find(|line| !line.text.contains(['|', '_']))
    {
        return Err(several_mazes(line));
    }
    let sheet = Sheet::new(lines, &hints.limits)?;
    let mut floors = vec![lines.len() - 1];
    let mut bars = Vec::new();
    for (y, x, symbol) in sheet.symbols() {
        match symbol {
            '_' => floors.push(y),
            '|' => bars.push(x),
            _ => {}
        }
    }
    let (Some(rows), Some(cols)) = (Ruling::through(&floors), Ruling::through(&bars)) else {
        return Err(lines[0].refuse("the drawing has no cell: draw its outer wall"));
    };
    if cols.pitch == 1 {
        let cause = "the bars below are not evenly spaced: give each cell the same width";
        return Err(lines[0].refuse(cause));
    }

    let size = hints.limits.size(rows.cells, cols.cells)?;
    let mut maze = ThinWalls::new(size);
    for row in 1..=size.rows + 1 {
        for col in 1..=size.cols + 1 {
            let y = rows.line_before(row);
            let x = cols.line_before(col);
            if col <= size.cols {
                let has_floor = (x + 1..x + cols.pitch).any(|x| sheet.at(y, x) == '_');
                maze.set_above(row, col, has_floor);
            }
            if row <= size.rows {
                maze.set_left_of(row, col, sheet.at(y + rows.pitch, x) == '|');
            }
        }
    }
    for (y, x, symbol) in sheet.symbols() {
        if !DRAWN.contains(&symbol) {
            // A line of floors belongs to the row above it.
            let row = rows.cell_at(y.saturating_sub(1));
            maze.add_symbol(row, cols.cell_at(x), symbol, &hints.marks);
        }
    }
    Ok(maze.finish(EndConvention::Unknown))
}
