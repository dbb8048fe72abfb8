//! The CSV that pyamaze saves: a line for each cell, with 1 for each side that is open.
//!
//! ```text
//!   cell  ,E,W,N,S
//! "(1, 1)",0,0,0,1
//! ```

use gridsweep_base::Refusal;
use gridsweep_solve::grid::{Side, Square};

use super::line::Line;
use crate::{
    maze::{EndConvention, Maze},
    reader::{Hints, Reading},
    wall_bits::{ListedCell, listed_maze},
};

/// How far down the heading is looked for.
const MAX_TITLE_LINES: usize = 8;

pub fn read(lines: &[Line], _: &Hints) -> Reading {
    for (index, line) in lines.iter().enumerate().take(MAX_TITLE_LINES) {
        if let Some(sides) = sides_in_heading(line) {
            return Some(read_cells(&lines[index + 1..], sides));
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

fn read_cells(lines: &[Line], sides: [Side; 4]) -> Result<Maze, Refusal> {
    let mut cells = Vec::new();
    for line in lines.iter().filter(|line| !line.is_blank()) {
        let Some(cell) = parse_cell(line, sides) else {
            return Err(line.refuse(
                "a line of pyamaze's must be \"(ROW, COL)\" from 1, and then 0 or 1 for each side",
            ));
        };
        cells.push(cell);
    }
    listed_maze(&cells, EndConvention::Pyamaze)
}

fn parse_cell(line: &Line, sides: [Side; 4]) -> Option<ListedCell> {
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
