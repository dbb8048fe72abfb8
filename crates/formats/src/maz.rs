//! The micromouse `.maz` format: a 16x16 maze in 256 bytes.
//!
//! Byte 16x + y holds the walls of the cell x, y, counted from 0 at the bottom left. Its bits are
//! N, E, S, W = 1, 2, 4, 8.

use gridsweep_solve::grid::{Size, Square};

use crate::{
    hints::Reading,
    maze::{EndConvention, Maze},
    thin_walls::thin_wall_maze,
};

const SIZE: Size = Size { rows: 16, cols: 16 };
const ALL_WALLS: u8 = 0b1111;

pub fn read(bytes: &[u8]) -> Reading<Maze> {
    if bytes.len() != SIZE.area() || bytes.iter().any(|&walls| walls > ALL_WALLS) {
        return None;
    }
    // Tabs and line ends are small bytes too, so this is a blank text file.
    if bytes.trim_ascii().is_empty() {
        return None;
    }
    let walls_of = |square: Square| {
        let x = square.col - 1;
        let y = SIZE.rows - square.row;
        bytes[(x * SIZE.rows + y) as usize]
    };
    Some(thin_wall_maze(SIZE, EndConvention::Micromouse, walls_of))
}
