//! A maze from the four walls of each cell, as the micromouse formats and pyamaze list them.
//!
//! Every inner wall is listed twice, once by the cell on either side, and the two must agree. An
//! outer wall that is missing is a gap.

use gridsweep_base::Refusal;
use gridsweep_solve::grid::{Side, Size, Square, SquareExt};

use super::{
    maze::{EndConvention, Maze},
    thin_walls::ThinWalls,
};

/// Builds a maze. `walls_of` gives a square's walls as a sum of [`Side::bit`]s: N, E, S, W = 1, 2, 4, 8.
pub fn thin_wall_maze(
    size: Size,
    convention: EndConvention,
    walls_of: impl Fn(Square) -> u8,
) -> Result<Maze, Refusal> {
    let has_wall = |square: Square, side: Side| walls_of(square) & side.bit() != 0;
    let mut maze = ThinWalls::new(size);
    for square in size.squares() {
        for side in Side::ALL {
            let is_wall = has_wall(square, side);
            let beyond = square.shifted(side.shift());
            if size.contains(beyond) && is_wall != has_wall(beyond, side.opposite()) {
                return Err(Refusal::from(format!(
                    "the cells {square} and {beyond} disagree on the wall between them: \
                     list it in both"
                )));
            }
            maze.set(square, side, is_wall);
        }
    }
    Ok(maze.finish(convention))
}

/// One line of a list of cells.
pub struct ListedCell {
    pub line: usize,
    pub square: Square,
    pub walls: u8,
}

/// Builds a maze from a list of cells in any order. The highest row and column give the size.
pub fn listed_maze(cells: &[ListedCell], convention: EndConvention) -> Result<Maze, Refusal> {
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
