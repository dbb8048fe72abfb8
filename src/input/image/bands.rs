//! A drawing's cells along one axis, and where to take samples of them.

use std::ops::Range;

use super::period::Period;
use crate::input::placement::Spacing;

/// How far a wall's share of the period can be from a half, if walls and corridors are to count as equal blocks.
const UNEVENNESS: f64 = 0.07;
/// Samples keep this share of a cell away from its soft edges.
const INSET: f64 = 0.2;
const MAX_SAMPLES: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Bands {
    /// Where the cells lie. A cell reaches from the middle of one line to the middle of the next.
    pub spacing: Spacing,
    pub count: u32,
    /// The width of a line between two cells: a thin wall, a light line between tiles, or nothing.
    pub line: f64,
}

impl Period {
    /// Whether the period is two blocks, a wall and a corridor.
    pub fn is_two_blocks(&self) -> bool {
        (self.wall / self.period - 0.5).abs() <= UNEVENNESS
    }
}

impl Bands {
    /// The bands of a drawing of tiles. A period is two tiles, or one tile and a lighter or darker line.
    pub fn of_tiles(period: Period, span: &Range<usize>) -> Self {
        if period.is_two_blocks() {
            let pitch = period.period / 2.0;
            return Self::over(span, period.rise + (period.wall - pitch) / 2.0, pitch, 0.0);
        }
        let light = period.period - period.wall;
        if light < period.wall {
            return Self::over(span, period.rise - light / 2.0, period.period, light);
        }
        Self::of_thin_walls(period, span)
    }

    pub fn of_thin_walls(period: Period, span: &Range<usize>) -> Self {
        let middle = period.rise + period.wall / 2.0;
        Self::over(span, middle, period.period, period.wall)
    }

    /// Tiles that begin where `span` does.
    pub fn from_edge(span: &Range<usize>, pitch: f64) -> Self {
        Self::over(span, span.start as f64, pitch, 0.0)
    }

    /// The cells that lie mostly within `span`, given the middle of any one line.
    fn over(span: &Range<usize>, middle: f64, pitch: f64, line: f64) -> Self {
        let first = ((span.start as f64 + line / 4.0 - middle) / pitch).round();
        let last = ((span.end as f64 - line / 4.0 - middle) / pitch).round();
        let origin = middle + first * pitch;
        Self {
            spacing: Spacing { origin, pitch },
            count: (last - first) as u32,
            line,
        }
    }

    /// The bands of `cells` alone, which are counted from 1.
    pub fn cut_to(self, cells: &Range<u32>) -> Self {
        let mut cut = self;
        cut.spacing.origin += f64::from(cells.start - 1) * self.spacing.pitch;
        cut.count = cells.len() as u32;
        cut
    }

    /// For each cell, some of the pixels well inside it. The image has `extent` pixels on this axis.
    pub fn insides(&self, extent: usize) -> Vec<Vec<usize>> {
        let reach = (self.spacing.pitch - self.line) * (0.5 - INSET);
        let mut insides = Vec::new();
        for cell in 1..=self.count {
            let pixels = pixels_around(self.spacing.middle_of(cell), reach, extent);
            let step = pixels.len().div_ceil(MAX_SAMPLES);
            insides.push(pixels.step_by(step).collect());
        }
        insides
    }

    /// For the line before each cell and that after the last, the pixels in which it may lie.
    pub fn lines(&self, extent: usize) -> Vec<Range<usize>> {
        let reach = self.line / 2.0 + (self.spacing.pitch - self.line) * INSET;
        let middle = |line: u32| self.spacing.origin + f64::from(line) * self.spacing.pitch;
        let lines = 0..=self.count;
        lines
            .map(|line| pixels_around(middle(line), reach, extent))
            .collect()
    }
}

/// The pixels whose centres are within `reach` of `position`. The nearest pixel is always included.
fn pixels_around(position: f64, reach: f64, extent: usize) -> Range<usize> {
    let nearest = (position as usize).min(extent - 1);
    let first = (position - reach - 0.5).ceil() as usize;
    let end = (position + reach + 0.5) as usize;
    first.min(nearest)..end.clamp(nearest + 1, extent)
}
