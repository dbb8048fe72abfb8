//! Reads a drawing on a pair of lattices, as tiles or as cells between thin walls, and measures how well that fits.

use gridsweep_solve::grid::{Side, Square};

use super::{
    frame::Drawing,
    ink::{Area, sampled},
    lattice::{JITTER, Lattice},
    lines::WallLines,
    tiles::{Bands, Tiles},
};
use crate::{
    maze::{Maze, MazeFormat},
    placement::Placement,
};

/// A maze, with how well it explains the drawing.
pub struct DrawnMaze {
    pub maze: Maze,
    pub bands: [Bands; 2],
    /// The tiles or the inner sides that are walls.
    pub walls: usize,
    /// The tiles or the sides that are neither clearly wall nor clearly floor.
    pub unclear: usize,
    /// See [`unexplained_share`].
    pub unexplained: f64,
}

impl Drawing<'_> {
    /// The mazes that `area` could show, with these lattices down and across.
    pub fn mazes(self, area: &Area, lattices: &[Lattice; 2]) -> Vec<DrawnMaze> {
        let sample = |are_tiles: bool| {
            let whole = self.ink.whole();
            let bands = [0, 1].map(|axis| {
                Bands::new(
                    &lattices[axis],
                    are_tiles,
                    &area.0[axis],
                    whole.0[axis].len(),
                )
            });
            // Lines are about as wide one way as the other.
            let [down, across] = bands.map(|bands| bands.line);
            let are_alike = down.max(across) < 1.5 * down.min(across) + JITTER;
            Tiles::sample(self, are_alike.then_some(bands)?)?.open_part(are_tiles)
        };
        let mut mazes = Vec::new();
        let is_narrow = lattices.each_ref().map(Lattice::has_narrow_walls);
        let mut may_be_tiles = is_narrow == [false; 2];
        if lattices.iter().all(|lattice| lattice.dark_width.is_some())
            && is_narrow[0] == is_narrow[1]
            && let Some(cells) = sample(false)
        {
            let lines = WallLines::sample(self, cells.bands);
            match lines.inner_walls_and_openings() {
                // Dark lines lie between tiles only if every one of them is drawn.
                (_, 0) => may_be_tiles = true,
                (0, _) if may_be_tiles => {}
                _ => mazes.push(self.of_lines(&lines, cells.bands)),
            }
        }
        if may_be_tiles && let Some(tiles) = sample(true) {
            mazes.extend(Some(self.of_tiles(&tiles)).filter(|maze| maze.walls > 0));
        }
        mazes
    }

    /// The same maze with a lane of so many cells round it, as far as the image reaches.
    pub fn with_lane(self, inner: &DrawnMaze, cells: u32) -> Option<DrawnMaze> {
        let bands = inner.bands.map(|bands| bands.widened(cells));
        Some(match inner.maze.format {
            MazeFormat::Tiles => self.of_tiles(&Tiles::sample(self, bands)?),
            _ => self.of_lines(&WallLines::sample(self, bands), bands),
        })
    }

    /// The same tiles, continued over all of `area`.
    pub fn over_area(self, inner: &DrawnMaze, area: &Area) -> Option<DrawnMaze> {
        let bands = [0, 1].map(|axis| inner.bands[axis].widened_within(&area.0[axis], u32::MAX));
        Some(self.of_tiles(&Tiles::sample(self, bands)?))
    }

    fn of_tiles(self, tiles: &Tiles) -> DrawnMaze {
        let maze = Maze::unmarked(tiles.grid(), MazeFormat::Tiles, Vec::new());
        self.placed(maze, tiles.bands, tiles.count(50..101), tiles.count(33..67))
    }

    fn of_lines(self, lines: &WallLines, bands: [Bands; 2]) -> DrawnMaze {
        let (walls, _) = lines.inner_walls_and_openings();
        self.placed(lines.maze(), bands, walls, lines.unclear())
    }

    fn placed(self, mut maze: Maze, bands: [Bands; 2], walls: usize, unclear: usize) -> DrawnMaze {
        maze.placement = Some(Placement::new(bands.map(|bands| bands.spacing)));
        let unexplained = unexplained_share(&maze, bands, self);
        DrawnMaze {
            maze,
            bands,
            walls,
            unclear,
            unexplained,
        }
    }
}

/// What a row or a column of pixels shows. Cells count from 1.
#[derive(Clone, Copy)]
enum Region {
    Cell(u32),
    /// The line after this cell.
    Line(u32),
    /// The pixel is on a boundary, where blur may make it anything, or in the outer line.
    Unsure,
}

/// Paints a reading back over the picture. Returns the pixels that it would paint in the wrong shade, as a share of the picture's wall pixels.
fn unexplained_share(maze: &Maze, bands: [Bands; 2], drawing: Drawing) -> f64 {
    let has_wall = |row, col, side| match maze.format {
        MazeFormat::Tiles => bands[0].is_line_dark,
        _ => maze.grid.has_thin_wall(Square::new(row, col), side),
    };
    let paints_wall = |down: Region, across: Region| match (down, across) {
        (Region::Cell(row), Region::Cell(col)) => Some(!maze.grid.is_open(Square::new(row, col))),
        (Region::Line(row), Region::Cell(col)) => Some(has_wall(row, col, Side::Down)),
        (Region::Cell(row), Region::Line(col)) => Some(has_wall(row, col, Side::Right)),
        // Posts may be drawn or not.
        _ => None,
    };
    let [rows, columns] = bands.map(parts);
    let (mut walls, mut wrong) = (0, 0);
    for (y, down) in rows {
        for &(x, across) in &columns {
            let is_wall = drawing.ink.at(y, x) >= drawing.contrast.threshold();
            walls += usize::from(is_wall);
            wrong += usize::from(paints_wall(down, across) == Some(!is_wall));
        }
    }
    wrong as f64 / walls.max(1) as f64
}

/// Evenly spaced pixels of the bands, each with what it shows.
fn parts(bands: Bands) -> Vec<(usize, Region)> {
    let part = |pixel: usize| {
        let position = pixel as f64 + 0.5;
        let nearest = ((position - bands.spacing.origin) / bands.spacing.pitch).round() as u32;
        let beyond_line = (position - bands.line_middle(nearest)).abs() - bands.line / 2.0;
        let cell = bands.spacing.cell_at(position);
        if beyond_line > JITTER && (1..=bands.count.into()).contains(&cell) {
            Region::Cell(cell as u32)
        } else if beyond_line < -JITTER && (1..bands.count).contains(&nearest) {
            Region::Line(nearest)
        } else {
            Region::Unsure
        }
    };
    let pixels = bands.line_pixels(0).start..bands.line_pixels(bands.count).end;
    sampled(&pixels).map(|pixel| (pixel, part(pixel))).collect()
}
