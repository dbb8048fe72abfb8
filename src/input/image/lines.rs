//! Samples the thin lines between a drawing's cells.

use std::ops::Range;

use super::{bands::Bands, ink::Ink, levels::Contrast};
use crate::{
    grid::Size,
    input::{
        maze::{EndConvention, Maze},
        thin_walls::ThinWalls,
    },
};

/// Walls differ from open sides by at least this share of the contrast.
const MIN_DIFFERENCE: f64 = 0.3;
/// A drawing in which a smaller share of the inner sides are walls is not a maze of thin walls.
const MIN_WALL_SHARE: f64 = 0.1;

/// One side of one cell: at each of a few places along it, the most ink that lies across it.
struct Segment {
    /// The samples, from 0 for floor to 1 for wall, in ascending order.
    shares: Vec<f64>,
}

impl Segment {
    fn sample(
        along: &[usize],
        across: &Range<usize>,
        share_at: impl Fn(usize, usize) -> f64,
    ) -> Self {
        let darkest_at = |&place: &usize| {
            across
                .clone()
                .map(|offset| share_at(place, offset))
                .fold(0.0, f64::max)
        };
        let mut shares: Vec<f64> = along.iter().map(darkest_at).collect();
        shares.sort_by(f64::total_cmp);
        Self { shares }
    }

    fn strength(&self) -> f64 {
        self.shares[self.shares.len() / 2]
    }

    /// Whether over a quarter of the segment is wall, and over a quarter is not.
    fn is_unclear(&self, threshold: f64) -> bool {
        let dark = self
            .shares
            .iter()
            .filter(|&&share| share >= threshold)
            .count();
        dark.min(self.shares.len() - dark) * 4 > self.shares.len()
    }
}

pub struct WallLines {
    size: Size,
    /// The segments of each horizontal line, from the top.
    level: Vec<Vec<Segment>>,
    /// The segments of each vertical line, from the left.
    upright: Vec<Vec<Segment>>,
    /// The least strength of a wall.
    threshold: f64,
}

impl WallLines {
    /// Samples every line. `None` if the segments are all alike, as on squared paper, or too few are walls.
    pub fn sample(ink: &Ink, contrast: Contrast, rows: Bands, cols: Bands) -> Option<Self> {
        let segments = |lines: Vec<Range<usize>>,
                        cells: Vec<Vec<usize>>,
                        share_at: &dyn Fn(usize, usize) -> f64| {
            let along = |line: &Range<usize>| {
                Vec::from_iter(
                    cells
                        .iter()
                        .map(|cell| Segment::sample(cell, line, share_at)),
                )
            };
            Vec::from_iter(lines.iter().map(along))
        };
        let level = segments(rows.lines(ink.height), cols.insides(ink.width), &|x, y| {
            contrast.share(ink.at(y, x))
        });
        let upright = segments(cols.lines(ink.width), rows.insides(ink.height), &|y, x| {
            contrast.share(ink.at(y, x))
        });
        let strengths: Vec<f64> = inner(&level)
            .chain(inner(&upright))
            .map(Segment::strength)
            .collect();
        let threshold = threshold_between(&strengths)?;
        let walls = strengths
            .iter()
            .filter(|&&strength| strength >= threshold)
            .count();
        let size = Size {
            rows: rows.count,
            cols: cols.count,
        };
        (walls as f64 >= strengths.len() as f64 * MIN_WALL_SHARE).then_some(Self {
            size,
            level,
            upright,
            threshold,
        })
    }

    pub fn unclear(&self) -> usize {
        let segments = inner(&self.level).chain(inner(&self.upright));
        segments
            .filter(|segment| segment.is_unclear(self.threshold))
            .count()
    }

    pub fn maze(&self) -> Maze {
        let mut maze = ThinWalls::new(self.size);
        for (row, walls) in (1..).zip(self.walls_of(&self.level)) {
            for (col, is_wall) in (1..).zip(walls) {
                maze.set_above(row, col, is_wall);
            }
        }
        for (col, walls) in (1..).zip(self.walls_of(&self.upright)) {
            for (row, is_wall) in (1..).zip(walls) {
                maze.set_left_of(row, col, is_wall);
            }
        }
        maze.finish(EndConvention::Unknown)
    }

    fn walls_of(&self, lines: &[Vec<Segment>]) -> Vec<Vec<bool>> {
        let is_wall = |segment: &Segment| segment.strength() >= self.threshold;
        let mut walls: Vec<Vec<bool>> = lines
            .iter()
            .map(|line| line.iter().map(is_wall).collect())
            .collect();
        // If an outer wall is mostly open, the image's edge stands in for it, so it has no gaps.
        for outer in [0, lines.len() - 1] {
            let drawn = walls[outer].iter().filter(|&&is_wall| is_wall).count();
            if drawn * 2 < walls[outer].len() {
                walls[outer].fill(true);
            }
        }
        walls
    }
}

fn inner(lines: &[Vec<Segment>]) -> impl Iterator<Item = &Segment> {
    lines[1..lines.len() - 1].iter().flatten()
}

/// A threshold that splits the strengths in two, between the means of the two parts. Faint lines between all cells then
/// count as open, and walls that shrinking has made pale count as walls.
fn threshold_between(strengths: &[f64]) -> Option<f64> {
    let mean_of = |is_in: &dyn Fn(f64) -> bool| {
        let part = strengths
            .iter()
            .copied()
            .filter(|&strength| is_in(strength));
        part.clone().sum::<f64>() / part.count().max(1) as f64
    };
    let mut open = strengths.iter().copied().fold(1.0, f64::min);
    let mut wall = strengths.iter().copied().fold(0.0, f64::max);
    if wall - open < MIN_DIFFERENCE {
        return None;
    }
    // Walls vary far more than open sides do, so the split lies nearer to the open ones.
    let split = |open: f64, wall: f64| open + (wall - open) * 0.4;
    for _ in 0..4 {
        let threshold = split(open, wall);
        open = mean_of(&|strength| strength < threshold);
        wall = mean_of(&|strength| strength >= threshold);
    }
    Some(split(open, wall))
}
