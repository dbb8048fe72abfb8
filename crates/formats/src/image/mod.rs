//! Reads mazes from images. Several readings are proposed, each is painted back over the picture, and the one that
//! explains it best is taken. If even that explains it badly, or another does about as well, the image is refused.
//!
//! ```text
//! decode            the file to pixels
//! ink               how much each pixel looks like a wall
//! spots             erases what is drawn on the maze in colour; `ends` turns its spots into the start and the goal
//! choice            proposes readings, and picks one:
//!   shades            the thresholds that could tell walls from floor
//!   frame             the areas that could be the maze, without margins and captions
//!   field             how far the floor reaches round obstacles with no outer wall
//!   lattice           the pitches and phases that could explain where walls begin and end
//!   candidates        the mazes on a pair of lattices, sampled as `tiles` or as thin `lines`
//!   ranking           scores those mazes, and names the signs of a wrong lattice
//!   pixels            a pixel for a cell
//! greys             the tiles or lines that have neither the floor's shade nor the walls'
//! walls             what `--wall` says, and the signs of light walls
//! ```

mod candidates;
mod choice;
mod decode;
mod ends;
mod field;
mod frame;
mod greys;
mod ink;
mod lattice;
mod lines;
mod pixels;
mod ranking;
mod shades;
mod spots;
mod tiles;
mod walls;

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::CellSize;
use image::{ImageFormat, RgbImage};

use self::{
    choice::{Choice, Chooser},
    decode::{Colours, decode, format_of},
    field::{Extent, extent_of},
    frame::Drawing,
    ink::Ink,
    ranking::{Doubt, cells_of},
    shades::Contrast,
    walls::Walls,
};
use crate::{
    hints::{DARK, DARKEST, FileFormat, Hints, Reading},
    limits::InputLimits,
    maze::{Maze, MazeFormat},
};

pub fn is_image(bytes: &[u8]) -> bool {
    format_of(bytes).is_some()
}

pub fn read(bytes: &[u8], hints: &Hints) -> Reading<Maze> {
    let format = format_of(bytes)?;
    Some(read_image(bytes, format, hints))
}

/// An image that has been read as a maze, as it looks on a white page.
pub fn colours_of(bytes: &[u8]) -> Option<RgbImage> {
    let image = decode(bytes, format_of(bytes)?, &InputLimits::default()).ok()?;
    Colours::of(image).to_rgb()
}

fn read_image(bytes: &[u8], format: ImageFormat, hints: &Hints) -> Result<Maze, Refusal> {
    if hints.costs.is_some() {
        let cause = "--costs cannot read an image, so save its grey levels as a matrix of numbers";
        let remedy = Remedy::new("to read it as walls and floor").leave_out("costs");
        return Err(Refusal::from(cause).or(remedy));
    }
    let named_walls = Walls::named(&hints.walls)?;
    let walls = named_walls.unwrap_or(Walls::Dark);
    let colours = Colours::of(decode(bytes, format, &hints.limits)?);
    let mut maze = if hints.cell == Some(CellSize::PIXEL) && named_walls != Some(Walls::Dark) {
        read_plainly(&Ink::of(&colours, walls))
    } else {
        let chooser = Chooser {
            colours: &colours,
            walls,
            is_lossy: format == ImageFormat::Jpeg,
            cell: hints.cell,
            is_blank_floor: hints.layout.format == Some(FileFormat::Picture),
        };
        read_or_refuse(chooser, named_walls.is_some())?
    };
    maze.notes
        .splice(..0, [maze.describe_cells(), walls.note().into()]);
    if let Some(placement) = maze
        .placement
        .as_mut()
        .filter(|placed| placed.cols.pitch > 1.0)
    {
        placement.drawing = Some(bytes.into());
    }
    Ok(maze)
}

