//! A maze from the four walls of each cell.

use super::{
    marks::MarkedEnds,
    maze::{Format, Maze},
    refusal::Refusal,
};
use crate::grid::{Grid, Side, Size, Square};

pub fn thin_wall_maze(size: Size, walls: impl Fn(Square) -> u8) -> Result<Maze, Refusal> {
    let (mut grid, mut gaps) = (Grid::board(size), Vec::new());
    for (square, side) in size
        .squares()
        .flat_map(|square| Side::ALL.map(|side| (square, side)))
    {
        let (beyond, is_wall) = (
            square.shifted(side.shift()),
            walls(square) & side.bit() != 0,
        );
        if !size.contains(beyond) {
            gaps.extend((!is_wall).then_some(square));
        } else if is_wall != (walls(beyond) & side.opposite().bit() != 0) {
            let cause = format!(
                "the cells {square} and {beyond} disagree on the wall between them: list it in both"
            );
            return Err(cause.into());
        } else if is_wall {
            grid.add_thin_wall(square, side);
        }
    }
    gaps.dedup();
    Ok(Maze {
        grid,
        format: Format::ThinWalls { gaps },
        marks: MarkedEnds::default(),
        notes: Vec::new(),
    })
}
