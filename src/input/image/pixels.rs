//! Images with one pixel per cell.

use super::{
    drawing::Drawing,
    ink::{Area, sampled},
};
use crate::{
    grid::{Grid, Size, Square},
    input::{
        maze::{Maze, MazeFormat},
        placement::{Placement, Spacing},
    },
};

/// In an image of single pixels, at least one edge in this many is that of a lone wall, and as many of a lone floor.
const SINGLE_PIXELS_ONE_IN: usize = 40;

impl Drawing<'_> {
    pub fn read_pixels(self, area: &Area) -> Maze {
        let [ys, xs] = &area.0;
        let [rows, cols] = [ys, xs].map(|span| span.len() as u32);
        let threshold = self.contrast.threshold();
        let grid = Grid::from_rows(Size { rows, cols }, |row| {
            let inks = self.ink.row(ys.start + row as usize - 1, xs);
            inks.iter().map(move |&ink| ink < threshold)
        });
        let mut maze = Maze::unmarked(grid, MazeFormat::Tiles, Vec::new());
        if *area != self.ink.whole() {
            let corner = Square::new(ys.start as u32 + 1, xs.start as u32 + 1);
            maze.notes.push(format!(
                "the margin is cropped: square 1,1 is pixel {corner}"
            ));
        }
        let spacing = |origin| Spacing { origin, pitch: 1.0 };
        let origins = [ys.start as f64, xs.start as f64];
        maze.placement = Some(Placement::new(origins.map(spacing)));
        maze
    }

    /// How many pixels are neither clearly wall nor clearly floor.
    pub fn unclear_pixels(self) -> usize {
        let unclear = self.contrast.unclear();
        self.ink
            .values
            .iter()
            .filter(|ink| unclear.contains(ink))
            .count()
    }

    /// Whether many walls are one pixel wide, and many corridors too. No drawing of larger cells has both.
    pub fn has_single_pixels(self) -> bool {
        let (floor, wall) = self.contrast.unclear().into_inner();
        let threshold = self.contrast.threshold();
        let (mut single_walls, mut single_floors, mut edges) = (0, 0, 0);
        for y in sampled(&(0..self.ink.height)) {
            for &[left, here, right] in self.ink.row(y, &(0..self.ink.width)).array_windows() {
                single_walls += usize::from(here > wall && left.max(right) < floor);
                single_floors += usize::from(here < floor && left.min(right) > wall);
                edges += usize::from((left < threshold) != (here < threshold));
            }
        }
        single_walls.min(single_floors) * SINGLE_PIXELS_ONE_IN > edges
    }
}
