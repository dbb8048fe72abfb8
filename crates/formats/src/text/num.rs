//! The micromouse `.num` format: a line `X Y N E S W` for each cell, such as `0 0 0 1 1 1`.
//!
//! X and Y count from 0 at the bottom left, and the highest of each give the size. The other four
//! are 1 for a wall on that side. The cells can come in any order.

use gridsweep_base::Refusal;
use gridsweep_solve::grid::{Side, Square};

use super::{
    decode::has_undecodable_word,
    line::{Line, check_decoded},
};
use crate::{
    maze::{EndConvention, Maze, MazeFormat},
    reader::{Hints, Reading},
    wall_bits::{ListedCell, listed_maze},
};

struct NumCell {
    x: u16,
    y: u16,
    /// The cell's walls, as a sum of [`Side::bit`]s.
    walls: u8,
}

pub fn read(lines: &[Line], _: &Hints) -> Reading {
    let lines: Vec<Line> = lines
        .iter()
        .copied()
        .filter(|line| !line.is_blank())
        .skip_while(is_title)
        .collect();
    let cells: Vec<NumCell> = lines.iter().map_while(parse_cell).collect();
    let result = read_cells(&cells, &lines);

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

fn parse_cell(line: &Line) -> Option<NumCell> {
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
fn read_cells(cells: &[NumCell], lines: &[Line]) -> Result<Maze, Refusal> {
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
