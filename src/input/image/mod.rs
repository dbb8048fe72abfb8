//! Reads mazes from images. Several readings are proposed, each is painted back over the picture, and the one that
//! explains it best is taken. If even that explains it badly, or another does about as well, the maze says so.
//!
//! ```text
//! decode, colours   the file to pixels
//! ink               how much each pixel looks like a wall
//! spots             erases what is drawn on the maze in colour; `ends` turns its spots into the start and the goal
//! choice            proposes readings, and picks one:
//!   shades            the thresholds that could tell walls from floor
//!   frame             the areas that could be the maze, without margins and captions
//!   edges, lattice    the pitches and phases that could explain where walls begin and end
//!   drawing           the maze on a pair of lattices, whose `bands` are sampled as `tiles` or as thin `lines`
//!   ranking           scores those mazes, with what `repaint` finds unexplained
//!   pixels            a pixel for a cell
//! ```

mod bands;
mod choice;
mod colours;
mod decode;
mod drawing;
mod edges;
mod ends;
mod frame;
mod ink;
mod lattice;
mod lines;
mod pixels;
mod ranking;
mod repaint;
mod shades;
mod spots;
mod tiles;

use image::{ImageFormat, RgbImage};

use self::{
    choice::Chooser,
    colours::Colours,
    decode::{decode, format_of},
    drawing::Drawing,
    ink::{Ink, Walls},
    shades::Contrast,
};
use super::{
    limits::InputLimits,
    maze::Maze,
    reader::{DARKEST, Hints, LIGHT, Reading},
};
use crate::grid::CellSize;
use crate::refusal::Refusal;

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
    } else if hints.names_wall(DARKEST) {
        (Walls::Darkest, "only the darkest shade is wall")
    } else {
        (Walls::Dark, "dark is wall")
    };
    let mut maze = if hints.cell == Some(CellSize::PIXEL) {
        read_plainly(&Ink::of(&colours, walls))
    } else {
        let (is_lossy, cell) = (format == ImageFormat::Jpeg, hints.cell);
        let maze = Chooser {
            walls,
            is_lossy,
            cell,
        }
        .best_maze(&colours);
        maze.ok_or("no maze with cells of that size fits in it: check --cell")?
    };
    maze.notes.splice(..0, [maze.describe_cells(), note.into()]);
    if let Some(placement) = maze
        .placement
        .as_mut()
        .filter(|placed| placed.cols.pitch > 1.0)
    {
        placement.drawing = Some(bytes.into());
    }
    Ok(maze)
}

/// Reads an image for `--cell 1`: splits it at half brightness, and crops only a margin that goes right round.
fn read_plainly(ink: &Ink) -> Maze {
    let contrast = Contrast::FULL;
    let drawing = Drawing { ink, contrast };
    let mut maze = drawing.read_pixels(&drawing.within_margin());
    if let greys @ 1.. = drawing.unclear_pixels() {
        maze.notes.push(format!(
            "{greys} grey or coloured pixels are split at half brightness"
        ));
    }
    maze
}
