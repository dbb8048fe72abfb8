//! One walk on a chequered board, as SVG or PNG. Its squares are numbered while there is room for that.

use std::fmt::Write;

use gridsweep_base::Result;
use gridsweep_solve::grid::{Grid, Side, Square, SquareExt, WrapExt};
use image::{Rgb, RgbImage};
use svg::{
    Document, Node,
    node::element::{Circle, Path, Rectangle},
};

use super::{
    charts::{
        canvas::{Anchor, Colour, canvas, hex, label},
        raster::png,
    },
    pixels::{Pixel, stamp, stroke},
};

const LIGHT: Colour = [0xf6, 0xf1, 0xe7];
const DARK: Colour = [0xdd, 0xd3, 0xc0];
const WALL: Colour = [0x2b, 0x2f, 0x36];
const LINE: Colour = [0x00, 0x72, 0xb2];
const START: Colour = [0x7f, 0xdc, 0xb4];
const END: Colour = [0xf0, 0xc4, 0x19];
const DISC: Colour = [0xff, 0xff, 0xff];

/// The pixels along a square that has a number.
const NUMBERED_SQUARE: u32 = 48;
/// A board with a longer side has no numbers, and smaller squares.
const LONGEST_NUMBERED_SIDE: u32 = 40;
const MIN_SQUARE: u32 = 3;

/// Each digit as five rows of three bits, the top row highest.
const DIGITS: [u16; 10] = [
    0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717,
];

pub struct WalkPicture<'p> {
    pub grid: &'p Grid,
    pub walk: &'p [Square],
}

/// In squares from the top left corner: across, and down.
type Point = (f64, f64);

/// What stands on a square of the walk.
struct Disc {
    square: Square,
    colour: Colour,
    number: Option<usize>,
}

