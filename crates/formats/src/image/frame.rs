//! Finds the maze in an image, and leaves out margins and captions. Otherwise a route could run round the maze.
//!
//! The search uses the number of wall pixels in each row and column. Blank rows and columns separate the maze from its
//! caption, and the outer wall is the first that is at least half wall.

use std::ops::Range;

use super::{
    ink::{Area, Ink},
    shades::Contrast,
    spots::Spot,
};

/// The pixels by which the corners of a drawing can stand out from its outer wall.
const SOFT_EDGE: usize = 2;

/// An image, at one of the contrasts that could tell its walls from its floor.
#[derive(Clone, Copy)]
pub struct Drawing<'i> {
    pub ink: &'i Ink,
    pub contrast: Contrast,
}

impl Drawing<'_> {
    /// The maze's area at one pixel per cell. A blank row can be a corridor there, so the area must hold most walls.
    pub fn area_of_pixels(self, spots: &[Spot]) -> Area {
        let whole = self.ink.whole();
        if self.border_shares(&whole).all(|share| share >= 0.5) {
            return whole;
        }
        match self.walled_area(&whole, 0) {
            Some(area) if self.holds_most_walls(&area) => area,
            _ => with_spots(self.within_margin(), spots),
        }
    }

    /// The areas that could be a drawing's maze. With no outer wall, the `spots` that mark its ends are part of it.
    pub fn areas(self, spots: &[Spot]) -> Vec<Area> {
        let whole = self.ink.whole();
        if let Some(outer) = self.walled_area(&whole, SOFT_EDGE) {
            if let Some(inner) = self.inside_mount(&outer) {
                return vec![inner, outer];
            }
            // A clump of blocks in an open field has walls on every side too.
            let is_main = self.walls_in(&outer) * 3 > self.walls_in(&whole)
                || self.runs_in(&outer) * 3 > self.runs_in(&whole) * 2;
            if is_main && !self.is_clump(&outer, spots) {
                return vec![outer];
            }
        }
        let all = self.within_margin();
        let is_maze = |area: &Area| self.holds_most_walls(area) && !self.is_clump(area, spots);
        let figure = self.largest_figure(&all).filter(is_maze);
        let areas = figure.into_iter().chain([all]);
        areas.map(|area| with_spots(area, spots)).collect()
    }

    /// Whether a figure beside `area` is at least half as large, and has an outer wall of its own.
    pub fn has_second_maze(self, area: &Area) -> bool {
        let whole = self.ink.whole();
        let sides = [0, 1].into_iter().flat_map(|axis| {
            let beside = [0..area.0[axis].start, area.0[axis].end..whole.0[axis].end];
            beside.map(|span| whole.over(axis, span))
        });
        let is_large = |other: &Area| other.pixels() * 2 >= area.pixels();
        let walled = |side: Area| self.walled_area(&side, SOFT_EDGE);
        let mut others = sides.filter(is_large).filter_map(walled);
        others.any(|other| is_large(&other) && !self.is_solid(&other))
    }

    /// The bounding box of the walls if a margin goes right round them, or else the whole image.
    pub fn within_margin(self) -> Area {
        let whole = self.ink.whole();
        let has_margin = self.border_shares(&whole).all(|share| share == 0.0);
        let inner = has_margin.then(|| self.trimmed(&whole, |share| share > 0.0));
        // One solid obstacle is no maze, and all round it is floor.
        let is_maze = |inner: &Area| self.walls_in(inner) < inner.pixels();
        inner.flatten().filter(is_maze).unwrap_or(whole)
    }

    /// The part of `within` that has the most wall, when it is split at blank rows and columns.
    fn largest_figure(self, within: &Area) -> Option<Area> {
        let mut figure = within.clone();
        for axis in [0, 1, 0, 1] {
            let band = heaviest_band(&self.wall_shares(&figure, axis))?;
            let start = figure.0[axis].start;
            figure.0[axis] = start + band.start..start + band.end;
        }
        Some(figure)
    }

    /// The largest figure, if it has a wall on each side. Only `slack` pixels, or ticks and arrows, may stick out.
    fn walled_area(self, within: &Area, slack: usize) -> Option<Area> {
        let figure = self.largest_figure(within)?;
        let walled = self.trimmed(&figure, |share| share >= 0.5)?;
        for axis in [0, 1] {
            let (all, span) = (&figure.0[axis], &walled.0[axis]);
            let reach = 1 + all.len() / 60;
            // If many lines go on beyond a wall, it is an inner wall, and the outer one is not drawn.
            let is_clear = |line: usize| self.is_clear(&figure.over(axis, line..line + 1));
            let (before, after) = ((all.start..span.start).rev(), span.end..all.end);
            let is_outer = (before.len() <= slack || before.take(reach).any(is_clear))
                && (after.len() <= slack || after.take(reach).any(is_clear));
            if !is_outer || span.len() < 3 {
                return None;
            }
        }
        Some(walled)
    }

    /// The area of a maze within a solid frame that it does not touch, such as a plot's axes or a dark desktop.
    fn inside_mount(self, mount: &Area) -> Option<Area> {
        let inner = self.trimmed(mount, |share| share < 0.95)?;
        // One more pixel is left for the frame's soft edge.
        let inner = Area(inner.0.map(|span| span.start + 1..span.end - 1));
        let is_apart = inner.pixels() > 0 && self.border_shares(&inner).all(|share| share == 0.0);
        is_apart.then(|| self.walled_area(&inner, SOFT_EDGE))?
    }

    /// The part of `area` from the first row to the last whose share of wall `is_kept`, and likewise the columns.
    fn trimmed(self, area: &Area, is_kept: fn(f64) -> bool) -> Option<Area> {
        let span = |axis: usize| {
            let (shares, start) = (self.wall_shares(area, axis), area.0[axis].start);
            let first = shares.iter().position(|&share| is_kept(share))?;
            Some(start + first..start + shares.iter().rposition(|&share| is_kept(share))? + 1)
        };
        Some(Area([span(0)?, span(1)?]))
    }

    fn holds_most_walls(self, area: &Area) -> bool {
        self.walls_in(area) * 10 >= self.walls_in(&self.ink.whole()) * 7
    }

    /// Whether `area` is only an obstacle in a larger field: it is mostly wall, and other walls or the ends lie outside.
    fn is_clump(self, area: &Area, spots: &[Spot]) -> bool {
        let is_outside = |spot: &Spot| area.with(&spot.area) != *area;
        let has_ends_outside = spots.len() > 1 && spots.iter().all(is_outside);
        let is_one_block = self.walls_in(area) * 20 >= area.pixels() * 19;
        is_one_block || self.is_solid(area) && (has_ends_outside || !self.holds_most_walls(area))
    }

    fn is_solid(self, area: &Area) -> bool {
        self.walls_in(area) * 3 >= area.pixels() * 2
    }

    /// Whether no more than a few narrow things cross a row or a column.
    fn is_clear(self, line: &Area) -> bool {
        self.runs_in(line) <= 3 && self.walls_in(line) * 5 <= line.pixels()
    }

    /// How many runs of wall pixels `area` has, in reading order.
    fn runs_in(self, area: &Area) -> usize {
        let (mut runs, mut was_wall) = (0, false);
        for is_wall in self.rows_of(area).flatten() {
            runs += usize::from(is_wall && !was_wall);
            was_wall = is_wall;
        }
        runs
    }

    /// Whether each pixel of `area` is wall, row by row.
    fn rows_of(self, area: &Area) -> impl Iterator<Item = impl Iterator<Item = bool>> {
        let threshold = self.contrast.threshold();
        let rows = area.0[0].clone().map(|y| self.ink.row(y, &area.0[1]));
        rows.map(move |row| row.iter().map(move |&ink| ink >= threshold))
    }

    fn walls_in(self, area: &Area) -> usize {
        self.rows_of(area).flatten().map(usize::from).sum()
    }

    /// The share of wall in each of the area's four outermost lines.
    fn border_shares(self, area: &Area) -> impl Iterator<Item = f64> {
        let [ys, xs] = &area.0;
        let ends = [
            (0, ys.start),
            (0, ys.end - 1),
            (1, xs.start),
            (1, xs.end - 1),
        ];
        let lines = ends
            .map(|(axis, end)| area.over(axis, end..end + 1))
            .into_iter();
        lines.map(move |line| self.walls_in(&line) as f64 / line.pixels() as f64)
    }

    /// The share of wall in each row or column.
    fn wall_shares(self, area: &Area, axis: usize) -> Vec<f64> {
        let mut counts = vec![0_u16; area.0[axis].len()];
        for (index, row) in self.rows_of(area).enumerate() {
            if axis == 0 {
                counts[index] = row.map(u16::from).sum();
                continue;
            }
            for (count, is_wall) in counts.iter_mut().zip(row) {
                *count += u16::from(is_wall);
            }
        }
        let length = area.0[1 - axis].len() as f64;
        Vec::from_iter(counts.iter().map(|&count| f64::from(count) / length))
    }
}

fn with_spots(area: Area, spots: &[Spot]) -> Area {
    spots.iter().fold(area, |area, spot| spot.area.with(&area))
}

/// The band of lines with the most wall, among those that blank lines separate.
fn heaviest_band(shares: &[f64]) -> Option<Range<usize>> {
    let mut runs = Vec::new();
    let mut start = 0;
    for run in shares.chunk_by(|&one, &next| (one == 0.0) == (next == 0.0)) {
        runs.extend((run[0] > 0.0).then_some(start..start + run.len()));
        start += run.len();
    }
    // Among several runs, a gap that is much narrower than both its neighbours is a light line between tiles.
    let bands = runs.chunk_by(|one, next| {
        runs.len() > 2 && (next.start - one.end) * 3 <= one.len().min(next.len())
    });
    // A solid band is the title bar of a window, or the like.
    let weight = |band: &Range<usize>| {
        let walls: f64 = shares[band.clone()].iter().sum();
        if walls > 0.9 * band.len() as f64 {
            0.0
        } else {
            walls
        }
    };
    let bands = bands.map(|runs| runs[0].start..runs[runs.len() - 1].end);
    bands.max_by(|one, other| weight(one).total_cmp(&weight(other)))
}
