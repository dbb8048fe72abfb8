//! Finds the maze in an image, and leaves out margins and captions. Otherwise a route could run round the maze.
//!
//! The search uses the number of wall pixels in each row and column. Blank rows and columns separate the maze from its
//! caption, and the outer wall is the first that is at least half wall.

use std::ops::Range;

use super::{
    ink::{Area, Ink},
    spots::Spot,
};

/// The most lines that may stick out of an outer wall, such as the ticks of axes, or arrows.
const MAX_CROSSINGS: usize = 3;

/// The pixels by which the corners of a drawing can stand out from its outer wall.
const SOFT_EDGE: usize = 2;

#[derive(Clone, Copy)]
enum ImageAxis {
    Rows,
    Cols,
}

pub struct FrameFinder<'i> {
    pub ink: &'i Ink,
    /// The least ink of a wall.
    pub threshold: u8,
}

impl FrameFinder<'_> {
    /// The maze's area at one pixel per cell. A blank row can be a corridor there, so the area must hold most walls.
    pub fn of_pixels(&self) -> Area {
        let whole = self.ink.whole();
        if self.is_walled(&whole) {
            return whole;
        }
        match self.walled_area(&whole, 0) {
            Some(area) if self.holds_most_walls(&area) => area,
            _ => self.within_margin(),
        }
    }

    /// The areas of a drawing to look for a lattice in, the likeliest first. With no outer wall, the `spots` that mark
    /// its ends are part of it.
    pub fn of_drawing(&self, spots: &[Spot]) -> Vec<Area> {
        let mut areas = Vec::new();
        if let Some(outer) = self.walled_area(&self.ink.whole(), SOFT_EDGE)
            && !self.is_one_obstacle(&outer)
        {
            areas.extend(self.inside_mount(&outer));
            areas.push(outer);
        }
        let mut plain = self.within_margin();
        if plain != self.ink.whole()
            && let Some(figure) = self.largest_figure(&plain)
            && self.holds_most_walls(&figure)
        {
            plain = figure;
        }
        if !areas.iter().any(|area| self.holds_most_walls(area)) {
            for spot in spots {
                plain = plain.with(&spot.area);
            }
        }
        if !areas.contains(&plain) {
            areas.push(plain);
        }
        areas
    }

    /// Whether another walled figure, at least half as large, lies beside the largest.
    pub fn has_second_maze(&self) -> bool {
        let whole = self.ink.whole();
        let Some(first) = self.walled_area(&whole, SOFT_EDGE) else {
            return false;
        };
        let sides = [
            Area {
                y: 0..first.y.start,
                ..whole.clone()
            },
            Area {
                y: first.y.end..whole.y.end,
                ..whole.clone()
            },
            Area {
                x: 0..first.x.start,
                ..whole.clone()
            },
            Area {
                x: first.x.end..whole.x.end,
                ..whole
            },
        ];
        let is_large = |area: &Area| area.pixels() * 2 >= first.pixels();
        let mut seconds = sides
            .iter()
            .filter(|side| is_large(side))
            .filter_map(|side| self.walled_area(side, SOFT_EDGE));
        seconds.any(|second| is_large(&second) && !self.is_solid(&second))
    }

    /// The bounding box of the walls if a margin goes right round them, or else the whole image.
    pub fn within_margin(&self) -> Area {
        let whole = self.ink.whole();
        let inner = |counts: Vec<usize>| {
            let first = counts.iter().position(|&count| count > 0)?;
            let last = counts.iter().rposition(|&count| count > 0)?;
            (first > 0 && last + 1 < counts.len()).then_some(first..last + 1)
        };
        if self
            .edges(&whole)
            .iter()
            .all(|edge| self.walls_on(edge) == 0)
            && let Some(y) = inner(self.counts(&whole, ImageAxis::Rows))
            && let Some(x) = inner(self.counts(&whole, ImageAxis::Cols))
        {
            return Area { y, x };
        }
        whole
    }

    /// The part of `within` that has the most wall, when it is split at blank rows and columns.
    fn largest_figure(&self, within: &Area) -> Option<Area> {
        let mut figure = within.clone();
        for _ in 0..2 {
            figure.y = heaviest_band(&self.counts(&figure, ImageAxis::Rows), figure.y.start)?;
            figure.x = heaviest_band(&self.counts(&figure, ImageAxis::Cols), figure.x.start)?;
        }
        Some(figure)
    }

    /// The largest figure, if it has a wall within `slack` of each side.
    fn walled_area(&self, within: &Area, slack: usize) -> Option<Area> {
        let figure = self.largest_figure(within)?;
        Some(Area {
            y: self.between_walls(&figure, ImageAxis::Rows, slack)?,
            x: self.between_walls(&figure, ImageAxis::Cols, slack)?,
        })
    }

    /// The span from the outer wall at one end of the axis to the outer wall at the other.
    fn between_walls(&self, figure: &Area, axis: ImageAxis, slack: usize) -> Option<Range<usize>> {
        let (along, across) = match axis {
            ImageAxis::Rows => (&figure.y, &figure.x),
            ImageAxis::Cols => (&figure.x, &figure.y),
        };
        let counts = self.counts(figure, axis);
        let is_wall = |&count: &usize| count * 2 >= across.len();
        let first = counts.iter().position(is_wall)?;
        let last = counts.iter().rposition(is_wall)?;

        // If many lines go on beyond a wall, it is an inner wall, and the outer one is not drawn.
        let reach = 1 + counts.len() / 60;
        let is_clear = |line: usize| {
            counts[line] * 5 <= across.len()
                && self.crossings(&line_of(figure, axis, line)) <= MAX_CROSSINGS
        };
        let beyond = counts.len() - 1 - last;
        let is_outer = (first <= slack || (0..first).rev().take(reach).any(is_clear))
            && (beyond <= slack || (last + 1..counts.len()).take(reach).any(is_clear));
        (is_outer && last > first + 1).then_some(along.start + first..along.start + last + 1)
    }

    /// The area of a maze within a solid frame that it does not touch, such as a plot's axes or a dark desktop.
    fn inside_mount(&self, mount: &Area) -> Option<Area> {
        let inside = |axis: ImageAxis, span: &Range<usize>, length: usize| {
            let counts = self.counts(mount, axis);
            let is_solid = |&count: &usize| count * 20 >= length * 19;
            let first = counts.iter().position(|count| !is_solid(count))?;
            let last = counts.iter().rposition(|count| !is_solid(count))?;
            // One more pixel is left for the frame's soft edge.
            let is_framed = first > 0 && last + 1 < counts.len() && last > first + 2;
            is_framed.then_some(span.start + first + 1..span.start + last)
        };
        let inner = Area {
            y: inside(ImageAxis::Rows, &mount.y, mount.x.len())?,
            x: inside(ImageAxis::Cols, &mount.x, mount.y.len())?,
        };
        if self
            .edges(&inner)
            .iter()
            .any(|edge| self.walls_on(edge) > 0)
        {
            return None;
        }
        self.walled_area(&inner, SOFT_EDGE)
    }

    pub fn holds_most_walls(&self, area: &Area) -> bool {
        self.walls_in(area) * 10 >= self.walls_in(&self.ink.whole()) * 7
    }

    /// Whether `area` is only a clump of blocks in an open field, which has walls on every side too.
    fn is_one_obstacle(&self, area: &Area) -> bool {
        self.is_solid(area) && !self.holds_most_walls(area)
    }

    fn is_solid(&self, area: &Area) -> bool {
        self.walls_in(area) * 3 >= area.pixels() * 2
    }

    fn walls_in(&self, area: &Area) -> usize {
        self.counts(area, ImageAxis::Rows).iter().sum()
    }

    fn is_walled(&self, area: &Area) -> bool {
        let is_wall = |edge: &Area| self.walls_on(edge) * 2 >= edge.y.len() * edge.x.len();
        self.edges(area).iter().all(is_wall)
    }

    fn edges(&self, area: &Area) -> [Area; 4] {
        [
            line_of(area, ImageAxis::Rows, 0),
            line_of(area, ImageAxis::Rows, area.y.len() - 1),
            line_of(area, ImageAxis::Cols, 0),
            line_of(area, ImageAxis::Cols, area.x.len() - 1),
        ]
    }

    /// The pixels of wall in each row or column.
    fn counts(&self, area: &Area, axis: ImageAxis) -> Vec<usize> {
        let rows = area.y.clone().map(|y| self.ink.row(y, &area.x));
        if let ImageAxis::Rows = axis {
            let walls_in = |row: &[u8]| row.iter().filter(|&&ink| ink >= self.threshold).count();
            return rows.map(walls_in).collect();
        }
        let mut counts = vec![0_u16; area.x.len()];
        for row in rows {
            for (count, &ink) in counts.iter_mut().zip(row) {
                *count += u16::from(ink >= self.threshold);
            }
        }
        counts.into_iter().map(usize::from).collect()
    }

    /// Whether each pixel of a row or a column is wall.
    fn pixels_on(&self, line: &Area) -> impl Iterator<Item = bool> {
        let inks = line.y.clone().flat_map(|y| self.ink.row(y, &line.x));
        inks.map(|&ink| ink >= self.threshold)
    }

    fn walls_on(&self, line: &Area) -> usize {
        self.pixels_on(line).filter(|&is_wall| is_wall).count()
    }

    fn crossings(&self, line: &Area) -> usize {
        let mut crossings = 0;
        let mut was_wall = false;
        for is_wall in self.pixels_on(line) {
            crossings += usize::from(is_wall && !was_wall);
            was_wall = is_wall;
        }
        crossings
    }
}