impl WalkPicture<'_> {
    /// The pixels along a square.
    fn scale(&self) -> u32 {
        let longer_side = self.grid.rows().max(self.grid.cols());
        (NUMBERED_SQUARE * LONGEST_NUMBERED_SIDE / longer_side).clamp(MIN_SQUARE, NUMBERED_SQUARE)
    }

    fn colour_of(&self, square: Square) -> Colour {
        if !self.grid.is_open(square) {
            WALL
        } else if (square.row + square.col).is_multiple_of(2) {
            LIGHT
        } else {
            DARK
        }
    }

    /// A move across a seam leaves by one side and comes in by the other, so it is two.
    fn lines(&self) -> Vec<[Point; 2]> {
        let mut lines = Vec::new();
        for &[from, to] in self.walk.array_windows() {
            let shift = self.grid.wrap().shift_between(from, to, self.grid.size());
            let (down, right) = (f64::from(shift.0), f64::from(shift.1));
            let (x, y) = centre(from);
            lines.push([(x, y), (x + right, y + down)]);
            if from.shifted(shift) != to {
                let (x, y) = centre(to);
                lines.push([(x - right, y - down), (x, y)]);
            }
        }
        lines
    }

    fn thin_walls(&self) -> Vec<[Point; 2]> {
        let mut walls = Vec::new();
        for square in self.grid.size().squares() {
            let (x, y) = (f64::from(square.col - 1), f64::from(square.row - 1));
            for (side, end) in [(Side::Up, (x + 1.0, y)), (Side::Left, (x, y + 1.0))] {
                if self.grid.has_thin_wall(square, side) {
                    walls.push([(x, y), end]);
                }
            }
        }
        walls
    }

    fn discs(&self) -> Vec<Disc> {
        let squares = match self.walk {
            [first, .., last] if first == last => &self.walk[..self.walk.len() - 1],
            open => open,
        };
        let has_numbers = self.scale() == NUMBERED_SQUARE;
        let mut discs = Vec::new();
        for (index, &square) in squares.iter().enumerate() {
            let colour = match index {
                0 => START,
                _ if index + 1 == self.walk.len() => END,
                _ if has_numbers => DISC,
                _ => continue,
            };
            let number = has_numbers.then_some(index + 1);
            discs.push(Disc {
                square,
                colour,
                number,
            });
        }
        discs
    }

    pub fn svg(&self) -> Document {
        let scale = self.scale();
        let unit = f64::from(scale);
        let (width, height) = (self.grid.cols() * scale, self.grid.rows() * scale);
        let mut svg = canvas(width.into(), height.into()).set("fill", hex(WALL));
        svg.append(
            Rectangle::new()
                .set("width", width)
                .set("height", height)
                .set("fill", hex(LIGHT)),
        );
        for colour in [DARK, WALL] {
            let mut path = String::new();
            for square in self
                .grid
                .size()
                .squares()
                .filter(|&index| self.colour_of(index) == colour)
            {
                let Pixel { x, y } = Pixel::corner_of(square, scale);
                _ = write!(path, "M{x} {y}h{scale}v{scale}h-{scale}z");
            }
            svg.append(Path::new().set("d", path).set("fill", hex(colour)));
        }
        for (lines, colour) in [(self.thin_walls(), WALL), (self.lines(), LINE)] {
            let mut path = String::new();
            for line in lines {
                let [(x1, y1), (x2, y2)] = line.map(|(x, y)| (x * unit, y * unit));
                _ = write!(path, "M{x1} {y1}L{x2} {y2}");
            }
            let path = Path::new().set("d", path).set("stroke", hex(colour));
            svg.append(
                path.set("stroke-width", line_width(scale))
                    .set("stroke-linecap", "round"),
            );
        }
        for disc in self.discs() {
            let (x, y) = centre(disc.square);
            let circle = Circle::new()
                .set("cx", x * unit)
                .set("cy", y * unit)
                .set("r", disc_width(scale, &disc) / 2);
            svg.append(
                circle
                    .set("fill", hex(disc.colour))
                    .set("stroke", hex(LINE)),
            );
            if let Some(number) = disc.number {
                svg.append(label(
                    &number.to_string(),
                    x * unit,
                    y * unit,
                    Anchor::Middle,
                ));
            }
        }
        svg
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let scale = self.scale();
        let mut image = RgbImage::from_fn(
            self.grid.cols() * scale,
            self.grid.rows() * scale,
            |x, y| Rgb(self.colour_of(Square::new(y / scale + 1, x / scale + 1))),
        );
        let size = (f64::from(self.grid.cols()), f64::from(self.grid.rows()));
        let pixel = |(x, y): Point| Pixel {
            x: (x * f64::from(scale)) as u32,
            y: (y * f64::from(scale)) as u32,
        };
        for (lines, colour) in [(self.thin_walls(), WALL), (self.lines(), LINE)] {
            for [from, to] in lines {
                let [from, to] = [within(size, to, from), within(size, from, to)].map(pixel);
                stroke(&mut image, from, to, line_width(scale), colour);
            }
        }
        for disc in self.discs() {
            let middle = Pixel::centre_of(disc.square, scale);
            let width = disc_width(scale, &disc);
            stamp(&mut image, middle, width + 2, LINE);
            stamp(&mut image, middle, width, disc.colour);
            if let Some(number) = disc.number {
                print_number(&mut image, middle, number);
            }
        }
        png(&image)
    }
}

fn centre(square: Square) -> Point {
    (f64::from(square.col) - 0.5, f64::from(square.row) - 0.5)
}

fn line_width(scale: u32) -> u32 {
    (scale / 20).max(1)
}

/// In pixels. It holds its number, and shows on the largest board.
fn disc_width(scale: u32, disc: &Disc) -> u32 {
    match disc.number {
        Some(100..) => scale * 3 / 4,
        _ => (scale / 2).max(12),
    }
}

/// `end`, or where the line to it from `inside` leaves a board of that `size`.
fn within(size: Point, inside: Point, end: Point) -> Point {
    let share = |inside: f64, end: f64, most: f64| {
        let kept = end.clamp(0.0, most);
        if kept == end {
            1.0
        } else {
            (kept - inside) / (end - inside)
        }
    };
    let share = share(inside.0, end.0, size.0).min(share(inside.1, end.1, size.1));
    (
        inside.0 + share * (end.0 - inside.0),
        inside.1 + share * (end.1 - inside.1),
    )
}

fn print_number(image: &mut RgbImage, middle: Pixel, number: usize) {
    /// The pixels along a bit of a digit.
    const DOT: u32 = 2;
    let digits = number.to_string();
    let left = middle.x + 2 - 2 * DOT * digits.len() as u32;
    for (place, digit) in (0..).zip(digits.bytes()) {
        let bits = DIGITS[usize::from(digit - b'0')];
        for index in (0..15).filter(|index| bits >> (14 - index) & 1 != 0) {
            let dot = Pixel {
                x: left + DOT * (4 * place + index % 3),
                y: middle.y - 2 * DOT + DOT * (index / 3),
            };
            stamp(image, dot, DOT, WALL);
        }
    }
}
