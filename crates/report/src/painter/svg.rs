//! A scene as an SVG image, whose unit of length is a square.

use std::fmt::Write;

use gridsweep_base::Result;
use gridsweep_formats::Placement;
use image::RgbImage;
use svg::{
    Document, Node,
    node::element::{Circle, Group, Path, Polyline, Rectangle},
};

use super::{
    png::decoded,
    scene::{DARK_FLOOR, FLOOR, GOAL, NUMBERED_SQUARE, Scene, TRIED, WALL},
};
use crate::charts::canvas::{Anchor, Colour, canvas, hex, label, raster};

/// The pixels that the longer side of a maze aims for.
const SIDE: f64 = 480.0;
const SMALLEST_SQUARE: f64 = 0.1;
const LARGEST_SQUARE: f64 = 32.0;
const FRAME_WIDTH: f64 = 0.16;
/// Routes and their ends are drawn as if a square had at least this many pixels, so that they show in a large maze.
const SMALLEST_ROUTE_SQUARE: f64 = 14.0;

impl Scene<'_> {
    /// Above `most_shapes` squares, or with costs, the squares are an embedded image.
    pub fn svg(&self, most_shapes: usize) -> Result<Document> {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        let scale = if self.is_board {
            f64::from(self.board_scale())
        } else {
            (SIDE / f64::from(self.longer_side())).clamp(SMALLEST_SQUARE, LARGEST_SQUARE)
        };
        let mut svg = canvas(f64::from(cols) * scale, f64::from(rows) * scale)
            .set("viewBox", (0, 0, cols, rows))
            .set("fill", hex(WALL));
        let whole_grid = Rectangle::new().set("width", cols).set("height", rows);
        let squares = self.squares();
        if self.grid.size().area() > most_shapes || self.shades.is_some() {
            svg.append(raster(&squares)?);
        } else {
            svg.append(whole_grid.clone().set("fill", hex(FLOOR)));
            for colour in [DARK_FLOOR, TRIED, GOAL, WALL] {
                svg.append(runs(&squares, colour));
            }
        }
        svg.append(self.thin_wall_path());
        let frame = whole_grid.set("fill", "none").set("stroke", hex(WALL));
        let frame_width = if self.is_board { 0.0 } else { FRAME_WIDTH };
        Ok(svg
            .add(frame.set("stroke-width", frame_width))
            .add(self.route_group(scale)))
    }

    /// The routes over the `drawing` that the maze was read from.
    pub fn svg_over(&self, drawing: &[u8], placement: &Placement) -> Result<Document> {
        let image = decoded(drawing)?;
        let Placement { rows, cols, .. } = placement;
        let to_squares = format!(
            "matrix({} 0 0 {} {} {})",
            cols.pitch, rows.pitch, cols.origin, rows.origin
        );
        let overlay = Group::new()
            .set("transform", to_squares)
            .add(runs(&self.squares(), TRIED).set("opacity", 0.5))
            .add(self.route_group(cols.pitch.max(SMALLEST_ROUTE_SQUARE / 2.0)));
        let svg = canvas(image.width().into(), image.height().into());
        Ok(svg.add(raster(&image)?).add(overlay))
    }

    fn thin_wall_path(&self) -> Path {
        let walls = self.thin_walls();
        let mut path = String::new();
        for line in &walls.lines {
            let [(x, y), end] = [line[0], line[1]];
            _ = write!(path, "M{x} {y}{}1", if end.0 > x { 'h' } else { 'v' });
        }
        Path::new()
            .set("d", path)
            .set("stroke", hex(walls.colour))
            .set("stroke-width", walls.width)
            .set("stroke-linecap", "square")
    }

    /// The routes with their dots, where a square is `scale` pixels wide.
    fn route_group(&self, scale: f64) -> Group {
        let zoom = (SMALLEST_ROUTE_SQUARE / scale).max(1.0);
        let mut group = Group::new()
            .set("stroke-linejoin", "round")
            .set("stroke-linecap", "round");
        for stroke in self.route_strokes() {
            for line in &stroke.lines {
                let points: String = line.iter().map(|(x, y)| format!("{x},{y} ")).collect();
                let line = Polyline::new()
                    .set("points", points)
                    .set("fill", "none")
                    .set("stroke", hex(stroke.colour))
                    .set("stroke-width", stroke.width * zoom);
                group.append(line);
            }
        }
        for dot in self.dots() {
            let (x, y) = dot.centre;
            let disc = Circle::new()
                .set("cx", x)
                .set("cy", y)
                .set("r", dot.width * zoom / 2.0)
                .set("fill", hex(dot.colour))
                .set("stroke", hex(WALL))
                .set("stroke-width", 0.03 * zoom);
            group.append(disc);
            if let Some(number) = dot.number {
                let unit = f64::from(NUMBERED_SQUARE);
                let number = label(&number.to_string(), x * unit, y * unit, Anchor::Middle);
                group.append(number.set("transform", format!("scale({})", 1.0 / unit)));
            }
        }
        group
    }
}

/// A path with a rectangle for each horizontal run of `colour`.
fn runs(squares: &RgbImage, colour: Colour) -> Path {
    let (pixels, _) = squares.as_raw().as_chunks::<3>();
    let mut path = String::new();
    for (y, row) in pixels.chunks(squares.width() as usize).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|one, next| one == next) {
            if run[0] == colour {
                _ = write!(path, "M{x} {y}h{0}v1h-{0}z", run.len());
            }
            x += run.len();
        }
    }
    Path::new()
        .set("d", path)
        .set("fill", hex(colour))
        .set("shape-rendering", "crispEdges")
}
