//! Whether the blank round a field of obstacles is floor. Such a field has no outer wall to show where it ends.

use gridsweep_solve::grid::{Grid, Side, Square};

use super::ink::Area;
use crate::{
    maze::{Maze, MazeFormat},
    placement::Spacing,
};

/// The pixels by which a line between cells can move the edge of the image off the lattice.
const MAX_OFFSET: f64 = 1.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Blank {
    Margin,
    Floor,
    Unclear,
}

/// What lies between `maze` and the edges of its `image`.
pub fn blank_round(maze: &Maze, image: &Area) -> Blank {
    let grid = &maze.grid;
    let open = grid.size().border().filter(|&at| grid.is_open(at)).count();
    if maze.format != MazeFormat::Tiles || open * 2 <= grid.size().border().count() {
        return Blank::Margin;
    }
    let gaps = Side::ALL.map(|side| Gap::of(maze, image, side));
    let wide = Vec::from_iter(gaps.iter().filter(|gap| gap.holds_a_cell()));
    // Several obstacles that end on one line show the edge of the field.
    let has_plain_edges = wide.iter().all(|gap| gap.obstacles > 1);
    let opens_a_way = wide.iter().any(|gap| gap.obstacles > 0);
    let is_even = gaps.iter().all(|gap| gap.cells() == gaps[0].cells());
    if has_plain_edges {
        Blank::Margin
    } else if gaps.iter().all(Gap::is_whole_cells) && !is_even {
        Blank::Floor
    } else if opens_a_way {
        Blank::Unclear
    } else {
        Blank::Margin
    }
}

/// The blank on one side of a field.
struct Gap {
    pixels: f64,
    pitch: f64,
    /// The obstacles that touch it.
    obstacles: usize,
}

impl Gap {
    fn of(maze: &Maze, image: &Area, side: Side) -> Self {
        let placement = maze.placement.as_ref().expect("an image is placed");
        let (spacing, cells, extent) = match side {
            Side::Up | Side::Down => (placement.rows, maze.grid.rows(), image.0[0].end),
            Side::Left | Side::Right => (placement.cols, maze.grid.cols(), image.0[1].end),
        };
        let Spacing { origin, pitch } = spacing;
        let pixels = match side {
            Side::Up | Side::Left => origin,
            Side::Down | Side::Right => extent as f64 - origin - f64::from(cells) * pitch,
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

    fn slack(&self) -> f64 {
        MAX_OFFSET.min(self.pitch / 8.0)
    }

    fn holds_a_cell(&self) -> bool {
        self.pixels + self.slack() >= self.pitch
    }

    fn is_whole_cells(&self) -> bool {
        (self.pixels - self.cells() * self.pitch).abs() <= self.slack()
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
