//! Dots and lines on an image of a grid.

use gridsweep_solve::grid::Square;
use image::{Rgb, RgbImage};

use super::charts::canvas::Colour;

#[derive(Clone, Copy)]
pub struct Pixel {
    pub x: u32,
    pub y: u32,
}

impl Pixel {
    /// The upper left one of a square that is `scale` pixels wide.
    pub fn corner_of(square: Square, scale: u32) -> Self {
        Self {
            x: (square.col - 1) * scale,
            y: (square.row - 1) * scale,
        }
    }

    pub fn centre_of(square: Square, scale: u32) -> Self {
        let corner = Self::corner_of(square, scale);
        Self {
            x: corner.x + scale / 2,
            y: corner.y + scale / 2,
        }
    }
}

/// A straight line, as a stamp at every pixel along it.
pub fn stroke(image: &mut RgbImage, from: Pixel, to: Pixel, width: u32, colour: Colour) {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)).max(1);
    for step in 0..=steps {
        let between = |from: u32, to: u32| {
            let distance = f64::from(to) - f64::from(from);
            (f64::from(from) + distance * f64::from(step) / f64::from(steps)).round() as u32
        };
        let centre = Pixel {
            x: between(from.x, to.x),
            y: between(from.y, to.y),
        };
        stamp(image, centre, width, colour);
    }
}

/// A filled square, less what falls off the image.
pub fn stamp(image: &mut RgbImage, centre: Pixel, width: u32, colour: Colour) {
    for down in 0..width {
        for across in 0..width {
            // What is above or left of the image wraps round to far beyond it.
            let x = (centre.x + across).wrapping_sub(width / 2);
            let y = (centre.y + down).wrapping_sub(width / 2);
            if let Some(pixel) = image.get_pixel_mut_checked(x, y) {
                *pixel = Rgb(colour);
            }
        }
    }
}
