//! Picks among the readings of a picture: with its colours erased or kept, at each contrast, and with a pixel for a cell.

use std::{borrow::Cow, iter};

use gridsweep_solve::grid::CellSize;

use super::{
    decode::Colours,
    ends,
    field::{Extent, extent_of},
    frame::Drawing,
    greys::Greys,
    ink::{Area, Ink},
    ranking,
    ranking::{Doubt, SURE_LEAD},
    shades::{Contrast, Shades},
    spots,
    spots::{Spot, WallHue},
    tiles::Bands,
    walls::Walls,
};
use crate::maze::Maze;

/// An image with fewer pixels is a drawing only if it clearly has square cells, and is not refused for having none.
const MIN_DRAWING_PIXELS: usize = 32 * 32;

#[derive(Clone, Copy)]
pub struct Chooser<'c> {
    pub colours: &'c Colours,
    pub walls: Walls,
    pub is_lossy: bool,
    /// The size of the cells, if the user gave it.
    pub cell: Option<CellSize>,
    /// Whether the user said that an unclear blank round the maze is floor.
    pub is_blank_floor: bool,
}

/// The best reading of an image, and what it leaves open.
pub struct Choice {
    pub maze: Maze,
    pub doubts: Vec<Doubt>,
    pub greys: Greys,
}

struct Scored {
    maze: Maze,
    /// `None` if a pixel is a cell.
    bands: Option<[Bands; 2]>,
    doubts: Vec<Doubt>,
    spots: Vec<Spot>,
    score: f64,
}

impl Scored {
    fn is_clear(&self) -> bool {
        self.doubts.is_empty()
    }

    /// Whether it is a clear reading on a lattice, which no later one replaces.
    fn is_final(&self) -> bool {
        self.is_clear() && self.score > 0.0
    }

    /// Whether it has the cells of the reading whose colours were `erased`, within a better outline. Erasing walls
    /// that are in colour can leave a part of the maze, or lose its outer wall.
    fn reframes(&self, erased: &Scored) -> bool {
        self.maze.cell_size() == erased.maze.cell_size()
            && self.maze.grid.size() != erased.maze.grid.size()
            && self.score > erased.score
    }

    fn replaces(&self, earlier: &Scored) -> bool {
        let is_clearer = self.is_clear() && !earlier.is_clear() && self.score > earlier.score / 2.0;
        !earlier.is_final() && (is_clearer || self.score > earlier.score + SURE_LEAD)
    }
}

