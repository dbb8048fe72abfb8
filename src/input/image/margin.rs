//! Cuts off a light margin, through which every route would otherwise run round the maze.
//!
//! An image has a margin if its whole border is open. It is cut to the smallest rectangle that
//! holds all its walls.

use crate::{
    grid::{Grid, Size, Square},
    input::{reader::Hints, refusal::Refusal},
};

/// A rectangle, with both corners inside it.
struct BoundingBox {
    top_left: Square,
    bottom_right: Square,
}

pub fn crop_margin(grid: Grid, hints: &Hints, notes: &mut Vec<String>) -> Result<Grid, Refusal> {
    let has_margin = grid.size().border().all(|square| grid.is_open(square));
    if !has_margin {
        return Ok(grid);
    }
    let Some(walls) = box_round_walls(&grid) else {
        return Ok(grid);
    };
    if hints.squares_typed {
        return Err(Refusal::from(
            "it has a light margin, so typed squares could count from either edge: crop the margin",
        ));
    }
    notes.push(format!(
        "the light margin is cropped: square 1,1 is pixel {}",
        walls.top_left
    ));
    Ok(crop(&grid, &walls))
}

/// `None` if there is no wall.
fn box_round_walls(grid: &Grid) -> Option<BoundingBox> {
    let mut walls = grid.size().squares().filter(|&at| !grid.is_open(at));
    let first = walls.next()?;
    let mut top_left = first;
    let mut bottom_right = first;
    // They come in reading order, so the first is in the top row and the last in the bottom row.
    for wall in walls {
        top_left.col = top_left.col.min(wall.col);
        bottom_right.col = bottom_right.col.max(wall.col);
        bottom_right.row = wall.row;
    }
    Some(BoundingBox {
        top_left,
        bottom_right,
    })
}

fn crop(grid: &Grid, keep: &BoundingBox) -> Grid {
    let rows_above = keep.top_left.row - 1;
    let cols_at_left = keep.top_left.col - 1;
    let size = Size {
        rows: keep.bottom_right.row - rows_above,
        cols: keep.bottom_right.col - cols_at_left,
    };
    Grid::from_fn(size, |at| {
        grid.is_open(Square::new(at.row + rows_above, at.col + cols_at_left))
    })
}
