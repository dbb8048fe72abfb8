//! Drawings that have bars for their upright walls, underscores or dashes for the level ones, and no posts.
//!
//! ```text
//!  _ _ _       _________       - - -
//! | |_  |     |  |__    |     |. .|.|
//! |_ _ _|     |________ |      - - -
//! ```
//!
//! The columns of the bars and the lines of the level walls give the lattice.

use gridsweep_base::Refusal;

use super::{
    not_a_maze::several_mazes,
    sheet::{Ruling, Sheet},
};
use crate::{
    hints::{Hints, Reading},
    line::{Line, without_blank_lines, without_row_quotes},
    margins::Margins,
    maze::{EndConvention, Maze},
    thin_walls::ThinWalls,
};

/// The character of the level walls.
#[derive(Clone, Copy, PartialEq)]
enum LevelWall {
    /// A cell's floor is on the same line as the cell.
    Underscore,
    /// Lines of level walls lie between the lines of cells.
    Dash,
    /// The same, with underscores.
    UnderscoreBetweenRows,
}

impl LevelWall {
    fn symbol(self) -> char {
        match self {
            Self::Underscore | Self::UnderscoreBetweenRows => '_',
            Self::Dash => '-',
        }
    }

    fn has_own_lines(self) -> bool {
        self != Self::Underscore
    }

    /// Whether `symbol` can be in a line of such walls. Some programs put dots where walls meet.
    fn goes_with(self, symbol: char) -> bool {
        symbol == self.symbol() || symbol == '.' || symbol == ' '
    }

    fn is_line(self, line: &Line, hints: &Hints) -> bool {
        line.text.contains(self.symbol())
            && line
                .text
                .chars()
                .all(|symbol| self.goes_with(symbol) || hints.marks.is_mark(symbol))
    }
}

pub fn read_underscores(lines: &[Line], hints: &Hints) -> Reading<Maze> {
    let last = lines.iter().rposition(has_bar)?;
    let below = lines[last + 1..].iter().find(|line| !line.is_blank());
    let has_own_lines = below
        .is_some_and(|line| LevelWall::UnderscoreBetweenRows.is_line(line, hints))
        && !lines
            .iter()
            .any(|line| has_bar(line) && line.text.contains('_'));
    if has_own_lines {
        read(lines, LevelWall::UnderscoreBetweenRows, hints)
    } else {
        read(lines, LevelWall::Underscore, hints)
    }
}

pub fn read_dashes(lines: &[Line], hints: &Hints) -> Reading<Maze> {
    read(lines, LevelWall::Dash, hints)
}

fn has_bar(line: &Line) -> bool {
    line.text.contains('|')
}

fn read(lines: &[Line], wall: LevelWall, hints: &Hints) -> Reading<Maze> {
    let first_bar = lines.iter().position(has_bar)?;
    let lines: Vec<Line> = lines.iter().map(without_row_quotes).collect();
    let top = lines[..first_bar]
        .iter()
        .rposition(|line| !line.is_blank())?;
    let mut last = lines.iter().rposition(has_bar)?;
    // With `--wall _,|` the user asks for a picture, with a character a cell.
    if !wall.is_line(&lines[top], hints)
        || hints.names_wall(&wall.symbol().to_string())
        || hints.names_wall("|")
    {
        return None;
    }
    if wall.has_own_lines() {
        last += 1 + lines[last + 1..].iter().position(|line| !line.is_blank())?;
        // Dashes right into the corner are how a picture begins.
        let left = lines[top..last]
            .iter()
            .filter_map(|line| line.text.find('|'))
            .min()?;
        if !wall.is_line(&lines[last], hints)
            || lines[top].text.find('-').is_some_and(|dash| dash <= left)
        {
            return None;
        }
    }
    let margins = Margins::around(&lines, top, last);
    let maze = read_drawing(&without_blank_lines(&lines[top..=last]), wall, hints);
    Some(maze.map(|maze| margins.account_for(maze)))
}

fn read_drawing(lines: &[Line], wall: LevelWall, hints: &Hints) -> Result<Maze, Refusal> {
    check_one_drawing(lines, wall)?;
    let sheet = Sheet::new(lines, &hints.limits)?;
    let [rows, cols] = rulings(&sheet, wall)?;
    let size = hints.limits.size(rows.cells, cols.cells)?;
    let has_wall_above = |row, col| {
        let (y, x) = (rows.line_before(row), cols.line_before(col));
        (x + 1..x + cols.pitch).any(|x| sheet.at(y, x) == wall.symbol())
    };
    let drop_to_bar = if wall.has_own_lines() { 1 } else { rows.pitch };
    let has_wall_left_of =
        |row, col| sheet.at(rows.line_before(row) + drop_to_bar, cols.line_before(col)) == '|';
    let mut maze = ThinWalls::from_fn(size, has_wall_above, has_wall_left_of);
    for (y, x, symbol) in sheet.symbols() {
        if symbol != '|' && !wall.goes_with(symbol) {
            // A line of level walls belongs to the row above it.
            let row = rows.cell_at(y.saturating_sub(1));
            maze.add_symbol(row, cols.cell_at(x), symbol, &hints.marks);
        }
    }
    Ok(maze.finish(EndConvention::Unknown))
}

/// Refuses a gap between lines of cells that is more than a line of level walls.
fn check_one_drawing(lines: &[Line], wall: LevelWall) -> Result<(), Refusal> {
    for [above, line] in lines.array_windows() {
        let is_gap = match wall {
            LevelWall::Underscore => !line.text.contains(['|', '_']),
            LevelWall::Dash | LevelWall::UnderscoreBetweenRows => {
                !has_bar(above)
                    && !has_bar(line)
                    && above.text.contains(wall.symbol())
                    && (line.text.contains(wall.symbol()) || line.is_blank())
            }
        };
        if is_gap {
            return Err(several_mazes(line));
        }
    }
    Ok(())
}

/// Where the level and the upright lines of the lattice are.
fn rulings(sheet: &Sheet, wall: LevelWall) -> Result<[Ruling; 2], Refusal> {
    let lines = &sheet.lines;
    let mut levels = vec![lines.len() - 1];
    let mut uprights = Vec::new();
    for (y, x, symbol) in sheet.symbols() {
        if symbol == '|' {
            uprights.push(x);
        } else if symbol == wall.symbol() {
            levels.push(y);
        }
        // A row of dashes ends where a post would be.
        if symbol == wall.symbol() && wall.has_own_lines() && sheet.at(y, x + 1) == ' ' {
            uprights.push(x + 1);
        }
    }
    levels.extend((0..lines.len()).filter(|&y| lines[y].is_blank()));
    let (Some(rows), Some(cols)) = (Ruling::through(&levels), Ruling::through(&uprights)) else {
        return Err(lines[0].refuse("the drawing has no cell: draw its outer wall"));
    };
    if cols.pitch == 1 {
        return Err(
            lines[0].refuse("the bars below are not evenly spaced: give each cell the same width")
        );
    }
    if rows.pitch == 1 && wall.has_own_lines() {
        return Err(lines[0].refuse(
            "the level walls below are not evenly spaced: give each cell the same height",
        ));
    }
    Ok([rows, cols])
}
