//! How far a field of obstacles reaches. It has no outer wall, so it is first read only as far as its obstacles and spots.

use std::ops::Range;

use gridsweep_solve::grid::{Grid, Side, Square};

use super::{decode::Colours, ends::has_end_outside, ink::Area, spots::Spot};
use crate::{
    maze::{Maze, MazeFormat},
    placement::Spacing,
};

/// The pixels by which a line between cells can move the edge of the image off the lattice.
const MAX_OFFSET: f64 = 1.5;
/// A pixel that differs from the page by this much, in some channel, is drawn on it.
const MIN_DIFFERENCE: u8 = 12;
/// A row of pixels is a ruled line or coloured floor if it is drawn on for this share of the width of the maze.
const MIN_SHARE_OF_LINE: f64 = 0.9;

#[derive(PartialEq)]
pub enum Extent {
    AsRead,
    Wider(Area),
    /// The blank round it could be a margin or floor.
    Unclear,
}

pub fn extent_of(maze: &Maze, spots: &[Spot], colours: &Colours) -> Extent {
    let grid = &maze.grid;
    let open = grid.size().border().filter(|&at| grid.is_open(at)).count();
    let has_outer_wall = open * 2 <= grid.size().border().count();
    // A cluster of obstacles can look walled, but then an end lies beyond it.
    if maze.format != MazeFormat::Tiles || has_outer_wall && !has_end_outside(maze, spots) {
        return Extent::AsRead;
    }
    let image = Area([0..colours.height, 0..colours.width]);
    let gaps = Gap::all(maze, &image);
    if !gaps.iter().any(Gap::holds_a_cell) {
        return Extent::AsRead;
    }
    if let Some(outline) = outline_of(maze, colours) {
        if Gap::all(maze, &outline)
            .iter()
            .all(|gap| gap.cells() == 0.0)
        {
            return Extent::AsRead;
        }
        return Extent::Wider(outline);
    }
    if has_outer_wall {
        return Extent::AsRead;
    }
    extent_on_blank_page(&gaps, image)
}

/// With no lines or colour to go by, only the `gaps` to the edges of the `image` can tell.
fn extent_on_blank_page(gaps: &[Gap; 4], image: Area) -> Extent {
    let wide = Vec::from_iter(gaps.iter().filter(|gap| gap.holds_a_cell()));
    // Several obstacles that end on one line show the edge of the field.
    let has_plain_edges = wide.iter().all(|gap| gap.obstacles > 1);
    let opens_a_way = wide.iter().any(|gap| gap.obstacles > 0);
    let is_even = gaps.iter().all(|gap| gap.cells() == gaps[0].cells());
    if has_plain_edges {
        Extent::AsRead
    } else if gaps.iter().all(Gap::is_whole_cells) && !is_even {
        Extent::Wider(image)
    } else if opens_a_way {
        Extent::Unclear
    } else {
        Extent::AsRead
    }
}

/// The area that ruled lines or a coloured floor set apart from the page, if it holds `maze` and is of whole cells.
fn outline_of(maze: &Maze, colours: &Colours) -> Option<Area> {
    let placement = maze.placement.as_ref()?;
    let [in_rows, in_cols] = drawn_pixels(colours);
    let height = f64::from(maze.grid.rows()) * placement.rows.pitch;
    let width = f64::from(maze.grid.cols()) * placement.cols.pitch;
    let outline = Area([
        span_of_lines(&in_rows, width, placement.rows.pitch)?,
        span_of_lines(&in_cols, height, placement.cols.pitch)?,
    ]);
    let fits = |gap: &Gap| gap.cells() >= 0.0 && gap.offset() <= gap.pitch / 4.0;
    Gap::all(maze, &outline).iter().all(fits).then_some(outline)
}

/// For each row and for each column, how many of its pixels differ from the first pixel of the image.
fn drawn_pixels(colours: &Colours) -> [Vec<usize>; 2] {
    let pixels = colours.on_paper(u8::MAX, |colour| colour);
    let page = pixels[0];
    let (mut in_rows, mut in_cols) = (vec![0; colours.height], vec![0; colours.width]);
    for (in_row, row) in in_rows.iter_mut().zip(pixels.chunks(colours.width)) {
        for (in_col, pixel) in in_cols.iter_mut().zip(row) {
            if (0..3).any(|channel| pixel[channel].abs_diff(page[channel]) >= MIN_DIFFERENCE) {
                *in_row += 1;
                *in_col += 1;
            }
        }
    }
    [in_rows, in_cols]
}

/// From the first line that is drawn on for about `length` pixels, to the last.
fn span_of_lines(drawn: &[usize], length: f64, pitch: f64) -> Option<Range<usize>> {
    let is_line = |&count: &usize| count as f64 >= MIN_SHARE_OF_LINE * length;
    let (start, end) = (
        drawn.iter().position(is_line)?,
        drawn.iter().rposition(is_line)? + 1,
    );
    // Where there is no margin, the last line often falls just outside the image.
    let lacks_last_line = start as f64 <= MAX_OFFSET && (drawn.len() - end) as f64 <= pitch;
    Some(start..if lacks_last_line { drawn.len() } else { end })
}

/// The space between one side of a field and that of an area round it.
struct Gap {
    pixels: f64,
    pitch: f64,
    /// The obstacles that touch it.
    obstacles: usize,
}

impl Gap {
    fn all(maze: &Maze, area: &Area) -> [Self; 4] {
        Side::ALL.map(|side| Self::of(maze, area, side))
    }

    fn of(maze: &Maze, area: &Area, side: Side) -> Self {
        let placement = maze.placement.as_ref().expect("an image is placed");
        let (spacing, cells, span) = match side {
            Side::Up | Side::Down => (placement.rows, maze.grid.rows(), &area.0[0]),
            Side::Left | Side::Right => (placement.cols, maze.grid.cols(), &area.0[1]),
        };
        let Spacing { origin, pitch } = spacing;
        let pixels = match side {
            Side::Up | Side::Left => origin - span.start as f64,
            Side::Down | Side::Right => span.end as f64 - origin - f64::from(cells) * pitch,
        };
        Self {
            pixels,
            pitch,
            obstacles: obstacles_along(&maze.grid, side),
        }
    }

    fn cells(&self) -> f64 {
        (self.pixels / self.pitch).round()
    }

    /// The pixels by which it differs from a whole number of cells.
    fn offset(&self) -> f64 {
        (self.pixels - self.cells() * self.pitch).abs()
    }

    fn is_whole_cells(&self) -> bool {
        self.offset() <= MAX_OFFSET.min(self.pitch / 8.0)
    }

    fn holds_a_cell(&self) -> bool {
        self.pixels >= self.pitch || self.cells() == 1.0 && self.is_whole_cells()
    }
}

fn obstacles_along(grid: &Grid, side: Side) -> usize {
    let is_on_side = |at: &Square| match side {
        Side::Up => at.row == 1,
        Side::Down => at.row == grid.rows(),
        Side::Left => at.col == 1,
        Side::Right => at.col == grid.cols(),
    };
    let squares = Vec::from_iter(grid.size().border().filter(is_on_side));
    let walls = squares.split(|&at| grid.is_open(at));
    walls.filter(|wall| !wall.is_empty()).count()
}
