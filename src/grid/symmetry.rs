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
        (0..if size.rows == size.cols { 8 } else { 4 })
            .map(|bits| Self {
                size,
                flips_rows: bits & 1 != 0,
                flips_cols: bits & 2 != 0,
                transposes: bits & 4 != 0,
            })
            .filter(|symmetry| size.squares().all(|square| symmetry.keeps(grid, square)))
            .collect()
    }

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

    fn keeps(self, grid: &Grid, square: Square) -> bool {
        let image = self.apply(square);
        let turned = |side: Side| {
            let beyond = self.apply(square.shifted(side.shift()));
            Side::ALL
                .into_iter()
                .find(|other| image.shifted(other.shift()) == beyond)
        };
        grid.is_open(square) == grid.is_open(image)
            && Side::ALL.into_iter().all(|side| {
                !grid.has_thin_wall(square, side)
                    || turned(side).is_some_and(|side| grid.has_thin_wall(image, side))
            })
    }
}
