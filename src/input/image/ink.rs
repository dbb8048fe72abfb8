//! An image as one number per pixel, its *ink*: how much the pixel looks like a wall, from 0 to 255.

use std::ops::Range;

use super::colours::{Colour, Colours};

/// Which of an image's colours are its walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walls {
    Dark,
    Light,
}

/// A rectangle of pixels, counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub y: Range<usize>,
    pub x: Range<usize>,
}

impl Area {
    pub fn pixels(&self) -> usize {
        self.y.len() * self.x.len()
    }

    /// The bounding box of both areas.
    pub fn with(&self, other: &Area) -> Area {
        let both = |one: &Range<usize>, other: &Range<usize>| {
            one.start.min(other.start)..one.end.max(other.end)
        };
        Area {
            y: both(&self.y, &other.y),
            x: both(&self.x, &other.x),
        }
    }
}

pub struct Ink {
    pub width: usize,
    pub height: usize,
    pub values: Vec<u8>,
}

impl Ink {
    /// The ink of each pixel of `colours`. Transparent pixels are floor.
    pub fn of(colours: &Colours, walls: Walls) -> Self {
        let values = match walls {
            Walls::Dark => colours.map(u8::MAX, |colour| u8::MAX - brightness(colour)),
            Walls::Light => colours.map(0, brightness),
        };
        Self {
            width: colours.width,
            height: colours.height,
            values,
        }
    }

    pub fn whole(&self) -> Area {
        Area {
            y: 0..self.height,
            x: 0..self.width,
        }
    }

    #[inline]
    pub fn at(&self, y: usize, x: usize) -> u8 {
        self.values[y * self.width + x]
    }

    pub fn row(&self, y: usize, x: &Range<usize>) -> &[u8] {
        &self.values[y * self.width..][x.clone()]
    }

    /// Evenly spaced rows of the image, which have about `pixels` pixels in all.
    pub fn sample_rows(&self, pixels: usize) -> impl Iterator<Item = usize> + use<> {
        // An odd step meets both the walls and the corridors of a lattice.
        (0..self.height).step_by((self.values.len() / pixels) | 1)
    }
}

/// A colour's luma, with the weights of sRGB in 256ths.
#[inline]
fn brightness([red, green, blue]: Colour) -> u8 {
    ((54 * u16::from(red) + 183 * u16::from(green) + 19 * u16::from(blue)) >> 8) as u8
}
