//! The turns and reflections that map a grid onto itself. Every kind of move is symmetric under all eight.

use super::{cells::Grid, side::Side, size::Size, square::Square};

/// A symmetry of a rectangle: first the flips, then the swap of rows with columns.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    size: Size,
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
            if transposes && size.rows != size.cols {
                continue;
            }
            for flips_cols in [false, true] {
                for flips_rows in [false, true] {
                    let symmetry = Self {
                        size,
                        flips_rows,
                        flips_cols,
                        transposes,
                    };
                    if size.squares().all(|square| symmetry.keeps(grid, square)) {
                        symmetries.push(symmetry);
                    }
                }
            }
        }
        symmetries
    }

    /// The image of `square`.
    pub fn apply(self, square: Square) -> Square {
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

    /// Whether the image of `square` is as open as the square is, and has its thin walls.
    fn keeps(self, grid: &Grid, square: Square) -> bool {
        let image = self.apply(square);
        if grid.is_open(square) != grid.is_open(image) {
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
