//! A scene as a PNG image.

use gridsweep_base::{Error, Result};
use gridsweep_formats::{Placement, colours_of};
use image::{Rgb, RgbImage};

use super::scene::{Ground, Point, Scene, Stroke, TRIED, WALL, centre};
use crate::charts::canvas::{Colour, png};

/// The pixels that the longer side of a maze aims for.
const SIDE: u32 = 1200;
const LARGEST_SQUARE: u32 = 32;
/// With fewer pixels, a route could not be told from the thin walls beside it.
const MIN_THIN_WALLED_SQUARE: u32 = 5;
/// Each digit as five rows of three bits, the top row highest.
const DIGITS: [u16; 10] = [
    0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717,
];

impl Scene<'_> {
    pub fn png(&self) -> Result<Vec<u8>> {
        let scale = if self.is_board {
            self.board_scale()
        } else if self.grid.has_thin_walls() {
            (SIDE / self.longer_side()).clamp(MIN_THIN_WALLED_SQUARE, LARGEST_SQUARE)
        } else {
            (SIDE / self.longer_side()).clamp(1, LARGEST_SQUARE)
        };
        let squares = self.squares();
        let (width, height) = (squares.width() * scale, squares.height() * scale);
        let mut sheet = Sheet {
            image: RgbImage::from_fn(width, height, |x, y| squares[(x / scale, y / scale)]),
            origin: (0.0, 0.0),
            pitch: (scale.into(), scale.into()),
        };
        sheet.stroke(&self.thin_walls());
        sheet.draw_routes(self);
        png(&sheet.image)
    }

    /// The routes over the `drawing` that the maze was read from.
    pub fn png_over(&self, drawing: &[u8], placement: &Placement) -> Result<Vec<u8>> {
        let Placement { rows, cols, .. } = placement;
        let mut sheet = Sheet {
            image: decoded(drawing)?,
            // The middle of an even pitch lies between two pixels, and rounding must not choose.
            origin: (cols.origin - 0.25, rows.origin - 0.25),
            pitch: (cols.pitch, rows.pitch),
        };
        for &square in self.tried {
            sheet.stamp(sheet.pixel(centre(square)), sheet.pixels(0.33), TRIED);
        }
        sheet.draw_routes(self);
        png(&sheet.image)
    }

    /// A black or white pixel a square.
    pub fn bitmap(&self) -> Result<Vec<u8>> {
        let mut image = RgbImage::new(self.grid.cols(), self.grid.rows());
        for (pixel, ground) in image.pixels_mut().zip(self.ground()) {
            if ground != Ground::Wall {
                *pixel = Rgb([u8::MAX; 3]);
            }
        }
        png(&image)
    }
}

pub fn decoded(drawing: &[u8]) -> Result<RgbImage> {
    colours_of(drawing).ok_or_else(|| Error::input("cannot read the image again"))
}

/// An image, with the pixel at the grid's top left corner and the pixels from one square to the next.
struct Sheet {
    image: RgbImage,
    origin: Point,
    pitch: Point,
}

impl Sheet {
    fn pixel(&self, (x, y): Point) -> (i64, i64) {
        let x = self.origin.0 + x * self.pitch.0;
        let y = self.origin.1 + y * self.pitch.1;
        (x.floor() as i64, y.floor() as i64)
    }

    fn pixels(&self, squares: f64) -> i64 {
        ((squares * self.pitch.0.min(self.pitch.1)) as i64).max(1)
    }

    fn draw_routes(&mut self, scene: &Scene) {
        for stroke in scene.route_strokes() {
            self.stroke(&stroke);
        }
        for dot in scene.dots() {
            let (middle, width) = (self.pixel(dot.centre), self.pixels(dot.width));
            if let Some(number) = dot.number {
                self.stamp(middle, width + 2, WALL);
                self.stamp(middle, width, dot.colour);
                self.print(middle, number);
            } else {
                self.stamp(middle, width, dot.colour);
            }
        }
    }

    /// A stamp at every pixel along each line.
    fn stroke(&mut self, stroke: &Stroke) {
        let width = self.pixels(stroke.width);
        for ends in stroke.lines.iter().flat_map(|line| line.array_windows()) {
            let [(x, y), end] = ends.map(|end| self.pixel(end));
            let (right, down) = (end.0 - x, end.1 - y);
            let steps = right.abs().max(down.abs()).max(1);
            for step in 0..=steps {
                let pixel = (x + right * step / steps, y + down * step / steps);
                self.stamp(pixel, width, stroke.colour);
            }
        }
    }

    /// A filled square, less what falls off the image.
    fn stamp(&mut self, middle: (i64, i64), width: i64, colour: Colour) {
        let (left, top) = (middle.0 - width / 2, middle.1 - width / 2);
        for y in top.max(0)..(top + width).min(self.image.height().into()) {
            for x in left.max(0)..(left + width).min(self.image.width().into()) {
                self.image.put_pixel(x as u32, y as u32, Rgb(colour));
            }
        }
    }

    fn print(&mut self, middle: (i64, i64), number: usize) {
        /// The pixels along a bit of a digit.
        const BIT: i64 = 2;
        let digits = number.to_string();
        let left = middle.0 + 2 - 2 * BIT * digits.len() as i64;
        for (place, digit) in (0..).zip(digits.bytes()) {
            let bits = DIGITS[usize::from(digit - b'0')];
            for index in (0..15).filter(|index| bits >> (14 - index) & 1 != 0) {
                let x = left + BIT * (4 * place + index % 3);
                self.stamp((x, middle.1 + BIT * (index / 3 - 2)), BIT, WALL);
            }
        }
    }
}
