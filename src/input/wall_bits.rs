//! A maze from the four walls of each cell, as the micromouse formats list them.
//!
//! Every inner wall is listed twice, once by the cell on either side, and the two must agree. An
//! outer wall that is missing is a gap.

use super::{
    maze::{Maze, MazeFormat},
    refusal::Refusal,
};
use crate::grid::{Grid, Side, Size, Square};

/// `walls_of` gives a square's walls as a sum of [`Side::bit`]s: N, E, S, W = 1, 2, 4, 8.
pub fn thin_wall_maze(size: Size, walls_of: impl Fn(Square) -> u8) -> Result<Maze, Refusal> {
    let has_wall = |square: Square, side: Side| walls_of(square) & side.bit() != 0;
    let mut grid = Grid::board(size);
    let mut gaps = Vec::new();
    for square in size.squares() {
        for side in Side::ALL {
            let is_wall = has_wall(square, side);
            let beyond = square.shifted(side.shift());
            if !size.contains(beyond) {
                if !is_wall {
                    gaps.push(square);
                }
            } else if is_wall != has_wall(beyond, side.opposite()) {
                return Err(Refusal::from(format!(
                    "the cells {square} and {beyond} disagree on the wall between them: \
                     list it in both"
                )));
            } else if is_wall {
                grid.add_thin_wall(square, side);
            }
        }
    }
    // A corner can be open on two sides.
    gaps.dedup();
    Ok(Maze::unmarked(
        grid,
        MazeFormat::ThinWalls { gaps },
        Vec::new(),
    ))
}
