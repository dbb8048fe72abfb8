//! A maze with a route and the squares that were tried, as PNG or SVG.
//!
//! Both begin with a picture of a pixel a square, and draw over it the thin walls, the route and its ends. A maze that
//! was read from a drawing has its route drawn over that instead.

use std::fmt::Write;

use gridsweep_base::{Error, Result};
use gridsweep_formats::{self as input, Placement};
use gridsweep_solve::grid::{Grid, Side, Size, Square, SquareExt, WrapExt};
use image::{Rgb, RgbImage};
use svg::{
    Document, Node,
    node::element::{Circle, Group, Path, Polyline, Rectangle},
};

use super::{
    charts::{
        canvas::{Colour, hex},
        raster::{png, raster},
    },
    pixels::{Pixel, stamp, stroke},
};

const WALL: Colour = [0x2b, 0x2f, 0x36];
const FLOOR: Colour = [0xff, 0xff, 0xff];
/// The floor that costs most.
const STEEPEST: Colour = [0x8a, 0x74, 0x52];
const TRIED: Colour = [0xb5, 0xdc, 0xf4];
const ROUTE: Colour = [0xd5, 0x5e, 0x00];
const START: Colour = [0x00, 0x9e, 0x73];
const GOAL: Colour = [0xf0, 0xc4, 0x19];
const BLACK: Colour = [0x00, 0x00, 0x00];
const WHITE: Colour = [0xff, 0xff, 0xff];

/// The most pixels along the side of a square.
const LARGEST_SQUARE: u32 = 32;
/// The pixels that the longer side of a PNG aims for.
const PNG_SIDE: u32 = 1200;
/// With fewer pixels, a route could not be told from the thin walls beside it.
const MIN_THIN_WALLED_SQUARE: u32 = 5;

/// The pixels that the longer side of an SVG aims for.
const SVG_SIDE: f64 = 480.0;
const MIN_SVG_SQUARE: f64 = 0.1;
// Within an SVG, the unit of length is a square.
const THIN_WALL_WIDTH: f64 = 0.12;
const FRAME_WIDTH: f64 = 0.16;
const ROUTE_WIDTH: f64 = 0.3;
const DOT_RADIUS: f64 = 0.34;
// These are in pixels, so that the route still shows in a large maze.
const MIN_ROUTE_PIXELS: f64 = 4.0;
const MIN_DOT_PIXELS: f64 = 7.0;

pub struct Scene<'s> {
    pub grid: &'s Grid,
    pub start: Option<Square>,
    pub goal: &'s [Square],
    /// The route's ends, and the squares where it turns.
    pub corners: &'s [Square],
    pub tried: &'s [Square],
    /// How dark each square is, on a grid with costs.
    pub shades: Option<&'s [u8]>,
}

