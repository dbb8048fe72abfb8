//! Images with one pixel per cell.

use gridsweep_solve::grid::{Grid, Size, Square};

use super::{
    frame::Drawing,
    ink::{Area, sampled},
};
use crate::{
    maze::{Maze, MazeFormat},
    placement::{Placement, Spacing},
};

/// In an image of single pixels, at least one edge in this many is that of a lone wall, and as many of a lone floor.
const SINGLE_PIXELS_ONE_IN: usize = 40;
/// A picture is ragged if it has a lone pixel, or two that touch only at a corner, for every so many edges.
const RAGGED_ONE_IN: u32 = 20;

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

    /// Whether what is drawn in `area` has shapes larger than a pixel, as a maze of single pixels has not.
    ///
    /// Slanted lines, dithering and specks have single pixels too. But those are ragged, as is a field of random
    /// obstacles, and unlike such obstacles they gather.
    pub fn is_larger_than_pixels(self, area: &Area, has_single_pixels: bool) -> bool {
        let threshold = self.contrast.threshold();
        let is_wall = |y: usize, x: usize| self.ink.at(y, x) >= threshold;
        let [ys, xs] = area.0.clone().map(|span| {
            Vec::from_iter(sampled(&(span.start + 1..span.end.max(span.start + 2) - 1)))
        });
        let (mut walls, mut edges, mut unlike, mut ragged) = (0, 0, 0, 0);
        for &y in &ys {
            for &x in &xs {
                let here = is_wall(y, x);
                let [up, left, right, down, diagonal] = [
                    (y - 1, x),
                    (y, x - 1),
                    (y, x + 1),
                    (y + 1, x),
                    (y + 1, x + 1),
                ]
                .map(|(y, x)| is_wall(y, x) != here);
                walls += u32::from(here);
                edges += u32::from(right) + u32::from(down);
                unlike += u32::from(right) + u32::from(down) + 2 * u32::from(diagonal);
                ragged += u32::from(right & down & (!diagonal | up & left));
            }
        }
        let share = f64::from(walls) / (ys.len() * xs.len()) as f64;
        let unlike_by_chance = 8.0 * f64::from(walls) * (1.0 - share);
        let do_walls_gather = f64::from(unlike) < 0.9 * unlike_by_chance;
        do_walls_gather && (!has_single_pixels || ragged * RAGGED_ONE_IN > edges)
    }

    /// Whether many walls are one pixel wide, and many corridors too. No drawing of larger cells has both.
    pub fn has_single_pixels(self) -> bool {
        let (floor, wall) = self.contrast.unclear().into_inner();
        let threshold = self.contrast.threshold();
        let (mut single_walls, mut single_floors, mut edges) = (0, 0, 0);
        for y in sampled(&(0..self.ink.height)) {
            for &[left, here, right] in self.ink.row(y, &(0..self.ink.width)).array_windows() {
                single_walls += usize::from((here > wall) & (left.max(right) < floor));
                single_floors += usize::from((here < floor) & (left.min(right) > wall));
                edges += usize::from((left < threshold) != (here < threshold));
            }
        }
        single_walls.min(single_floors) * SINGLE_PIXELS_ONE_IN > edges
    }
}
