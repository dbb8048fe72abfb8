//! Samples the thin lines between a drawing's cells.

use gridsweep_solve::grid::Size;

use super::{frame::Drawing, tiles::Bands};
use crate::{
    maze::{EndConvention, Maze},
    thin_walls::ThinWalls,
};

/// Walls differ from open sides by at least this share of the contrast.
const MIN_DIFFERENCE: f32 = 0.3;

/// How dark one side of a cell is, from 0 to 1. Each place along it counts as its darkest pixel across.
#[derive(Clone, Copy)]
struct SideInk {
    median: f32,
    lightest: f32,
    /// How well it is joined to a post: the lightest place in the darker of its two outer thirds.
    joint: f32,
}

pub struct WallLines {
    /// The sides on each level line from the top, and on each upright line from the left.
    sides: [Vec<Vec<SideInk>>; 2],
    /// The least ink of a wall.
    threshold: f32,
}

impl WallLines {
    pub fn sample(drawing: Drawing, bands: [Bands; 2]) -> Self {
        let sides = [0, 1].map(|axis| sides_on(drawing, bands, axis));
        let threshold = split(inner(&sides).map(|side| side.median));
        Self { sides, threshold }
    }

    /// What touches neither post is no wall, but an arrow in a gap or a letter beside it.
    fn is_wall(&self, side: &SideInk) -> bool {
        side.median >= self.threshold && side.joint >= self.threshold / 2.0
    }

    /// The numbers of inner sides that are walls and that are open.
    pub fn inner_walls_and_openings(&self) -> (usize, usize) {
        let walls = inner(&self.sides).filter(|side| self.is_wall(side)).count();
        (walls, inner(&self.sides).count() - walls)
    }

    /// How many sides are wall for only a part of their length.
    pub fn unclear(&self) -> usize {
        let is_unclear = |side: &&SideInk| {
            side.lightest < self.threshold / 2.0
                && (self.is_wall(side) || side.joint >= self.threshold)
        };
        let lines = self.sides.iter().flatten();
        lines.flatten().filter(is_unclear).count()
    }

    pub fn maze(&self) -> Maze {
        let [rows, cols] = self.sides.each_ref().map(|lines| lines.len() as u32 - 1);
        let mut maze = ThinWalls::new(Size { rows, cols });
        for (axis, lines) in self.sides.iter().enumerate() {
            for (number, line) in (1..).zip(lines) {
                // If an outer wall is mostly open, the image's edge stands in for it, so it has no gaps.
                let is_outer = number == 1 || number as usize == lines.len();
                let walls = line.iter().filter(|side| self.is_wall(side)).count();
                for (cell, side) in (1..).zip(line) {
                    let is_wall = is_outer && walls * 2 < line.len() || self.is_wall(side);
                    match axis {
                        0 => maze.set_above(number, cell, is_wall),
                        _ => maze.set_left_of(cell, number, is_wall),
                    }
                }
            }
        }
        maze.finish(EndConvention::Unknown)
    }
}

/// The sides on each of the lines that cross `axis`.
fn sides_on(drawing: Drawing, bands: [Bands; 2], axis: usize) -> Vec<Vec<SideInk>> {
    let shares = drawing.contrast.shares();
    let (lines, cells) = (bands[axis], bands[1 - axis]);
    let sides_of = |line: u32| {
        let width = lines.line_pixels(line);
        let darkest = |place: usize| {
            shares[usize::from(drawing.ink.darkest_across(axis, width.clone(), place))] as f32
        };
        let mut places = Vec::new();
        let side = |cell| {
            places.clear();
            places.extend(cells.inside(cell, 0.0).map(darkest));
            SideInk::of(&mut places)
        };
        (1..=cells.count).map(side).collect()
    };
    (0..=lines.count).map(sides_of).collect()
}

impl SideInk {
    fn of(places: &mut [f32]) -> Self {
        let count = places.len();
        let lightest = |part: &[f32]| part.iter().copied().fold(1.0, f32::min);
        let joint = lightest(&places[..count.div_ceil(3)]).max(lightest(&places[count * 2 / 3..]));
        let lightest = lightest(places);
        let (_, &mut median, _) = places.select_nth_unstable_by(count / 2, f32::total_cmp);
        Self {
            median,
            lightest,
            joint,
        }
    }
}

/// Splits the sides' inks in two, between the means of the two parts. Faint lines between all cells then count as open,
/// and walls that shrinking has made pale count as walls.
fn split(inks: impl Iterator<Item = f32> + Clone) -> f32 {
    let mut open = inks.clone().fold(1.0, f32::min);
    let mut wall = inks.clone().fold(0.0, f32::max);
    if wall - open < MIN_DIFFERENCE {
        return 0.5;
    }
    // Walls vary far more than open sides do, so the split lies nearer to the open ones.
    let threshold = |open: f32, wall: f32| open + (wall - open) / 3.0;
    for _ in 0..4 {
        let mut sums = [(0.0, 0.0); 2];
        for ink in inks.clone() {
            let (sum, count) = &mut sums[usize::from(ink >= threshold(open, wall))];
            *sum += f64::from(ink);
            *count += 1.0;
        }
        [open, wall] = sums.map(|(sum, count)| (sum / count) as f32);
    }
    threshold(open, wall)
}

fn inner(sides: &[Vec<Vec<SideInk>>; 2]) -> impl Iterator<Item = &SideInk> + Clone {
    let lines = sides.iter().flat_map(|lines| &lines[1..lines.len() - 1]);
    lines.flatten()
}
