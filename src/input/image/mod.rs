//! Images, with a pixel a cell and dark for wall.
//!
//! `decode` gives grey pixels, they are split at half brightness, and `margin` crops a light
//! margin.

mod decode;
mod margin;

use std::ops::Range;

use image::{GrayAlphaImage, ImageFormat, LumaA};

use self::{
    decode::{decode, format_of},
    margin::crop_margin,
};
use super::{
    maze::{Maze, MazeFormat},
    reader::{Hints, Reading},
    refusal::Refusal,
};
use crate::grid::{Grid, Size};

const HALF_BRIGHTNESS: u32 = 128;
/// Brightnesses that are neither clearly wall nor clearly floor.
const GREYS: Range<u32> = 64..192;

pub fn is_image(bytes: &[u8]) -> bool {
    format_of(bytes).is_some()
}

pub fn read(bytes: &[u8], hints: &Hints) -> Reading {
    let format = format_of(bytes)?;
    Some(read_image(bytes, format, hints))
}

fn read_image(bytes: &[u8], format: ImageFormat, hints: &Hints) -> Result<Maze, Refusal> {
    let pixels = decode(bytes, format, &hints.limits)?;
    let mut notes = vec!["a pixel is a cell, and dark is wall".to_string()];
    let grid = split_by_brightness(&pixels, &mut notes);
    let grid = crop_margin(grid, hints, &mut notes)?;
    Ok(Maze::unmarked(grid, MazeFormat::Image, notes))
}

fn split_by_brightness(pixels: &GrayAlphaImage, notes: &mut Vec<String>) -> Grid {
    let size = Size {
        rows: pixels.height(),
        cols: pixels.width(),
    };
    let mut greys = 0;
    let grid = Grid::from_fn(size, |square| {
        let brightness = brightness_on_white(*pixels.get_pixel(square.col - 1, square.row - 1));
        greys += usize::from(GREYS.contains(&brightness));
        brightness >= HALF_BRIGHTNESS
    });
    if greys > 0 {
        notes.push(format!(
            "{greys} grey or coloured pixels are split at half brightness"
        ));
    }
    grid
}

/// From 0 to 255, as the pixel looks on a white page, so that transparent is open.
fn brightness_on_white(LumaA([luma, alpha]): LumaA<u8>) -> u32 {
    let darkness = 255 - u32::from(luma);
    255 - darkness * u32::from(alpha) / 255
}
