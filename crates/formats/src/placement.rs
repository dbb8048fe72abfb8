//! Where the cells of a maze lie in the image that it was read from.
//!
//! A position is in pixels from the image's edge, so the first pixel reaches from 0 to 1.

use std::{ops::Range, sync::Arc};

use gridsweep_solve::grid::{Size, Square};

/// Evenly spaced cells along one side of an image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spacing {
    /// Where the first cell begins.
    pub origin: f64,
    /// The distance from one cell to the next.
    pub pitch: f64,
}

impl Spacing {
    /// The middle of the cell with this number, from 1.
    pub fn middle_of(self, cell: u32) -> f64 {
        self.origin + (f64::from(cell) - 0.5) * self.pitch
    }

    /// The cells whose middles lie in these pixels.
    pub fn cells_within(self, pixels: &Range<usize>) -> Range<u32> {
        let first_from = |pixel: usize| self.cell_at(pixel as f64 + self.pitch / 2.0).max(1) as u32;
        first_from(pixels.start)..first_from(pixels.end)
    }

    /// The number of the cell at a position. It is below 1 before the first cell.
    pub fn cell_at(self, position: f64) -> i64 {
        ((position - self.origin) / self.pitch).floor() as i64 + 1
    }
}

#[derive(Clone, Debug)]
pub struct Placement {
    pub rows: Spacing,
    pub cols: Spacing,
    /// The image's file, if it is a drawing that a route can be drawn over.
    pub drawing: Option<Arc<[u8]>>,
}

impl Placement {
    pub fn new([rows, cols]: [Spacing; 2]) -> Self {
        Self {
            rows,
            cols,
            drawing: None,
        }
    }

    /// The cell that holds a pixel, if any does. Both count from 1.
    pub fn cell_of(&self, pixel: Square, size: Size) -> Option<Square> {
        // A cell's edge is the middle of a thin wall, so the outer wall reaches a little beyond.
        let along = |spacing: Spacing, pixel: u32, cells: u32| {
            let position = f64::from(pixel) - 0.5;
            let slack = (spacing.pitch / 4.0).floor();
            let is_inside = spacing.cell_at(position + slack) >= 1
                && spacing.cell_at(position - slack) <= cells.into();
            is_inside.then(|| spacing.cell_at(position).clamp(1, cells.into()) as u32)
        };
        Some(Square::new(
            along(self.rows, pixel.row, size.rows)?,
            along(self.cols, pixel.col, size.cols)?,
        ))
    }

    /// The pixel in the middle of a cell.
    pub fn pixel_of(&self, cell: Square) -> Square {
        // The middle of an even pitch lies between two pixels, and rounding must not choose.
        let pixel_at = |position: f64| (position - 0.25) as u32 + 1;
        Square::new(
            pixel_at(self.rows.middle_of(cell.row)),
            pixel_at(self.cols.middle_of(cell.col)),
        )
    }
}
