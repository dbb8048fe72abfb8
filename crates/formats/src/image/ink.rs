//! An image as one number per pixel, its *ink*: how much the pixel looks like a wall, from 0 to 255.

use std::{array, ops::Range};

use super::{
    decode::{Colour, Colours},
    walls::Walls,
};

/// Two shades, or two channels of a colour, that differ by less than this look alike.
pub const MIN_CONTRAST: u8 = 32;
/// Statistics of the whole image are taken from about this many rows or columns.
const SAMPLED_LINES: usize = 512;

/// A rectangle of pixels: its rows, then its columns. An *axis* is an index into these.
#[derive(Clone, PartialEq)]
pub struct Area(pub [Range<usize>; 2]);

impl Area {
    pub fn pixels(&self) -> usize {
        self.0[0].len() * self.0[1].len()
    }

    pub fn middle(&self) -> [f64; 2] {
        array::from_fn(|axis| (self.0[axis].start + self.0[axis].end) as f64 / 2.0)
    }

    /// The bounding box of both areas.
    pub fn with(&self, other: &Area) -> Area {
        Area(array::from_fn(|axis| {
            let (one, other) = (&self.0[axis], &other.0[axis]);
            one.start.min(other.start)..one.end.max(other.end)
        }))
    }

    /// The area with another span on one axis.
    pub fn over(&self, axis: usize, span: Range<usize>) -> Area {
        let mut area = self.clone();
        area.0[axis] = span;
        area
    }
}

#[derive(Clone)]
pub struct Ink {
    pub width: usize,
    pub height: usize,
    pub values: Vec<u8>,
}

impl Ink {
    /// The ink of each pixel of `colours`. Transparent pixels are floor.
    pub fn of(colours: &Colours, walls: Walls) -> Self {
        let paper = walls.paper();
        let mut values = colours.on_paper(paper, |colour| paper.abs_diff(brightness(colour)));
        // An image of labels, such as 0 for wall and 1 for floor, looks blank until its values are spread out.
        let least = values.iter().copied().min().unwrap_or(0);
        if let range @ 1..MIN_CONTRAST = values.iter().copied().max().unwrap_or(0) - least {
            for value in &mut values {
                *value = (*value - least) * (u8::MAX / range);
            }
        }
        let Colours { width, height, .. } = *colours;
        Self {
            width,
            height,
            values,
        }
    }

    /// The ink of the red, green or blue `channel` alone.
    pub fn of_channel(colours: &Colours, walls: Walls, channel: usize) -> Self {
        let paper = walls.paper();
        Self {
            width: colours.width,
            height: colours.height,
            values: colours.on_paper(paper, |colour| paper.abs_diff(colour[channel])),
        }
    }

    pub fn whole(&self) -> Area {
        Area([0..self.height, 0..self.width])
    }

    #[inline]
    pub fn at(&self, y: usize, x: usize) -> u8 {
        self.values[y * self.width + x]
    }

    /// The most ink in the pixels `across` on `axis`, at `place` on the other axis.
    #[inline]
    pub fn darkest_across(&self, axis: usize, across: Range<usize>, place: usize) -> u8 {
        let ink_at = |offset| match axis {
            0 => self.at(offset, place),
            _ => self.at(place, offset),
        };
        across.map(ink_at).max().unwrap_or(0)
    }

    pub fn row(&self, y: usize, x: &Range<usize>) -> &[u8] {
        &self.values[y * self.width..][x.clone()]
    }
}

/// About [`SAMPLED_LINES`] lines, one from each equal stretch. Even steps could miss every wall of a lattice.
pub fn sampled(lines: &Range<usize>) -> impl Iterator<Item = usize> + use<> {
    let step = lines.len().div_ceil(SAMPLED_LINES).max(1);
    let mut random = fastrand::Rng::with_seed(0);
    let starts = (lines.start..lines.end + 1 - step).step_by(step);
    starts.map(move |start| start + random.u32(..step as u32) as usize)
}

/// A colour's luma, with the weights of sRGB in 256ths.
#[inline]
fn brightness([red, green, blue]: Colour) -> u8 {
    ((54 * u16::from(red) + 183 * u16::from(green) + 19 * u16::from(blue)) >> 8) as u8
}