impl Scene<'_> {
    /// A pixel a square.
    fn squares(&self) -> RgbImage {
        let mut image = walls_and_floor(self.grid, WALL, FLOOR);
        for (squares, colour) in [(self.tried, TRIED), (self.goal, GOAL)] {
            for &at in squares {
                if self.grid.is_open(at) {
                    image.put_pixel(at.col - 1, at.row - 1, Rgb(colour));
                }
            }
        }
        // A shade multiplies the colour under it, so tried squares keep their tint. The goal stays as it is.
        for (pixel, &shade) in image.pixels_mut().zip(self.shades.unwrap_or_default()) {
            if [FLOOR, TRIED].contains(&pixel.0) {
                for (channel, steepest) in pixel.0.iter_mut().zip(STEEPEST) {
                    let kept = 1.0 - f64::from(255 - steepest) * f64::from(shade) / (255.0 * 255.0);
                    *channel = (f64::from(*channel) * kept) as u8;
                }
            }
        }
        image
    }

    /// The route, cut where it crosses a seam.
    fn stretches(&self) -> impl Iterator<Item = &[Square]> {
        self.corners.chunk_by(|&from, &to| {
            from.shifted(self.grid.wrap().shift_between(from, to, self.grid.size())) == to
        })
    }

    /// Each once, as the upper or the left side of a square.
    fn thin_walls(&self) -> impl Iterator<Item = (Square, Side)> {
        let squares = self.grid.size().squares();
        let sides = squares.flat_map(|at| [(at, Side::Up), (at, Side::Left)]);
        sides.filter(|&(at, side)| self.grid.has_thin_wall(at, side))
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let least = if self.grid.has_thin_walls() {
            MIN_THIN_WALLED_SQUARE
        } else {
            1
        };
        let longer_side = self.grid.rows().max(self.grid.cols());
        let scale = (PNG_SIDE / longer_side).clamp(least, LARGEST_SQUARE);
        let wall_width = (scale / 8).max(1);
        let route_width = (scale / 3).max(1);
        let start_width = (scale * 2 / 3).max(1);

        let mut image = enlarged(&self.squares(), scale);
        for (at, side) in self.thin_walls() {
            let corner = Pixel::corner_of(at, scale);
            let mut end = corner;
            if side == Side::Up {
                end.x += scale;
            } else {
                end.y += scale;
            }
            stroke(&mut image, corner, end, wall_width, WALL);
        }
        for &[from, to] in self.stretches().flat_map(<[_]>::array_windows) {
            let from = Pixel::centre_of(from, scale);
            let to = Pixel::centre_of(to, scale);
            stroke(&mut image, from, to, route_width, ROUTE);
        }
        if let Some(start) = self.start {
            stamp(
                &mut image,
                Pixel::centre_of(start, scale),
                start_width,
                START,
            );
        }
        png(&image)
    }

    pub fn png_over(&self, drawing: &[u8], placement: &Placement) -> Result<Vec<u8>> {
        let mut image = input::colours_of(drawing)
            .ok_or_else(|| Error::input("cannot read the image again"))?;
        let pitch = placement.rows.pitch.min(placement.cols.pitch) as u32;
        let centre_of = |square: Square| {
            let pixel = placement.pixel_of(square);
            Pixel {
                x: pixel.col - 1,
                y: pixel.row - 1,
            }
        };
        for &square in self.tried {
            stamp(&mut image, centre_of(square), (pitch / 3).max(1), TRIED);
        }
        for &[from, to] in self.stretches().flat_map(<[_]>::array_windows) {
            stroke(
                &mut image,
                centre_of(from),
                centre_of(to),
                (pitch / 4).max(1),
                ROUTE,
            );
        }
        for (end, colour) in [(self.corners.last().copied(), GOAL), (self.start, START)] {
            if let Some(square) = end {
                stamp(&mut image, centre_of(square), (pitch / 2).max(1), colour);
            }
        }
        png(&image)
    }

    pub fn svg_over(&self, drawing: &[u8], placement: &Placement) -> Result<Document> {
        let image = input::colours_of(drawing)
            .ok_or_else(|| Error::input("cannot read the image again"))?;
        let Placement { rows, cols, .. } = placement;
        // Within the group, the unit of length is a square.
        let to_squares = format!(
            "matrix({} 0 0 {} {} {})",
            cols.pitch, rows.pitch, cols.origin, rows.origin
        );
        let mut route = Group::new().set("transform", to_squares);
        let tried = Path::new()
            .set("d", runs(&self.squares(), TRIED))
            .set("fill", hex(TRIED))
            .set("opacity", 0.5);
        route.append(tried);
        self.draw_route(&mut route, cols.pitch.max(MIN_DOT_PIXELS));
        Ok(Document::new()
            .set("viewBox", (0, 0, image.width(), image.height()))
            .set("width", image.width())
            .set("height", image.height())
            .add(raster(&image)?)
            .add(route))
    }

    /// Above `most_shapes` squares, or with costs, the squares are an embedded image.
    pub fn svg(&self, most_shapes: usize) -> Result<Document> {
        let Size { rows, cols } = self.grid.size();
        let scale =
            (SVG_SIDE / f64::from(rows.max(cols))).clamp(MIN_SVG_SQUARE, LARGEST_SQUARE.into());
        let mut svg = Document::new()
            .set("viewBox", (0, 0, cols, rows))
            .set("width", (f64::from(cols) * scale).ceil())
            .set("height", (f64::from(rows) * scale).ceil());
        if self.grid.size().area() > most_shapes || self.shades.is_some() {
            svg.append(raster(&self.squares())?);
        } else {
            self.draw_squares(&mut svg);
        }
        self.draw_thin_walls_and_frame(&mut svg);
        self.draw_route(&mut svg, scale);
        Ok(svg)
    }

    fn whole_grid(&self) -> Rectangle {
        Rectangle::new()
            .set("width", self.grid.cols())
            .set("height", self.grid.rows())
    }

    fn draw_squares(&self, svg: &mut Document) {
        let squares = self.squares();
        svg.append(self.whole_grid().set("fill", hex(FLOOR)));
        for colour in [TRIED, GOAL, WALL] {
            let path = Path::new()
                .set("d", runs(&squares, colour))
                .set("fill", hex(colour))
                .set("shape-rendering", "crispEdges");
            svg.append(path);
        }
    }

    fn draw_thin_walls_and_frame(&self, svg: &mut Document) {
        let mut path = String::new();
        for (at, side) in self.thin_walls() {
            let direction = if side == Side::Up { 'h' } else { 'v' };
            let _ = write!(path, "M{} {}{direction}1", at.col - 1, at.row - 1);
        }
        let walls = Path::new()
            .set("d", path)
            .set("stroke", hex(WALL))
            .set("stroke-width", THIN_WALL_WIDTH)
            .set("stroke-linecap", "square");
        svg.append(walls);
        let frame = self
            .whole_grid()
            .set("fill", "none")
            .set("stroke", hex(WALL))
            .set("stroke-width", FRAME_WIDTH);
        svg.append(frame);
    }

    /// With a dot on each end. A square is `scale` pixels wide.
    fn draw_route(&self, svg: &mut impl Node, scale: f64) {
        let centre = |at: Square| (f64::from(at.col) - 0.5, f64::from(at.row) - 0.5);
        let width = (MIN_ROUTE_PIXELS / scale).max(ROUTE_WIDTH);
        for stretch in self.stretches() {
            let mut points = String::new();
            for &corner in stretch {
                let (x, y) = centre(corner);
                let _ = write!(points, "{x},{y} ");
            }
            let route = Polyline::new()
                .set("points", points)
                .set("fill", "none")
                .set("stroke", hex(ROUTE))
                .set("stroke-width", width)
                .set("stroke-linejoin", "round")
                .set("stroke-linecap", "round");
            svg.append(route);
        }

        let dot = |at: Square, colour: Colour| {
            let (x, y) = centre(at);
            Circle::new()
                .set("cx", x)
                .set("cy", y)
                .set("r", (MIN_DOT_PIXELS / scale).max(DOT_RADIUS))
                .set("fill", hex(colour))
                .set("stroke", hex(WALL))
                .set("stroke-width", width / 5.0)
        };
        if let Some(start) = self.start {
            svg.append(dot(start, START));
        }
        if let Some(&end) = self.corners.last() {
            svg.append(dot(end, GOAL));
        }
    }
}

/// A black or white pixel a square.
pub fn bitmap(grid: &Grid) -> Result<Vec<u8>> {
    png(&walls_and_floor(grid, BLACK, WHITE))
}

fn walls_and_floor(grid: &Grid, wall: Colour, floor: Colour) -> RgbImage {
    RgbImage::from_fn(grid.cols(), grid.rows(), |x, y| {
        let is_open = grid.is_open(Square::new(y + 1, x + 1));
        Rgb(if is_open { floor } else { wall })
    })
}

fn enlarged(image: &RgbImage, scale: u32) -> RgbImage {
    RgbImage::from_fn(image.width() * scale, image.height() * scale, |x, y| {
        *image.get_pixel(x / scale, y / scale)
    })
}

/// A path with a rectangle for each horizontal run of `colour`.
fn runs(squares: &RgbImage, colour: Colour) -> String {
    let (pixels, _) = squares.as_raw().as_chunks::<3>();
    let mut path = String::new();
    for (y, row) in pixels.chunks(squares.width() as usize).enumerate() {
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
