//! Reads a drawing on a pair of lattices, as tiles or as cells between thin walls.

use super::{
    bands::Bands,
    ink::{Area, Ink},
    lattice::{JITTER, Lattice},
    lines::WallLines,
    repaint::unexplained_share,
    shades::Contrast,
    tiles::Tiles,
};
use crate::{
    maze::{Maze, MazeFormat},
    placement::Placement,
};

/// An image, at one of the contrasts that could tell its walls from its floor.
#[derive(Clone, Copy)]
pub struct Drawing<'i> {
    pub ink: &'i Ink,
    pub contrast: Contrast,
}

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
