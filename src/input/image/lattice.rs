//! Chooses a drawing's lattice (the grid of cells over its pixels), and whether the maze has tiles or thin walls.
//!
//! Pairs of row and column periods are tried from the largest cell down. A pair is accepted if nearly all of its cells
//! are clearly wall or floor.

use super::{
    bands::Bands,
    ink::{Area, Ink},
    levels::Contrast,
    lines::WallLines,
    period::{Period, edges},
    tiles::Tiles,
};
use crate::input::{
    maze::{Maze, MazeFormat, Oddity},
    placement::Placement,
};

/// The largest share of unclear cells with which a lattice is accepted.
const MAX_UNCLEAR_SHARE: f64 = 0.08;
/// The smallest pitch (distance from one cell to the next), in pixels. Below it, a tile cannot be told from a pixel.
const MIN_PITCH: f64 = 1.5;
/// A few one-pixel walls can fit a pitch below this by chance, so such a lattice needs [`MIN_SMALL_CELLS`] a side.
const SMALL_PITCH: f64 = 8.0;
const MIN_SMALL_CELLS: u32 = 5;
/// The smallest width of a thin wall, in pixels.
const MIN_WALL_WIDTH: f64 = 0.5;
/// The least share of both wall and floor in a maze of tiles. With less, the drawing may have thin walls.
const MIN_MIXED_SHARE: f64 = 0.1;
/// The largest ratio of a cell's longer side to its shorter side.
const MAX_STRETCH: f64 = 1.8;
/// A cell whose sides have a larger ratio than this counts as stretched.
const NEARLY_SQUARE: f64 = 1.2;
/// The score, out of 2, from which a lattice counts as a close fit.
const CLOSE_FIT: f64 = 1.9;

pub struct Drawing<'i> {
    pub ink: &'i Ink,
    pub area: Area,
    pub contrast: Contrast,
}

/// The maze that one lattice gives.
struct Attempt {
    maze: Maze,
    /// The number of samples that are neither clearly wall nor clearly floor.
    unclear: usize,
    /// How well the edges fit the lattice: the sum of the scores of both axes.
    score: f64,
}

