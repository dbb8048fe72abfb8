//! Where a drawing's cells lie along each axis, and samples of each cell as a whole.

use std::ops::Range;

use gridsweep_solve::grid::{Grid, Size};

use super::{frame::Drawing, lattice::Lattice, walls::MAX_DOORS};
use crate::placement::Spacing;

/// Samples keep this share of a cell away from its soft edges.
const INSET: f64 = 0.2;
const MAX_SAMPLES: usize = 6;

#[derive(Clone, Copy)]
pub struct Bands {
    /// Where the cells lie. A cell reaches from the middle of one line to the middle of the next.
    pub spacing: Spacing,
    pub count: u32,
    /// The width of a line between two cells: a thin wall, a line between tiles, or nothing.
    pub line: f64,
    pub is_line_dark: bool,
    /// The image's pixels on this axis.
    extent: usize,
}

impl Bands {
    /// The cells that lie mostly within `span`. Of tiles, a period is one, two, or one and a lighter or darker line.
    pub fn new(lattice: &Lattice, are_tiles: bool, span: &Range<usize>, extent: usize) -> Self {
        let Lattice { period, rise, .. } = *lattice;
        let dark = lattice.dark_width.unwrap_or(0.0);
        let (middle, pitch, line) = if !are_tiles || dark == 0.0 || lattice.has_narrow_walls() {
            (rise + dark / 2.0, period, dark)
        } else if lattice.is_two_blocks() {
            (rise + dark / 2.0 - period / 4.0, period / 2.0, 0.0)
        } else {
            (rise - (period - dark) / 2.0, period, period - dark)
        };
        let first = ((span.start as f64 + line / 4.0 - middle) / pitch).round();
        let last = ((span.end as f64 - line / 4.0 - middle) / pitch).round();
        let origin = middle + first * pitch;
        Self {
            spacing: Spacing { origin, pitch },
            count: (last - first) as u32,
            line,
            is_line_dark: line == dark,
            extent,
        }
    }

    /// The bands of `cells` alone, which are counted from 0.
    pub fn cut_to(mut self, cells: &Range<usize>) -> Self {
        self.spacing.origin = self.line_middle(cells.start as u32);
        self.count = cells.len() as u32;
        self
    }

    /// The bands with up to `cells` more at each end, as far as the image reaches.
    pub fn widened(self, cells: u32) -> Self {
        self.widened_within(&(0..self.extent), cells)
    }

    pub fn widened_within(mut self, span: &Range<usize>, cells: u32) -> Self {
        let Spacing { origin, pitch } = self.spacing;
        let fitting = |pixels: f64| ((pixels / pitch).round() as u32).min(cells);
        let before = fitting(origin - span.start as f64);
        self.count += before + fitting(span.end as f64 - self.line_middle(self.count));
        self.spacing.origin -= f64::from(before) * pitch;
        self
    }

    /// The middle of the line after so many cells.
    pub fn line_middle(&self, cells: u32) -> f64 {
        self.spacing.origin + f64::from(cells) * self.spacing.pitch
    }

    /// For each cell, some of the pixels well inside it.
    pub fn insides(&self) -> Vec<Vec<usize>> {
        let spread = |pixels: Range<usize>| {
            pixels
                .clone()
                .step_by(pixels.len().div_ceil(MAX_SAMPLES))
                .collect()
        };
        (1..=self.count)
            .map(|cell| spread(self.inside(cell, INSET)))
            .collect()
    }

    /// The pixels of a cell between its lines, less a share `inset` at each end.
    pub fn inside(&self, cell: u32, inset: f64) -> Range<usize> {
        let reach = (self.spacing.pitch - self.line) * (0.5 - inset);
        self.pixels_around(self.spacing.middle_of(cell), reach)
    }

    /// The pixels in which the line after so many cells may lie.
    pub fn line_pixels(&self, cells: u32) -> Range<usize> {
        let slack = (self.spacing.pitch - self.line) * INSET;
        self.pixels_around(
            self.line_middle(cells),
            self.line / 2.0 + slack.min(slack.sqrt()),
        )
    }

    /// The pixels whose centres are within `reach` of `position`. The nearest pixel is always included.
    fn pixels_around(&self, position: f64, reach: f64) -> Range<usize> {
        let nearest = (position as usize).min(self.extent - 1);
        let first = (position - reach - 0.5).ceil() as usize;
        first.min(nearest)..((position + reach + 0.5) as usize).clamp(nearest + 1, self.extent)
    }
}

pub struct Tiles {
    pub bands: [Bands; 2],
    /// How much of each tile is wall, in percent, row by row.
    percents: Vec<Vec<u8>>,
}

impl Tiles {
    /// `None` if there are no cells.
    pub fn sample(drawing: Drawing, bands: [Bands; 2]) -> Option<Self> {
        Size::new(bands[0].count as usize, bands[1].count as usize).ok()?;
        let shares = drawing.contrast.shares();
        let percent = |ys: &[usize], xs: &[usize]| {
            let inks = ys
                .iter()
                .flat_map(|&y| xs.iter().map(move |&x| drawing.ink.at(y, x)));
            let sum: f64 = inks.map(|ink| shares[usize::from(ink)]).sum();
            (100.0 * sum / (ys.len() * xs.len()) as f64) as u8
        };
        let [rows, cols] = bands.each_ref().map(Bands::insides);
        let row = |ys: &Vec<usize>| cols.iter().map(|xs| percent(ys, xs)).collect();
        Some(Self {
            bands,
            percents: rows.iter().map(row).collect(),
        })
    }

    pub fn grid(&self) -> Grid {
        let [rows, cols] = self.bands.map(|bands| bands.count);
        Grid::from_rows(Size { rows, cols }, |row| {
            self.percents[row as usize - 1]
                .iter()
                .map(|&percent| percent < 50)
        })
    }

    /// How many tiles have a percentage of wall in this range.
    pub fn count(&self, percents: Range<u8>) -> usize {
        self.percents
            .iter()
            .flatten()
            .filter(|percent| percents.contains(percent))
            .count()
    }

    /// The rows and columns from the first with an open tile to the last. `None` if all are walls.
    ///
    /// A margin in the walls' own shade would block the openings. So `with_outer_wall`, one solid line stays at each
    /// end, unless the line inside it is the outer wall.
    pub fn open_part(&self, with_outer_wall: bool) -> Option<Self> {
        let mut open = self.bands.map(|bands| vec![0; bands.count as usize]);
        for square in self.grid().open_squares() {
            open[0][square.row as usize - 1] += 1;
            open[1][square.col as usize - 1] += 1;
        }
        let doors: usize = open.iter().map(|open| open[0] + open[open.len() - 1]).sum();
        let kept = |axis: usize| {
            let (length, open) = (open[1 - axis].len(), &open[axis]);
            let first = open.iter().position(|&count| count > 0)?;
            let last = open.iter().rposition(|&count| count > 0)?;
            let is_outer_wall = |line: usize| {
                doors < MAX_DOORS && open[line] <= MAX_DOORS && length > 3 * MAX_DOORS
            };
            let beyond = |line| usize::from(with_outer_wall && !is_outer_wall(line));
            Some(first.saturating_sub(beyond(first))..(last + 1 + beyond(last)).min(open.len()))
        };
        let (rows, cols) = (kept(0)?, kept(1)?);
        let bands = [self.bands[0].cut_to(&rows), self.bands[1].cut_to(&cols)];
        let percents = self.percents[rows]
            .iter()
            .map(|row| row[cols.clone()].to_vec());
        Some(Self {
            bands,
            percents: percents.collect(),
        })
    }
}
