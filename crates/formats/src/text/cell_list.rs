//! Mazes with a line for each cell, in any order: the micromouse `.num` format, and the CSV that pyamaze saves.
//!
//! ```text
//! 0 0 0 1 1 1         .num: X Y N E S W, from 0 at the bottom left, with 1 for a wall
//!
//!   cell  ,E,W,N,S    pyamaze: the row and the column from 1, with 1 for a side that is open
//! "(1, 1)",0,0,0,1
//! ```

use gridsweep_base::Refusal;
use gridsweep_solve::grid::{Side, Size, Square};

use crate::{
    hints::{Hints, Reading},
    line::{Line, check_decoded, has_undecodable_word},
    maze::{EndConvention, Maze, MazeFormat},
    thin_walls::thin_wall_maze,
};

struct NumCell {
    x: u16,
    y: u16,
    /// The cell's walls, as a sum of [`Side::bit`]s.
    walls: u8,
}

pub fn read_num(lines: &[Line], _: &Hints) -> Reading<Maze> {
    let lines: Vec<Line> = lines
        .iter()
        .copied()
        .filter(|line| !line.is_blank())
        .skip_while(is_title)
        .collect();
    let cells: Vec<NumCell> = lines.iter().map_while(parse_num_cell).collect();
    let result = read_num_cells(&cells, &lines);

    // A matrix of six columns looks the same, unless a coordinate is above its highest symbol, 3. Without such a
    // coordinate, the file counts as `.num` only if it gives a maze that is walled all round.
    let has_high_coordinate = cells.iter().any(|cell| cell.x > 3 || cell.y > 3);
    let is_large = has_high_coordinate && cells.len() > 4;
    let is_small_and_closed = cells.len() >= 4 && result.as_ref().is_ok_and(is_closed);
    (is_large || is_small_and_closed).then_some(result)
}

fn is_title(line: &Line) -> bool {
    line.text.contains(char::is_alphabetic) || has_undecodable_word(line.text)
}

fn is_closed(maze: &Maze) -> bool {
    matches!(&maze.format, MazeFormat::ThinWalls { gaps, .. } if gaps.is_empty())
}

fn parse_num_cell(line: &Line) -> Option<NumCell> {
    let [x, y, north, east, south, west] = line.numbers()?[..] else {
        return None;
    };
    let mut walls = 0;
    for (side, flag) in Side::ALL.into_iter().zip([north, east, south, west]) {
        match flag {
            0 => {}
            1 => walls |= side.bit(),
            _ => return None,
        }
    }
    Some(NumCell {
        x: x.try_into().ok()?,
        y: y.try_into().ok()?,
        walls,
    })
}

/// Builds the maze. `cells` has an entry for each of `lines`, up to the first line that is not a cell.
fn read_num_cells(cells: &[NumCell], lines: &[Line]) -> Result<Maze, Refusal> {
    if let Some(line) = lines.get(cells.len()) {
        check_decoded(&[*line])?;
        return Err(line.refuse("a .num line must be X Y N E S W, with each wall 0 or 1"));
    }
    let top = cells.iter().map(|cell| cell.y).max().unwrap_or(0);
    let mut listed = Vec::new();
    for (cell, line) in cells.iter().zip(lines) {
        listed.push(ListedCell {
            line: line.number,
            square: Square::new(u32::from(top - cell.y) + 1, u32::from(cell.x) + 1),
            walls: cell.walls,
        });
    }
    listed_maze(&listed, EndConvention::Micromouse)
}

/// How far down the heading is looked for.
const MAX_TITLE_LINES: usize = 8;

pub fn read_pyamaze(lines: &[Line], _: &Hints) -> Reading<Maze> {
    for (index, line) in lines.iter().enumerate().take(MAX_TITLE_LINES) {
        if let Some(sides) = sides_in_heading(line) {
            return Some(read_pyamaze_cells(&lines[index + 1..], sides));
        }
    }
    None
}

fn sides_in_heading(line: &Line) -> Option<[Side; 4]> {
    let mut names = line
        .text
        .split([',', ';', '\t', ' ', '"'])
        .filter(|name| !name.is_empty());
    if !names.next()?.eq_ignore_ascii_case("cell") {
        return None;
    }
    let mut sides = Vec::new();
    for name in names {
        sides.push(match name {
            "N" | "n" => Side::Up,
            "E" | "e" => Side::Right,
            "S" | "s" => Side::Down,
            "W" | "w" => Side::Left,
            _ => return None,
        });
    }
    sides.try_into().ok()
}

fn read_pyamaze_cells(lines: &[Line], sides: [Side; 4]) -> Result<Maze, Refusal> {
    let mut cells = Vec::new();
    for line in lines.iter().filter(|line| !line.is_blank()) {
        let Some(cell) = parse_pyamaze_cell(line, sides) else {
            return Err(line.refuse(
                "a line of pyamaze's must be \"(ROW, COL)\" from 1, and then 0 or 1 for each side",
            ));
        };
        cells.push(cell);
    }
    listed_maze(&cells, EndConvention::Pyamaze)
}

fn parse_pyamaze_cell(line: &Line, sides: [Side; 4]) -> Option<ListedCell> {
    let [row @ (1..), col @ (1..), ref flags @ ..] = line.numbers()?[..] else {
        return None;
    };
    if flags.len() != sides.len() {
        return None;
    }
    let mut walls = 0;
    for (side, flag) in sides.into_iter().zip(flags) {
        match flag {
            0 => walls |= side.bit(),
            1 => {}
            _ => return None,
        }
    }
    Some(ListedCell {
        line: line.number,
        square: Square::new(row.try_into().ok()?, col.try_into().ok()?),
        walls,
    })
}

/// One line of a list of cells.
struct ListedCell {
    line: usize,
    square: Square,
    walls: u8,
}

/// Builds a maze from a list of cells in any order. The highest row and column give the size.
fn listed_maze(cells: &[ListedCell], convention: EndConvention) -> Result<Maze, Refusal> {
    let rows = cells.iter().map(|cell| cell.square.row).max().unwrap_or(0);
    let cols = cells.iter().map(|cell| cell.square.col).max().unwrap_or(0);
    let size = Size::new(rows as usize, cols as usize)?;
    if cells.len() != size.area() {
        return Err(Refusal::from(format!(
            "it lists {} cells, and a {size} maze has {}: list each once",
            cells.len(),
            size.area()
        )));
    }
    let index_of = |square: Square| ((square.row - 1) * cols + square.col - 1) as usize;
    let mut walls = vec![None; size.area()];
    for cell in cells {
        if walls[index_of(cell.square)].replace(cell.walls).is_some() {
            let cause = "this cell is listed twice: list each once";
            return Err(Refusal::at(cell.line, cause));
        }
    }
    thin_wall_maze(size, convention, |square| {
        walls[index_of(square)].unwrap_or(0)
    })
}
