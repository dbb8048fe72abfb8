//! Reads mazes from images. Most images are drawings, with cells many pixels wide.
//!
//! ```text
//! decode, colours   the file to pixels
//! ink               how much each pixel looks like a wall
//! spots             erases what is drawn on the maze in colour, and keeps its ends
//! levels            the shades of the floor and the walls
//! frame             the maze, without margins and captions
//! period, bands     the period of its walls, and so its cells along each axis
//! lattice           tries each period, and samples `tiles` or `lines` with it
//! pixels            with no lattice, a pixel is a cell
//! ```

mod bands;
mod colours;
mod decode;
mod frame;
mod ink;
mod lattice;
mod levels;
mod lines;
mod period;
mod pixels;
mod spots;
mod tiles;

use std::ops::Range;

use image::{ImageFormat, RgbImage};

use self::{
    colours::Colours,
    decode::{decode, format_of},
    frame::FrameFinder,
    ink::{Ink, Walls},
    lattice::Drawing,
    levels::{Contrast, Levels},
    spots::Spot,
};
use super::{
    limits::InputLimits,
    marks::Meaning,
    maze::{Maze, Oddity},
    reader::{Hints, LIGHT, Reading},
    refusal::Refusal,
};
use crate::grid::Square;

/// An image with fewer pixels than this is too small to be a drawing, so it gets no warning for having no lattice.
const MIN_DRAWING_PIXELS: usize = 32 * 32;
/// A figure at most this many cells across, with much wall elsewhere, is a clump of obstacles in a larger field.
const WIDEST_CLUMP: u32 = 3;
/// The smallest spot, as a share of a cell's area. A smaller one is a speck of noise.
const MIN_SPOT_SHARE: f64 = 0.03;

pub fn is_image(bytes: &[u8]) -> bool {
    format_of(bytes).is_some()
}

pub fn read(bytes: &[u8], hints: &Hints) -> Reading {
    let format = format_of(bytes)?;
    Some(read_image(bytes, format, hints))
}

/// An image that has been read as a maze, as it looks on a white page.
pub fn colours_of(bytes: &[u8]) -> Option<RgbImage> {
    let image = decode(bytes, format_of(bytes)?, &InputLimits::default()).ok()?;
    Colours::of(image).to_rgb()
}

fn read_image(bytes: &[u8], format: ImageFormat, hints: &Hints) -> Result<Maze, Refusal> {
    let colours = Colours::of(decode(bytes, format, &hints.limits)?);
    let (walls, note) = if hints.names_wall(LIGHT) {
        (Walls::Light, "light is wall")
    } else {
        (Walls::Dark, "dark is wall")
    };
    let mut ink = Ink::of(&colours, walls);
    let mut maze = match hints.cell.map(u32::from) {
        Some(1) => read_plainly(&ink),
        cell => {
            let annotations = spots::rub_out(&colours, &mut ink);
            let mut maze = read_cells(&ink, &annotations.spots, format, cell)?;
            if annotations.has_lines {
                maze.oddities.push(Oddity::ColouredLines);
            }
            mark_ends(&mut maze, &annotations.spots);
            maze
        }
    };
    maze.notes.insert(1, note.into());
    if let Some(placement) = &mut maze.placement
        && placement.cols.pitch > 1.0
    {
        placement.drawing = Some(bytes.into());
    }
    Ok(maze)
}

/// Reads an image for `--cell 1`: splits it at half brightness, and crops only a margin that goes right round.
fn read_plainly(ink: &Ink) -> Maze {
    let threshold = Contrast::FULL.threshold();
    let area = FrameFinder { ink, threshold }.within_margin();
    let mut maze = pixels::read(ink, &area, Contrast::FULL);
    let greys = pixels::count_unclear(ink, Contrast::FULL);
    if greys > 0 {
        let note = format!("{greys} grey or coloured pixels are split at half brightness");
        maze.notes.push(note);
    }
    maze
}