/// One row or column of an area, counted from 0.
fn line_of(area: &Area, axis: ImageAxis, index: usize) -> Area {
    let mut line = area.clone();
    let span = match axis {
        ImageAxis::Rows => &mut line.y,
        ImageAxis::Cols => &mut line.x,
    };
    *span = span.start + index..span.start + index + 1;
    line
}

/// The band with the most wall, among those that blank lines separate. `counts` begins at the line `first`.
fn heaviest_band(counts: &[usize], first: usize) -> Option<Range<usize>> {
    let mut bands: Vec<Range<usize>> = Vec::new();
    let runs = || counts.chunk_by(|&one, &next| (one == 0) == (next == 0));
    // If there are only two runs of wall, they are two figures and not tiles.
    let may_be_tiles = runs().filter(|run| run[0] > 0).count() > 2;
    let mut last_length = 0;
    let mut start = 0;
    for run in runs() {
        let end = start + run.len();
        if run[0] > 0 {
            match bands.last_mut() {
                // A gap that is much narrower than both its neighbours is a light line between tiles.
                Some(band)
                    if may_be_tiles && (start - band.end) * 3 <= last_length.min(run.len()) =>
                {
                    band.end = end
                }
                _ => bands.push(start..end),
            }
            last_length = run.len();
        }
        start = end;
    }
    let weight = |band: &Range<usize>| counts[band.clone()].iter().sum::<usize>();
    let band = bands.into_iter().max_by_key(weight)?;
    Some(first + band.start..first + band.end)
}