impl Chooser<'_> {
    /// What is in colour is first taken to be drawn on the maze, and then to be its walls. `None` if `cell` fits neither.
    pub fn choose(&self) -> Option<Choice> {
        let colours = self.colours;
        let ink = Ink::of(colours, self.walls);
        let read = |wall_hue| {
            let mut erased = Cow::Borrowed(&ink);
            let drawn_on = spots::rub_out(colours, &mut erased, wall_hue);
            (self.best_reading(&erased, &drawn_on.spots), drawn_on)
        };
        let (mut best, drawn_on) = read(WallHue::Grey);
        let is_final = best.as_ref().is_some_and(Scored::is_final);
        if drawn_on.has_lines || !is_final && !drawn_on.spots.is_empty() {
            best = match (best, read(WallHue::Commonest).0) {
                (Some(best), Some(mut other)) if other.replaces(&best) => {
                    let cell = best.maze.cell_size();
                    if best.score > 0.0 && cell.width > other.maze.cell_size().width {
                        other.doubts.push(Doubt::OtherCells(cell));
                    }
                    Some(other)
                }
                (Some(best), Some(other)) if other.reframes(&best) => Some(other),
                (best, other) => best.or(other),
            };
        }
        let Scored {
            mut maze,
            bands,
            doubts,
            mut spots,
            ..
        } = best?;
        ends::drop_routes(&maze, &mut spots);
        ends::drop_unlikely(&maze, &mut spots);
        let channels = if drawn_on.has_colour { 0..3 } else { 0..0 };
        let channels = channels.map(|channel| Ink::of_channel(colours, self.walls, channel));
        let greys = Greys::find(&maze, bands, &ink, channels, &spots);
        if greys.become_walls(self.walls) {
            spots.retain(|spot| !greys.include(&maze, spot));
        }
        ends::mark(&mut maze, &spots);
        Some(Choice {
            maze,
            doubts,
            greys,
        })
    }

    fn best_reading(&self, ink: &Ink, spots: &[Spot]) -> Option<Scored> {
        let shades = Shades::of(ink, self.walls);
        let has_large_cells = |&contrast: &Contrast| !Drawing { ink, contrast }.has_single_pixels();
        let has_lattice = self.cell.is_some_and(|cell| cell != CellSize::PIXEL);
        let widest = shades.widest();
        let of_drawing = widest.filter(|drawing| has_lattice || has_large_cells(drawing));
        let best = of_drawing
            .filter(|_| self.cell != Some(CellSize::PIXEL))
            .and_then(|drawing| self.best_of(ink, spots, &shades.of_drawing(drawing)));
        let is_large = ink.values.len() >= MIN_DRAWING_PIXELS;
        let is_plain = |best: &Scored| best.is_clear() && best.maze.cell_size().is_square();
        let is_drawing = |best: &Scored| best.score > 0.0 && (is_large || is_plain(best));
        if has_lattice || best.as_ref().is_some_and(is_drawing) {
            return best;
        }
        // Lossy compression adds shades of its own, which must not be taken for pale walls.
        let lightest = shades.of_pixels().first().copied();
        let contrast = if self.is_lossy { widest } else { lightest }.unwrap_or(Contrast::FULL);
        let drawing = Drawing { ink, contrast };
        let area = drawing.area_of_pixels(spots);
        let mut maze = drawing.read_pixels(&area);
        if let Some(field) = self.wider_field(&maze, spots, ink) {
            maze = drawing.read_pixels(&field);
        }
        let mut doubts = Vec::new();
        if area.pixels() >= MIN_DRAWING_PIXELS
            && drawing.is_larger_than_pixels(&area, of_drawing.is_none())
        {
            doubts.push(Doubt::NoLattice);
        } else if (self.is_lossy || lightest.is_none())
            && let unclear @ 1.. = drawing.unclear_pixels()
        {
            doubts.push(Doubt::GreyPixels(unclear));
        }
        Some(Scored {
            maze,
            bands: None,
            doubts,
            spots: spots.to_vec(),
            score: 0.0,
        })
    }

    /// The area of the field of obstacles that `maze` is only a part of.
    fn wider_field(&self, maze: &Maze, spots: &[Spot], ink: &Ink) -> Option<Area> {
        match extent_of(maze, spots, self.colours) {
            Extent::AsRead => None,
            Extent::Wider(area) => Some(area),
            Extent::Unclear => self.is_blank_floor.then(|| ink.whole()),
        }
    }

    /// Tries each contrast from the lightest.
    fn best_of(&self, ink: &Ink, spots: &[Spot], contrasts: &[Contrast]) -> Option<Scored> {
        let read = |&contrast: &Contrast| self.best_at(Drawing { ink, contrast }, spots);
        // A shrunk drawing has lines far paler than its frame or its caption.
        let mut paler = *contrasts.last()?;
        paler.wall = paler.threshold();
        let mut readings = contrasts.iter().filter_map(read);
        let mut best = readings.next().or_else(|| read(&paler))?;
        let mut others = readings.chain(iter::once(&paler).filter_map(read));
        while !best.is_final()
            && let Some(other) = others.next()
        {
            if other.replaces(&best) {
                best = other;
            }
        }
        Some(best)
    }

    fn best_at(&self, drawing: Drawing, spots: &[Spot]) -> Option<Scored> {
        let read = |area| Some((ranking::best(drawing, &area, spots, self.cell)?, area));
        let readings = drawing.areas(spots).into_iter().rev().filter_map(read);
        let (best, area) = readings.max_by(|one, other| one.0.score.total_cmp(&other.0.score))?;
        let (mut drawn, mut doubts) = (best.drawn, best.doubts);
        // On a lighter page, a whole maze can pass for one wall in which its spots are holes.
        if drawn.maze.grid.open_count() <= spots.len() {
            return None;
        }
        doubts.extend(drawing.has_second_maze(&area).then_some(Doubt::SecondMaze));
        if let Some(cells) = ends::lane_width(&drawn.maze, spots) {
            drawn = drawing.with_lane(&drawn, cells)?;
        }
        if let Some(field) = self.wider_field(&drawn.maze, spots, drawing.ink) {
            drawn = drawing.over_area(&drawn, &field)?;
        }
        Some(Scored {
            maze: drawn.maze,
            bands: Some(drawn.bands),
            doubts,
            spots: spots.to_vec(),
            score: best.score,
        })
    }
}