/// Takes the best reading, unless there is a doubt that `--wall` and `--cell` have not settled.
fn read_or_refuse(chooser: Chooser, are_walls_named: bool) -> Result<Maze, Refusal> {
    let Some(mut choice) = chooser.choose() else {
        return Err(Refusal::from("no maze with cells of that size fits in it")
            .or(Remedy::new("to have the size found").leave_out("cell"))
            .or(cells_of(CellSize::PIXEL)));
    };
    if !are_walls_named && may_have_light_walls(&choice, chooser) {
        let cause = "it looks like a maze of light walls on a dark floor";
        let refusal = Refusal::from(cause).or(Walls::Light.remedy());
        let dark = choice.greys.plausible_walls().into_iter();
        return Err(dark.map(Walls::remedy).fold(refusal, Refusal::or));
    }
    let Choice {
        maze,
        doubts,
        greys,
    } = &mut choice;
    let is_settled = |doubt: &Doubt| match *doubt {
        _ if chooser.cell.is_some() => true,
        Doubt::WallsWiderThanCorridors => are_walls_named,
        Doubt::UnclearCells(count) => count <= greys.count(),
        _ => false,
    };
    if let Some(doubt) = doubts.iter().find(|doubt| !is_settled(doubt)) {
        let confirm = cells_of(maze.cell_size());
        return Err(doubt.refusal(keeping_shades(confirm, maze, chooser)));
    }
    if chooser.cell.is_none() && extent_of(maze, &[], chooser.colours) == Extent::Unclear {
        let cause =
            "it has no outer wall, so the blank round its obstacles could be a margin or floor";
        let margin = Remedy::new("if it is a margin").give("cell", maze.cell_size());
        return Err(Refusal::from(cause)
            .or(keeping_shades(margin, maze, chooser))
            .or(Remedy::new("if it is floor").give("read-as", FileFormat::Picture)));
    }
    if !are_walls_named
        && greys.are_walls.is_none()
        && let count @ 1.. = greys.count()
    {
        let cause = format!(
            "a shade or colour that is neither the floor's nor the walls' is on {count} of its cells or lines"
        );
        let remedies = greys
            .plausible_walls()
            .into_iter()
            .map(|walls| match walls {
                Walls::Dark => Remedy::new("if those are walls").give("wall", DARK),
                _ => Remedy::new("if those are floor").give("wall", DARKEST),
            });
        return Err(remedies.fold(cause.into(), Refusal::or));
    }
    greys.settle(maze, chooser.walls);
    Ok(choice.maze)
}

/// Makes a remedy that gives the size of the cells lead to `maze`. `--cell 1` alone looks at no shades, captions or spots.
fn keeping_shades(remedy: Remedy, maze: &Maze, chooser: Chooser) -> Remedy {
    if maze.cell_size() == CellSize::PIXEL && chooser.walls == Walls::Dark {
        let plain = read_plainly(&Ink::of(chooser.colours, Walls::Dark));
        if plain.grid != maze.grid || plain.marks != maze.marks {
            return remedy.give("wall", DARK);
        }
    }
    remedy
}

/// Whether the reading with `dark` walls has a fault that the one with light walls has not.
fn may_have_light_walls(dark: &Choice, mut chooser: Chooser) -> bool {
    if walls::has_end_on_post(&dark.maze) {
        return true;
    }
    let is_doubtful = !dark.doubts.is_empty()
        || dark.maze.marks.has_both() && !walls::is_one_piece(&dark.maze.grid);
    let is_odd =
        walls::has_odd_outer_wall(&dark.maze) && !walls::has_ends_between_posts(&dark.maze);
    if !is_doubtful && !is_odd {
        return false;
    }
    chooser.walls = Walls::Light;
    chooser.choose().is_some_and(|light| {
        let has_thin_walls = light.maze.format != MazeFormat::Tiles;
        let is_usual = has_thin_walls || walls::is_usual_maze(&light.maze.grid);
        light.doubts.is_empty() && is_usual
    })
}

/// Reads an image for `--cell 1` without `--wall dark`: splits it at half brightness, and crops only a margin that goes right round.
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
