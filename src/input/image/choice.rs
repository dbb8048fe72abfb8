//! Picks among the readings of a picture: with its colours erased or kept, at each contrast, and with a pixel for a cell.

use super::{
    colours::Colours,
    drawing::Drawing,
    ends,
    ink::{Ink, Walls},
    ranking::{self, SURE_LEAD},
    shades::{Contrast, Shades},
    spots::{self, Spot, WallHue},
};
use crate::{
    grid::CellSize,
    input::maze::{Maze, MazeFormat, Oddity},
};

/// An image with fewer pixels is a drawing only if it clearly has square cells, and gets no warning for having none.
const MIN_DRAWING_PIXELS: usize = 32 * 32;

pub struct Chooser {
    pub walls: Walls,
    pub is_lossy: bool,
    /// The size of the cells, if the user gave it.
    pub cell: Option<CellSize>,
}

struct Scored {
    maze: Maze,
    score: f64,
}

impl Scored {
    fn is_clear(&self) -> bool {
        self.maze.oddities.iter().all(Oddity::is_of_ends)
    }

    /// Whether it is a clear reading on a lattice, which no later one replaces.
    fn is_final(&self) -> bool {
        self.is_clear() && self.score > 0.0
    }

    fn replaces(&self, earlier: &Scored) -> bool {
        let is_clearer = self.is_clear() && !earlier.is_clear() && self.score > earlier.score / 2.0;
        !earlier.is_final() && (is_clearer || self.score > earlier.score + SURE_LEAD)
    }
}

impl Chooser {
    /// What is in colour is first taken to be drawn on the maze, and then to be its walls. `None` if `cell` fits neither.
    pub fn best_maze(&self, colours: &Colours) -> Option<Maze> {
        let read = |wall_hue| {
            let mut ink = Ink::of(colours, self.walls);
            let drawn_on = spots::rub_out(colours, &mut ink, wall_hue);
            (self.best_reading(&ink, &drawn_on.spots), drawn_on)
        };
        let (best, drawn_on) = read(WallHue::Grey);
        let is_final = best.as_ref().is_some_and(Scored::is_final);
        if !drawn_on.has_lines && (is_final || drawn_on.spots.is_empty()) {
            return Some(best?.maze);
        }
        match (best, read(WallHue::Commonest).0) {
            (Some(best), Some(mut other)) if other.replaces(&best) => {
                let is_rival =
                    best.score > 0.0 && best.maze.cell_size().width > other.maze.cell_size().width;
                other
                    .maze
                    .oddities
                    .extend(is_rival.then(|| Oddity::OtherCells(best.maze.cell_size())));
                Some(other.maze)
            }
            (Some(Scored { mut maze, .. }), other) => {
                if drawn_on.has_lines && other.is_none_or(|other| other.maze.grid != maze.grid) {
                    maze.oddities.push(Oddity::ColouredLines);
                }
                Some(maze)
            }
            (None, other) => Some(other?.maze),
        }
    }

    fn best_reading(&self, ink: &Ink, spots: &[Spot]) -> Option<Scored> {
        let shades = Shades::of(ink, self.walls);
        let has_large_cells = |&contrast: &Contrast| !Drawing { ink, contrast }.has_single_pixels();
        let widest = shades.widest();
        let of_drawing = widest.filter(|drawing| self.cell.is_some() || has_large_cells(drawing));
        let best =
            of_drawing.and_then(|drawing| self.best_of(ink, spots, &shades.of_drawing(drawing)));
        let is_large = ink.values.len() >= MIN_DRAWING_PIXELS;
        let is_plain = |best: &Scored| best.is_clear() && best.maze.cell_size().is_square();
        let is_drawing = |best: &Scored| best.score > 0.0 && (is_large || is_plain(best));
        if self.cell.is_some() || best.as_ref().is_some_and(is_drawing) {
            return best;
        }
        // Lossy compression adds shades of its own, which must not be taken for pale walls.
        let lightest = shades.of_pixels().first().copied();
        let contrast = if self.is_lossy { widest } else { lightest }.unwrap_or(Contrast::FULL);
        let drawing = Drawing { ink, contrast };
        let mut maze = drawing.read_pixels(&drawing.area_of_pixels());
        if of_drawing.is_some() && maze.grid.size().area() >= MIN_DRAWING_PIXELS {
            maze.oddities.push(Oddity::NoLattice);
        } else if self.is_lossy
            && let unclear @ 1.. = drawing.unclear_pixels()
        {
            maze.oddities.push(Oddity::LossyPixels(unclear));
        }
        ends::mark(&mut maze, spots);
        Some(Scored { maze, score: 0.0 })
    }

    /// Tries each contrast from the lightest.
    fn best_of(&self, ink: &Ink, spots: &[Spot], contrasts: &[Contrast]) -> Option<Scored> {
        let read = |&contrast: &Contrast| self.best_at(Drawing { ink, contrast }, spots);
        // A shrunk drawing has lines far paler than its frame or its caption.
        let mut paler = *contrasts.last()?;
        paler.wall = paler.threshold();
        let mut readings = contrasts.iter().filter_map(read);
        let mut best = readings.next().or_else(|| read(&paler))?;
        for other in readings {
            let (grid, other_grid) = (&best.maze.grid, &other.maze.grid);
            let has_other_walls = other_grid.size() == grid.size() && other_grid != grid;
            if other.replaces(&best) {
                best = other;
            } else if has_other_walls && other.is_clear() && other.maze.format == MazeFormat::Tiles
            {
                best.maze.oddities.push(Oddity::MiddleShade);
            }
        }
        let other = if best.is_final() { None } else { read(&paler) };
        Some(other.filter(|other| other.replaces(&best)).unwrap_or(best))
    }

    fn best_at(&self, drawing: Drawing, spots: &[Spot]) -> Option<Scored> {
        let read = |area| Some((ranking::best(drawing, &area, spots, self.cell)?, area));
        let readings = drawing.areas(spots).into_iter().rev().filter_map(read);
        let (best, area) = readings.max_by(|one, other| one.0.score.total_cmp(&other.0.score))?;
        let (mut drawn, score) = (best.drawn, best.score);
        let mut oddities = std::mem::take(&mut drawn.maze.oddities);
        oddities.extend(drawing.has_second_maze(&area).then_some(Oddity::SecondMaze));
        if let Some(cells) = ends::lane_width(&drawn.maze, spots) {
            drawn = drawing.with_lane(&drawn, cells)?;
        }
        let mut maze = drawn.maze;
        maze.oddities = oddities;
        ends::mark(&mut maze, spots);
        Some(Scored { maze, score })
    }
}
