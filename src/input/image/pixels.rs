//! Images with one pixel per cell.

use super::{
    ink::{Area, Ink},
    levels::Contrast,
};
use crate::{
    grid::{Grid, Size, Square},
    input::{
        maze::{Maze, MazeFormat},
        placement::{Placement, Spacing},
    },
};

const SAMPLE_PIXELS: usize = 50_000;

pub fn read(ink: &Ink, area: &Area, contrast: Contrast) -> Maze {
    let size = Size {
        rows: area.y.len() as u32,
        cols: area.x.len() as u32,
    };
    let threshold = contrast.threshold();
    let grid = Grid::from_rows(size, |row| {
        let inks = ink.row(area.y.start + row as usize - 1, &area.x);
        inks.iter().map(move |&ink| ink < threshold)
    });
    let mut notes = vec!["a pixel is a cell".to_string()];
    if *area != ink.whole() {
        let corner = Square::new(area.y.start as u32 + 1, area.x.start as u32 + 1);
        notes.push(format!(
            "the margin is cropped: square 1,1 is pixel {corner}"
        ));
    }
    let spacing = |origin: usize| Spacing {
        origin: origin as f64,
        pitch: 1.0,
    };
    let mut maze = Maze::unmarked(grid, MazeFormat::Tiles, notes);
    maze.placement = Some(Placement {
        rows: spacing(area.y.start),
        cols: spacing(area.x.start),
        drawing: None,
    });
    maze
}

/// How many pixels are neither clearly wall nor clearly floor.
pub fn count_unclear(ink: &Ink, contrast: Contrast) -> usize {
    let unclear = contrast.ink_at(0.25)..contrast.ink_at(0.75);
    ink.values
        .iter()
        .filter(|ink| unclear.contains(ink))
        .count()
}

/// Whether many walls are one pixel wide, and many corridors too. No drawing of larger cells has both.
pub fn has_single_pixels(ink: &Ink, contrast: Contrast) -> bool {
    let (floor, wall) = (contrast.ink_at(0.25), contrast.ink_at(0.75));
    let mut single_walls = 0;
    let mut single_floors = 0;
    let mut edges = 0;
    for y in ink.sample_rows(SAMPLE_PIXELS) {
        for &[left, here, right] in ink.row(y, &(0..ink.width)).array_windows() {
            single_walls += usize::from(here >= wall && left.max(right) <= floor);
            single_floors += usize::from(here <= floor && left.min(right) >= wall);
            edges += usize::from((left < contrast.threshold()) != (here < contrast.threshold()));
        }
    }
    single_walls.min(single_floors) * 40 > edges
}
