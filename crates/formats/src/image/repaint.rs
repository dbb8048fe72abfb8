//! Paints a reading back over the picture, and measures how much of the picture it leaves unexplained.

use gridsweep_solve::grid::{Side, Square};

use super::{bands::Bands, drawing::Drawing, ink::sampled, lattice::JITTER};
use crate::maze::{Maze, MazeFormat};

/// What a row or a column of pixels shows. Cells count from 1.
#[derive(Clone, Copy)]
enum Part {
    Cell(u32),
    /// The line after this cell.
    Line(u32),
    /// The pixel is on a boundary, where blur may make it anything, or in the outer line.
    Unsure,
}

/// The pixels that the maze would paint in the wrong shade, as a share of the picture's wall pixels.
pub fn unexplained_share(maze: &Maze, bands: [Bands; 2], drawing: Drawing) -> f64 {
    let has_wall = |row, col, side| match maze.format {
        MazeFormat::Tiles => bands[0].is_line_dark,
        _ => maze.grid.has_thin_wall(Square::new(row, col), side),
    };
    let paints_wall = |down: Part, across: Part| match (down, across) {
        (Part::Cell(row), Part::Cell(col)) => Some(!maze.grid.is_open(Square::new(row, col))),
        (Part::Line(row), Part::Cell(col)) => Some(has_wall(row, col, Side::Down)),
        (Part::Cell(row), Part::Line(col)) => Some(has_wall(row, col, Side::Right)),
        // Posts may be drawn or not.
        _ => None,
    };
    let [rows, columns] = bands.map(parts);
    let (mut walls, mut wrong) = (0, 0);
    for (y, down) in rows {
        for &(x, across) in &columns {
            let is_wall = drawing.ink.at(y, x) >= drawing.contrast.threshold();
            walls += usize::from(is_wall);
            wrong += usize::from(paints_wall(down, across) == Some(!is_wall));
        }
    }
    wrong as f64 / walls.max(1) as f64
}

/// Evenly spaced pixels of the bands, each with what it shows.
fn parts(bands: Bands) -> Vec<(usize, Part)> {
    let part = |pixel: usize| {
        let position = pixel as f64 + 0.5;
        let nearest = ((position - bands.spacing.origin) / bands.spacing.pitch).round() as u32;
        let beyond_line = (position - bands.line_middle(nearest)).abs() - bands.line / 2.0;
        let cell = bands.spacing.cell_at(position);
        if beyond_line > JITTER && (1..=bands.count.into()).contains(&cell) {
            Part::Cell(cell as u32)
        } else if beyond_line < -JITTER && (1..bands.count).contains(&nearest) {
            Part::Line(nearest)
        } else {
            Part::Unsure
        }
    };
    let pixels = bands.line_pixels(0).start..bands.line_pixels(bands.count).end;
    sampled(&pixels).map(|pixel| (pixel, part(pixel))).collect()
}
