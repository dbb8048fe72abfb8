//! The light margin round an image.

use crate::{
    grid::{Grid, Size, Square},
    input::{reader::Hints, refusal::Refusal},
};

/// Cuts off a light margin, through which every route would otherwise run round the maze.
pub fn crop_margin(grid: Grid, hints: &Hints, notes: &mut Vec<String>) -> Result<Grid, Refusal> {
    if !grid.size().border().all(|square| grid.is_open(square)) {
        return Ok(grid);
    }
    let walls = grid
        .size()
        .squares()
        .filter(|&square| !grid.is_open(square));
    let widen = |(least, most): (Square, Square), (at, _): (Square, Square)| {
        (
            Square::new(least.row.min(at.row), least.col.min(at.col)),
            Square::new(at.row, most.col.max(at.col)),
        )
    };
    let Some((least, most)) = walls.map(|at| (at, at)).reduce(widen) else {
        return Ok(grid);
    };
    if hints.squares_typed {
        return Err(
            "it has a light margin, so typed squares could count from either edge: crop the margin"
                .into(),
        );
    }
    notes.push(format!(
        "the light margin is cropped: square 1,1 is pixel {least}"
    ));
    let size = Size {
        rows: most.row - least.row + 1,
        cols: most.col - least.col + 1,
    };
    Ok(Grid::from_fn(size, |at| {
        grid.is_open(Square::new(at.row + least.row - 1, at.col + least.col - 1))
    }))
}
