//! The rotations and reflections that map a grid onto itself. Every kind of move is symmetric under all eight. A grid
//! that wraps can also be rolled: shifted cyclically along an axis that wraps.

use super::{
    cells::Grid,
    size::Size,
    square::{Shift, Side, Square},
    wrap::Wrap,
};
use crate::grid::WrapExt;

/// A larger grid has too many rolls to try them all.
const MAX_ROLLED_SQUARES: usize = 400;

/// A symmetry of a rectangle: first a roll, then the flips, then the swap of rows with columns.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    size: Size,
    roll: Shift,
    flips_rows: bool,
    flips_cols: bool,
    transposes: bool,
}

impl Symmetry {
    /// The symmetries that keep every wall of `grid`, the identity first.
    pub fn all_of(grid: &Grid) -> Vec<Symmetry> {
        let size = grid.size();
        let mut symmetries = Vec::new();
        for transposes in [false, true] {
            let wrap = grid.wrap();
            if transposes && (size.rows != size.cols || wrap.joins_rows() != wrap.joins_cols()) {
                continue;
            }
            for flips_cols in [false, true] {
                for flips_rows in [false, true] {
                    for roll in rolls(grid) {
                        let symmetry = Self {
                            size,
                            roll,
                            flips_rows,
                            flips_cols,
                            transposes,
                        };
                        // A graph's squares say nothing of its edges, so it has only the first symmetry.
                        let is_known = !grid.is_graph() || symmetries.is_empty();
                        if is_known && size.squares().all(|square| symmetry.keeps(grid, square)) {
                            symmetries.push(symmetry);
                        }
                    }
                }
            }
        }
        symmetries
    }

    /// The image of `square`.
    pub fn apply(self, mut square: Square) -> Square {
        if self.roll != (0, 0) {
            square = Wrap::Both.shifted(square, self.roll, self.size);
        }
        let row = if self.flips_rows {
            self.size.rows + 1 - square.row
        } else {
            square.row
        };
        let col = if self.flips_cols {
            self.size.cols + 1 - square.col
        } else {
            square.col
        };
        if self.transposes {
            Square::new(col, row)
        } else {
            Square::new(row, col)
        }
    }

    /// The side of a square's image that `side` of the square becomes.
    fn apply_to_side(self, side: Side) -> Side {
        let flipped = match side {
            Side::Up | Side::Down if self.flips_rows => side.opposite(),
            Side::Left | Side::Right if self.flips_cols => side.opposite(),
            _ => side,
        };
        if !self.transposes {
            return flipped;
        }
        match flipped {
            Side::Up => Side::Left,
            Side::Left => Side::Up,
            Side::Down => Side::Right,
            Side::Right => Side::Down,
        }
    }

    /// Whether `square` and its image are both open or both walls, and the image has the square's cost and thin walls.
    fn keeps(self, grid: &Grid, square: Square) -> bool {
        let image = self.apply(square);
        if grid.is_open(square) != grid.is_open(image)
            || grid.cost_of(square) != grid.cost_of(image)
        {
            return false;
        }
        for side in Side::ALL {
            if grid.has_thin_wall(square, side)
                && !grid.has_thin_wall(image, self.apply_to_side(side))
            {
                return false;
            }
        }
        true
    }
}

/// The cyclic shifts to try on `grid`, starting with (0, 0).
fn rolls(grid: &Grid) -> impl Iterator<Item = Shift> {
    let is_small = grid.size().area() <= MAX_ROLLED_SQUARES;
    let ways = |is_joined: bool, lines: u32| {
        if is_joined && is_small {
            lines as i32
        } else {
            1
        }
    };
    let downs = ways(grid.wrap().joins_rows(), grid.rows());
    let rights = ways(grid.wrap().joins_cols(), grid.cols());
    (0..downs).flat_map(move |down| (0..rights).map(move |right| (down, right)))
}
