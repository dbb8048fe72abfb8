//! A maze with a route and the squares that were tried, as PNG or SVG.

use std::fmt::Write;

use anyhow::Result;
use image::{Rgb, RgbImage};
use svg::{
    Document,
    node::element::{Circle, Path, Polyline, Rectangle},
};

use super::charts::{
    canvas::hex,
    raster::{png, raster},
};
use crate::grid::{Grid, Side, Square};

const WALL: [u8; 3] = [0x2b, 0x2f, 0x36];
const FLOOR: [u8; 3] = [0xff, 0xff, 0xff];
const TRIED: [u8; 3] = [0xb5, 0xdc, 0xf4];
const ROUTE: [u8; 3] = [0xd5, 0x5e, 0x00];
const START: [u8; 3] = [0x00, 0x9e, 0x73];
const GOAL: [u8; 3] = [0xf0, 0xc4, 0x19];

pub struct Scene<'s> {
    pub grid: &'s Grid,
    pub start: Option<Square>,
    pub goal: &'s [Square],
    /// The route's ends, and the squares where it turns.
    pub corners: &'s [Square],
    pub tried: &'s [Square],
}

impl Scene<'_> {
    /// A pixel a square.
    fn squares(&self) -> RgbImage {
        let is_open = |x, y| self.grid.is_open(Square::new(y + 1, x + 1));
        let mut image = RgbImage::from_fn(self.grid.cols(), self.grid.rows(), |x, y| {
            Rgb(if is_open(x, y) { FLOOR } else { WALL })
        });
        for (squares, colour) in [(self.tried, TRIED), (self.goal, GOAL)] {
            squares
                .iter()
                .filter(|&&at| self.grid.is_open(at))
                .for_each(|at| image.put_pixel(at.col - 1, at.row - 1, Rgb(colour)));
        }
        image
    }

    fn thin_walls(&self) -> impl Iterator<Item = (Square, Side)> {
        let sides = self
            .grid
            .size()
            .squares()
            .flat_map(|at| [(at, Side::Up), (at, Side::Left)]);
        sides.filter(|&(at, side)| self.grid.has_thin_wall(at, side))
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let least = if self.grid.has_thin_walls() { 5 } else { 1 };
        let scale = (1200 / self.grid.rows().max(self.grid.cols())).clamp(least, 32);
        let squares = self.squares();
        let mut image =
            RgbImage::from_fn(squares.width() * scale, squares.height() * scale, |x, y| {
                *squares.get_pixel(x / scale, y / scale)
            });
        let mut stroke = |from: (u32, u32), to: (u32, u32), width: u32, colour| {
            let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).max(1);
            let along = |from: u32, to: u32, step| {
                (f64::from(from)
                    + (f64::from(to) - f64::from(from)) * f64::from(step) / f64::from(steps))
                .round() as u32
            };
            for (step, dot) in
                (0..=steps).flat_map(|step| (0..width * width).map(move |dot| (step, dot)))
            {
                let (x, y) = (
                    along(from.0, to.0, step) + dot % width,
                    along(from.1, to.1, step) + dot / width,
                );
                if let Some(pixel) = image
                    .get_pixel_mut_checked(x.wrapping_sub(width / 2), y.wrapping_sub(width / 2))
                {
                    *pixel = Rgb(colour);
                }
            }
        };
        for (at, side) in self.thin_walls() {
            let (x, y) = ((at.col - 1) * scale, (at.row - 1) * scale);
            stroke(
                (x, y),
                if side == Side::Up {
                    (x + scale, y)
                } else {
                    (x, y + scale)
                },
                (scale / 8).max(1),
                WALL,
            );
        }
        let centre = |at: Square| {
            (
                (at.col - 1) * scale + scale / 2,
                (at.row - 1) * scale + scale / 2,
            )
        };
        self.corners
            .array_windows()
            .for_each(|&[from, to]| stroke(centre(from), centre(to), (scale / 3).max(1), ROUTE));
        self.start
            .into_iter()
            .for_each(|start| stroke(centre(start), centre(start), (scale * 2 / 3).max(1), START));
        png(&image)
    }

    /// Above `most_shapes` squares, the walls are an embedded image.
    pub fn svg(&self, most_shapes: usize) -> Result<Document> {
        let (cols, rows, squares) = (self.grid.cols(), self.grid.rows(), self.squares());
        let scale = (480.0 / f64::from(rows.max(cols))).clamp(0.1, 32.0);
        let frame = || Rectangle::new().set("width", cols).set("height", rows);
        let mut svg = Document::new()
            .set("viewBox", (0, 0, cols, rows))
            .set("width", (f64::from(cols) * scale).ceil())
            .set("height", (f64::from(rows) * scale).ceil());
        if self.grid.size().area() > most_shapes {
            svg = svg.add(raster(&squares)?);
        } else {
            svg = svg.add(frame().set("fill", hex(FLOOR)));
            for colour in [TRIED, GOAL, WALL] {
                svg = svg.add(
                    Path::new()
                        .set("d", runs(&squares, colour))
                        .set("fill", hex(colour))
                        .set("shape-rendering", "crispEdges"),
                );
            }
        }
        let walls: String = self
            .thin_walls()
            .map(|(at, side)| {
                format!(
                    "M{} {}{}1",
                    at.col - 1,
                    at.row - 1,
                    if side == Side::Up { 'h' } else { 'v' }
                )
            })
            .collect();
        svg = svg.add(
            Path::new()
                .set("d", walls)
                .set("stroke", hex(WALL))
                .set("stroke-width", 0.12)
                .set("stroke-linecap", "square"),
        );
        svg = svg.add(
            frame()
                .set("fill", "none")
                .set("stroke", hex(WALL))
                .set("stroke-width", 0.16),
        );

        let centre = |at: Square| (f64::from(at.col) - 0.5, f64::from(at.row) - 0.5);
        let points: String = self
            .corners
            .iter()
            .map(|&at| format!("{},{} ", centre(at).0, centre(at).1))
            .collect();
        let width = (4.0 / scale).max(0.3);
        let route = Polyline::new()
            .set("points", points)
            .set("fill", "none")
            .set("stroke", hex(ROUTE));
        svg = svg.add(
            route
                .set("stroke-width", width)
                .set("stroke-linejoin", "round")
                .set("stroke-linecap", "round"),
        );
        let dot = |at: Square| {
            Circle::new()
                .set("cx", centre(at).0)
                .set("cy", centre(at).1)
                .set("r", (7.0 / scale).max(0.34))
        };
        let ends = self
            .start
            .map(|start| (start, START))
            .into_iter()
            .chain(self.corners.last().map(|&end| (end, GOAL)));
        Ok(ends.fold(svg, |svg, (at, colour)| {
            svg.add(
                dot(at)
                    .set("fill", hex(colour))
                    .set("stroke", hex(WALL))
                    .set("stroke-width", width / 5.0),
            )
        }))
    }
}

/// A black or white pixel a square.
pub fn bitmap(grid: &Grid) -> Result<Vec<u8>> {
    let shade = |x, y| {
        Rgb([if grid.is_open(Square::new(y + 1, x + 1)) {
            255
        } else {
            0
        }; 3])
    };
    png(&RgbImage::from_fn(grid.cols(), grid.rows(), shade))
}

/// A path with a rectangle for each horizontal run of `colour`.
fn runs(squares: &RgbImage, colour: [u8; 3]) -> String {
    let mut path = String::new();
    for (y, row) in squares
        .as_raw()
        .as_chunks::<3>()
        .0
        .chunks(squares.width() as usize)
        .enumerate()
    {
        let mut x = 0;
        for run in row.chunk_by(|one, next| one == next) {
            if run[0] == colour {
                let _ = write!(path, "M{x} {y}h{0}v1h-{0}z", run.len());
            }
            x += run.len();
        }
    }
    path
}