impl Drawing<'_> {
    pub fn find_maze(&self) -> Option<Maze> {
        let edges = edges(self.ink, &self.area, self.contrast);
        let across = edges.cols.periods();
        let mut pairs = Vec::new();
        for rows in edges.rows.periods() {
            pairs.extend(across.iter().map(|&cols| (rows, cols)));
        }
        let cell_area = |(rows, cols): &(Period, Period)| rows.period * cols.period;
        pairs.sort_by(|one, other| cell_area(other).total_cmp(&cell_area(one)));

        let mut best: Option<Attempt> = None;
        for (rows, cols) in pairs {
            // A finer lattice is always at least as clear, so to win it must also fit the edges better.
            if best.as_ref().is_some_and(|best| {
                best.unclear == 0 || best.score + 0.01 > rows.score + cols.score
            }) {
                continue;
            }
            if let Some(attempt) = self.attempt(rows, cols)
                && attempt.unclear as f64
                    <= attempt.maze.grid.size().area() as f64 * MAX_UNCLEAR_SHARE
                && best
                    .as_ref()
                    .is_none_or(|best| attempt.unclear < best.unclear)
            {
                best = Some(attempt);
            }
        }
        let mut best = best?;
        if best.is_loose() {
            best.maze.oddities.push(Oddity::LooseLattice);
        }
        Some(best.into_maze())
    }

    /// Reads the maze at the pitch that `--cell` gives. `None` if too few cells of that pitch fit.
    pub fn maze_at_pitch(&self, pitch: f64) -> Option<Maze> {
        let edges = edges(self.ink, &self.area, self.contrast);
        let attempt = self.attempt(edges.rows.period_near(pitch), edges.cols.period_near(pitch));
        let is_at_pitch = |attempt: &Attempt| {
            let placement = attempt.maze.placement.as_ref();
            placement.is_some_and(|placement| placement.cols.pitch > pitch - 1.0)
        };
        let whole_tiles = || {
            let rows = Bands::from_edge(&self.area.y, pitch);
            let cols = Bands::from_edge(&self.area.x, pitch);
            Some(tile_attempt(&self.tiles(rows, cols)?))
        };
        attempt
            .filter(is_at_pitch)
            .or_else(whole_tiles)
            .map(Attempt::into_maze)
    }

    fn attempt(&self, rows: Period, cols: Period) -> Option<Attempt> {
        let tiles = self.tiles(
            Bands::of_tiles(rows, &self.area.y),
            Bands::of_tiles(cols, &self.area.x),
        )?;
        let wall_share = match tiles.open_part() {
            Some((rows, cols)) => Tiles::sample(self.ink, self.contrast, rows, cols).wall_share(),
            None => 1.0,
        };
        let is_mixed = (MIN_MIXED_SHARE..=1.0 - MIN_MIXED_SHARE).contains(&wall_share);
        let mut attempt = None;
        if !is_mixed {
            attempt = self.thin_walls(rows, cols);
        }
        if attempt.is_none() && wall_share > 0.0 && wall_share < 1.0 {
            attempt = Some(tile_attempt(&tiles.without_solid_margin()));
        }
        let score = rows.score + cols.score;
        attempt.map(|attempt| Attempt { score, ..attempt })
    }

    fn tiles(&self, rows: Bands, cols: Bands) -> Option<Tiles> {
        let shorter = rows.spacing.pitch.min(cols.spacing.pitch);
        let longer = rows.spacing.pitch.max(cols.spacing.pitch);
        let min_count = if shorter < SMALL_PITCH {
            MIN_SMALL_CELLS
        } else {
            2
        };
        let is_likely = shorter >= MIN_PITCH
            && longer <= shorter * MAX_STRETCH
            && rows.count.min(cols.count) >= min_count;
        is_likely.then(|| Tiles::sample(self.ink, self.contrast, rows, cols))
    }

    fn thin_walls(&self, rows: Period, cols: Period) -> Option<Attempt> {
        if [rows, cols]
            .iter()
            .any(|axis| axis.wall < MIN_WALL_WIDTH || axis.period - axis.wall < 1.0)
        {
            return None;
        }
        let all = self.tiles(
            Bands::of_thin_walls(rows, &self.area.y),
            Bands::of_thin_walls(cols, &self.area.x),
        )?;
        let (down, across) = all.open_part()?;
        let corridors = self.tiles(down, across)?;
        if corridors.wall_share() > MIN_MIXED_SHARE {
            return None;
        }
        let lines = WallLines::sample(self.ink, self.contrast, down, across)?;
        let mut maze = placed(lines.maze(), &corridors, "cells between thin walls");
        if cols.wall * 2.0 > cols.period {
            maze.oddities.push(Oddity::WallsWiderThanCorridors);
        }
        Some(Attempt {
            maze,
            unclear: lines.unclear(),
            score: 0.0,
        })
    }
}

fn tile_attempt(tiles: &Tiles) -> Attempt {
    let maze = Maze::unmarked(tiles.grid(), MazeFormat::Tiles, Vec::new());
    Attempt {
        maze: placed(maze, tiles, "tiles"),
        unclear: tiles.unclear(),
        score: 0.0,
    }
}

fn placed(mut maze: Maze, cells: &Tiles, kind: &str) -> Maze {
    let placement = Placement {
        rows: cells.rows.spacing,
        cols: cells.cols.spacing,
        drawing: None,
    };
    let pitch = (placement.cols.pitch * 10.0).round() / 10.0;
    maze.notes
        .push(format!("{} {kind}, {pitch} pixels apart", cells.size()));
    maze.placement = Some(placement);
    maze
}

impl Attempt {
    /// Whether the lattice fits poorly and has stretched cells. Letters or arrows in the cells can pass for walls of a
    /// finer lattice, along one axis more than the other.
    fn is_loose(&self) -> bool {
        let is_stretched = |placement: &Placement| {
            let (down, across) = (placement.rows.pitch, placement.cols.pitch);
            down.max(across) > down.min(across) * NEARLY_SQUARE
        };
        self.score < CLOSE_FIT && self.maze.placement.as_ref().is_some_and(is_stretched)
    }

    fn into_maze(mut self) -> Maze {
        if self.unclear > 0 {
            self.maze.oddities.push(Oddity::UnclearCells(self.unclear));
        }
        self.maze
    }
}