fn read_cells(
    ink: &Ink,
    spots: &[Spot],
    format: ImageFormat,
    cell: Option<u32>,
) -> Result<Maze, Refusal> {
    let levels = Levels::of(ink);
    if let Some(pitch) = cell {
        return best_of_drawings(ink, spots, &levels, |drawing| {
            drawing.maze_at_pitch(pitch.into())
        })
        .ok_or_else(|| {
            format!("no maze with cells of {pitch} pixels fits in it: check --cell").into()
        });
    }
    let may_be_drawing = levels
        .widest()
        .is_some_and(|contrast| !pixels::has_single_pixels(ink, contrast));
    if may_be_drawing && let Some(maze) = best_of_drawings(ink, spots, &levels, Drawing::find_maze)
    {
        return Ok(maze);
    }

    // Lossy compression adds shades of its own, which must not be taken for pale walls.
    let is_lossy = format == ImageFormat::Jpeg;
    let contrast = match levels.widest() {
        Some(widest) if is_lossy => widest,
        _ => levels.of_pixels(),
    };
    let threshold = contrast.threshold();
    let area = FrameFinder { ink, threshold }.of_pixels();
    let mut maze = pixels::read(ink, &area, contrast);
    if may_be_drawing && area.pixels() >= MIN_DRAWING_PIXELS {
        maze.oddities.push(Oddity::NoLattice);
    } else if is_lossy && let unclear @ 1.. = pixels::count_unclear(ink, contrast) {
        maze.oddities.push(Oddity::LossyPixels(unclear));
    }
    Ok(maze)
}

/// Tries each contrast and each frame. Returns the first maze without unclear cells, or else the first maze.
fn best_of_drawings<'i>(
    ink: &'i Ink,
    spots: &[Spot],
    levels: &Levels,
    read: impl Fn(&Drawing<'i>) -> Option<Maze>,
) -> Option<Maze> {
    let mut first = None;
    for contrast in levels.of_drawing() {
        let threshold = contrast.threshold();
        let frames = FrameFinder { ink, threshold };
        for area in frames.of_drawing(spots) {
            let drawing = Drawing {
                ink,
                area,
                contrast,
            };
            let Some(mut maze) = read(&drawing) else {
                continue;
            };
            let shorter_side = maze.grid.rows().min(maze.grid.cols());
            if shorter_side <= WIDEST_CLUMP && !frames.holds_most_walls(&drawing.area) {
                continue;
            }
            if frames.has_second_maze() {
                maze.oddities.push(Oddity::SecondMaze);
            }
            if !maze
                .oddities
                .iter()
                .any(|oddity| matches!(oddity, Oddity::UnclearCells(_)))
            {
                return Some(maze);
            }
            first.get_or_insert(maze);
        }
    }
    first
}

/// Green is the start and red the goal. Beside just one of them, a single spot of another colour is the other end.
fn mark_ends(maze: &mut Maze, spots: &[Spot]) {
    let mut others = Vec::new();
    for spot in spots {
        match cell_under(maze, spot) {
            Some(square) if spot.meaning == Meaning::Unexplained => others.push(square),
            Some(square) => maze.marks.add(spot.meaning, square),
            None => {}
        }
    }
    let marks = &mut maze.marks;
    let note = match (marks.starts.is_empty(), marks.goals.is_empty(), &others[..]) {
        (false, true, &[other]) => {
            marks.goals.push(other);
            "green is the start, and the other spot the goal"
        }
        (true, false, &[other]) => {
            marks.starts.push(other);
            "red is the goal, and the other spot the start"
        }
        (true, false, []) if marks.goals.len() == 2 => {
            marks.starts.push(marks.goals.remove(0));
            "the upper red spot is the start, and the other the goal"
        }
        (false, false, _) => "green is the start, and red the goal",
        (false, true, _) => "green is the start",
        (true, false, _) => "red is the goal",
        (true, true, []) => return,
        (true, true, _) => "spots that are neither green nor red are ignored",
    };
    maze.notes.push(note.into());
}

/// The open cell that `spot` marks. A spot just outside the maze marks the opening beside it.
fn cell_under(maze: &Maze, spot: &Spot) -> Option<Square> {
    let placement = maze.placement.as_ref()?;
    if (spot.pixels as f64) < placement.rows.pitch * placement.cols.pitch * MIN_SPOT_SHARE {
        return None;
    }
    let nearest = |cell: i64, cells: u32| {
        let is_near = (-1..=i64::from(cells) + 2).contains(&cell);
        is_near.then(|| cell.clamp(1, cells.into()) as u32)
    };
    let middle = |span: &Range<usize>| (span.start + span.end) as f64 / 2.0;
    let square = Square::new(
        nearest(
            placement.rows.cell_at(middle(&spot.area.y)),
            maze.grid.rows(),
        )?,
        nearest(
            placement.cols.cell_at(middle(&spot.area.x)),
            maze.grid.cols(),
        )?,
    );
    maze.grid.is_open(square).then_some(square)
}
