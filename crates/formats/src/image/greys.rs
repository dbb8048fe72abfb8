//! Finds the tiles or the lines of a maze that have neither the shade of its floor nor that of its walls.
//!
//! They are called *greys*, though they can be in colour. Only a few patterns show whether they are walls.

use std::sync::Arc;

use gridsweep_solve::grid::{Grid, Side, Square, SquareExt};
use rustc_hash::FxHashSet;

use super::{
    ends::{tiles_of_plain_ends, tiles_under},
    ink::{Ink, MIN_CONTRAST},
    shades::{Shade, least_plain_wall},
    spots::Spot,
    tiles::Bands,
    walls::Walls,
};
use crate::maze::{Maze, MazeFormat};

/// Fewer tiles than this can lie between two ends, or in a corner, by chance.
const MIN_ROUTE_TILES: usize = 3;
/// JPEG moves the colour of a plain tile by less than this.
const MIN_TINT: u8 = 48;

#[derive(Default)]
pub struct Greys {
    tiles: FxHashSet<Square>,
    lines: FxHashSet<(Square, Side)>,
    /// Whether they are walls, if their pattern shows it.
    pub are_walls: Option<bool>,
    /// Whether as walls they would leave no way out of a marked end, as the cells that a search tried would.
    shut_in_an_end: bool,
}

impl Greys {
    /// `ink` still has what is drawn in colour. So have its `channels`, which a grey image lacks. `bands` is `None` if
    /// a pixel is a cell.
    pub fn find(
        maze: &Maze,
        bands: Option<[Bands; 2]>,
        ink: &Ink,
        channels: impl Iterator<Item = Ink>,
        spots: &[Spot],
    ) -> Self {
        if let (MazeFormat::ThinWalls { gaps, .. }, Some(bands)) = (&maze.format, bands) {
            let mut lines = FxHashSet::from_iter(grey_lines(&maze.grid, gaps, bands, ink));
            for channel in channels {
                lines.extend(grey_lines(&maze.grid, gaps, bands, &channel));
            }
            return Self {
                lines,
                ..Self::default()
            };
        }
        let ends = tiles_of_plain_ends(maze, spots);
        let inks = tile_inks(maze, bands, ink, Sample::Lightest);
        let mut tiles = grey_tiles(&maze.grid, &inks, bands.is_none());
        tiles.extend(coloured_tiles(maze, bands, channels));
        tiles.retain(|tile| !ends.contains(tile));
        let are_walls = judge_by_pattern(&maze.grid, &tiles, &ends);
        let is_shut_in = |&end: &Square| {
            let mut ways = neighbours(end).into_iter();
            ways.clone().any(|next| tiles.contains(&next))
                && ways.all(|next| tiles.contains(&next) || !maze.grid.is_open(next))
        };
        Self {
            shut_in_an_end: ends.iter().any(is_shut_in),
            tiles,
            are_walls,
            ..Self::default()
        }
    }

    pub fn count(&self) -> usize {
        self.tiles.len() + self.lines.len()
    }

    /// Whether `spot` is some of these tiles.
    pub fn include(&self, maze: &Maze, spot: &Spot) -> bool {
        let tiles = tiles_under(maze, spot);
        tiles.iter().any(|tile| self.tiles.contains(tile))
    }

    /// The values of `--wall` that are worth offering, if the walls are dark.
    pub fn plausible_walls(&self) -> Vec<Walls> {
        if self.count() == 0 {
            vec![Walls::Dark]
        } else if self.shut_in_an_end {
            vec![Walls::Darkest]
        } else {
            vec![Walls::Dark, Walls::Darkest]
        }
    }

    /// Whether they are to be walls, if the image is read with these `walls`.
    pub fn become_walls(&self, walls: Walls) -> bool {
        walls.include_greys() && self.are_walls != Some(false)
    }

    /// Makes them walls of `maze`, or floor.
    pub fn settle(&self, maze: &mut Maze, walls: Walls) {
        let are_walls = self.become_walls(walls);
        let grid = &maze.grid;
        if self
            .tiles
            .iter()
            .any(|&tile| grid.is_open(tile) == are_walls)
        {
            let is_open = |square| match self.tiles.contains(&square) {
                true => !are_walls,
                false => grid.is_open(square),
            };
            maze.grid = Grid::from_fn(grid.size(), is_open).into();
        }
        for &(square, side) in self.lines.iter().filter(|_| are_walls) {
            if maze.grid.size().contains(square.shifted(side.shift())) {
                Arc::make_mut(&mut maze.grid).add_thin_wall(square, side);
            } else if let MazeFormat::ThinWalls { gaps, .. } = &mut maze.format {
                gaps.retain(|&gap| gap != square);
            }
        }
    }
}

fn neighbours(square: Square) -> [Square; 4] {
    Side::ALL.map(|side| square.shifted(side.shift()))
}

/// Which of a tile's samples stands for it.
#[derive(Clone, Copy)]
enum Sample {
    /// A letter or a thin route, being darker, does not count.
    Lightest,
    /// A route through the middle does not count, even in a channel in which it is lighter than the floor.
    Corner,
}

/// The ink of each tile, row by row.
fn tile_inks(maze: &Maze, bands: Option<[Bands; 2]>, ink: &Ink, taken: Sample) -> Vec<u8> {
    let mut inks = Vec::new();
    if let Some(bands) = bands {
        let [rows, cols] = bands.each_ref().map(Bands::insides);
        for ys in &rows {
            for xs in &cols {
                let mut samples = ys
                    .iter()
                    .flat_map(|&y| xs.iter().map(move |&x| ink.at(y, x)));
                inks.extend(match taken {
                    Sample::Lightest => samples.min(),
                    Sample::Corner => samples.next(),
                });
            }
        }
    } else if let Some(placement) = &maze.placement {
        let [top, left] = [placement.rows, placement.cols].map(|spacing| spacing.origin as usize);
        for y in top..top + maze.grid.rows() as usize {
            inks.extend(ink.row(y, &(left..left + maze.grid.cols() as usize)));
        }
    }
    inks
}

fn grey_tiles(grid: &Grid, inks: &[u8], are_pixels: bool) -> FxHashSet<Square> {
    let shades = shades_of(inks);
    let (open, walls) = (grid.open_count(), inks.len() - grid.open_count());
    let floor = shades.iter().find(|(_, count)| count * 5 >= open);
    let wall = shades.iter().rfind(|(_, count)| count * 10 >= walls);
    let (Some((floor, floors)), Some((wall, _))) = (floor, wall) else {
        return FxHashSet::default();
    };
    // The counts spare a large image the search. They prove nothing of tiles, where a wall can have a light sample.
    if floor == wall || are_pixels && shades.len() == 2 && *floors == open {
        return FxHashSet::default();
    }
    let least_wall = least_plain_wall(floor, wall);
    let is_grey = |&(square, &ink): &(Square, &u8)| match grid.is_open(square) {
        true => ink > *floor.end(),
        false => ink < least_wall,
    };
    let tiles = grid.size().squares().zip(inks);
    tiles.filter(is_grey).map(|(square, _)| square).collect()
}

/// The tiles that only their colour sets apart, such as yellow among white, silver among tan, or blue among black. Such a
/// tile is far from the floor, with more ink in one of the `channels`, and has much less ink than the walls in one.
fn coloured_tiles(
    maze: &Maze,
    bands: Option<[Bands; 2]>,
    channels: impl Iterator<Item = Ink>,
) -> Vec<Square> {
    let grid = &maze.grid;
    let mut tints = Vec::new();
    for channel in channels {
        let [inks, corners] =
            [Sample::Lightest, Sample::Corner].map(|taken| tile_inks(maze, bands, &channel, taken));
        let [floor, wall] = [true, false].map(|are_open| {
            let tiles = grid.size().squares().zip(&corners);
            let of_kind = tiles.filter(|&(square, _)| grid.is_open(square) == are_open);
            median(of_kind.map(|(_, &ink)| ink).collect())
        });
        tints.resize(inks.len(), Tint::default());
        for (tint, ink) in tints.iter_mut().zip(inks) {
            tint.above_floor = tint.above_floor.max(ink.saturating_sub(floor));
            tint.below_floor = tint.below_floor.max(floor.saturating_sub(ink));
            tint.below_walls = tint.below_walls.max(wall.saturating_sub(ink));
        }
    }
    let distances = Vec::from_iter(tints.iter().map(Tint::distance));
    // Noise and shading spread the plain tiles out, but leave no gap among them.
    let Some((plain, _)) = shades_of(&distances).into_iter().next() else {
        return Vec::new();
    };
    let tiles = grid.size().squares().zip(distances);
    let coloured = tiles.filter(|&(_, distance)| distance > MIN_TINT.max(*plain.end()));
    coloured.map(|(square, _)| square).collect()
}

/// The most that a tile's ink differs from the floor's and from the walls', in any channel.
#[derive(Clone, Default)]
struct Tint {
    above_floor: u8,
    below_floor: u8,
    below_walls: u8,
}

impl Tint {
    /// The distance to the nearer of floor and walls. A tile that is only lighter than the floor is floor.
    fn distance(&self) -> u8 {
        if self.above_floor == 0 {
            return 0;
        }
        let to_floor = self.above_floor.saturating_add(self.below_floor);
        to_floor.min(self.below_walls)
    }
}

/// 0 if there are no inks.
fn median(mut inks: Vec<u8>) -> u8 {
    match inks.len() {
        0 => 0,
        count => *inks.select_nth_unstable(count / 2).1,
    }
}

/// Whether the `greys` are walls. They are floor in a chequered floor and in a route, and walls between darker posts.
fn judge_by_pattern(
    grid: &Grid,
    greys: &FxHashSet<Square>,
    ends: &FxHashSet<Square>,
) -> Option<bool> {
    if greys.is_empty() {
        return None;
    }
    let is_end = |square: &Square| !grid.size().contains(*square) || ends.contains(square);
    let are_all_apart = |are_open: bool| {
        let is_plain = |square: &Square| {
            grid.is_open(*square) == are_open && !is_end(square) && !greys.contains(square)
        };
        let mut plain = grid.size().squares().filter(is_plain).peekable();
        plain.peek().is_some() && plain.all(|square| !neighbours(square).iter().any(is_plain))
    };
    // A route leads on both ways from each of its tiles: to another, to an end, or out of the maze.
    let is_of_route = |&square: &Square| {
        let leads_on = |next: &&Square| greys.contains(next) || is_end(next);
        grid.is_open(square) && neighbours(square).iter().filter(leads_on).count() == 2
    };
    let reaches_an_end = |&square: &Square| neighbours(square).iter().any(is_end);
    let is_route = greys.len() >= MIN_ROUTE_TILES
        && greys.iter().all(is_of_route)
        && greys.iter().any(reaches_an_end);
    if is_route || are_all_apart(true) {
        return Some(false);
    }
    // Lone dark tiles are posts only if the greys join them up. Otherwise they are obstacles.
    let joins_posts = |&square: &Square| {
        neighbours(square)
            .iter()
            .any(|next| !grid.is_open(*next) && !is_end(next) && !greys.contains(next))
    };
    (are_all_apart(false) && greys.iter().all(joins_posts)).then_some(true)
}

/// The open sides along which a line is drawn, unless one is drawn along all of them.
fn grey_lines(grid: &Grid, gaps: &[Square], bands: [Bands; 2], ink: &Ink) -> Vec<(Square, Side)> {
    let insides = bands.each_ref().map(Bands::insides);
    let inside = |axis: usize, cell: u32| &insides[axis][cell as usize - 1];
    // A route that is drawn through the middle can be lighter than the floor in one channel.
    let floor_of = |square: Square| {
        let (ys, xs) = (inside(0, square.row), inside(1, square.col));
        ink.at(ys[ys.len() / 2], xs[xs.len() / 2])
            .max(ink.at(ys[0], xs[0]))
    };
    let is_inner = |square: Square, side: Side| grid.size().contains(square.shifted(side.shift()));
    let line_ink = |square: Square, side: Side| {
        let (axis, line, cell) = match side {
            Side::Up => (0, square.row - 1, square.col),
            Side::Down => (0, square.row, square.col),
            Side::Left => (1, square.col - 1, square.row),
            Side::Right => (1, square.col, square.row),
        };
        let across = bands[axis].line_pixels(line);
        let darkest = |&place: &usize| ink.darkest_across(axis, across.clone(), place);
        let lightest = inside(1 - axis, cell)
            .iter()
            .map(darkest)
            .min()
            .unwrap_or(0);
        // A shaded cell reaches to its sides, and is no line.
        let mut floor = floor_of(square);
        if is_inner(square, side) {
            floor = floor.max(floor_of(square.shifted(side.shift())));
        }
        lightest.saturating_sub(floor)
    };

    let mut sides = Vec::new();
    for square in grid.size().squares() {
        for side in [Side::Down, Side::Right] {
            if is_inner(square, side) && !grid.has_thin_wall(square, side) {
                sides.push((square, side));
            }
        }
    }
    for &gap in gaps {
        let outer = Side::ALL.into_iter().filter(|&side| !is_inner(gap, side));
        sides.extend(
            outer
                .min_by_key(|&side| line_ink(gap, side))
                .map(|side| (gap, side)),
        );
    }
    let inks = Vec::from_iter(sides.iter().map(|&(square, side)| line_ink(square, side)));
    let shades = shades_of(&inks);
    let Some((open, _)) = shades.iter().find(|(_, count)| count * 5 >= inks.len()) else {
        return Vec::new();
    };
    let lines = sides
        .into_iter()
        .zip(inks)
        .filter(|(_, ink)| ink > open.end());
    lines.map(|(side, _)| side).collect()
}

/// Groups inks that look alike, from the lightest, and counts each group.
fn shades_of(inks: &[u8]) -> Vec<(Shade, usize)> {
    // Most inks are equal, and in one table each count would wait for the one before.
    let mut tables = [[0_usize; 256]; 4];
    for (index, &ink) in inks.iter().enumerate() {
        tables[index % 4][usize::from(ink)] += 1;
    }
    let counts = (0..256).map(|ink| tables.iter().map(|table| table[ink]).sum::<usize>());
    let used = Vec::from_iter((0..=u8::MAX).zip(counts).filter(|&(_, count)| count > 0));
    let groups = used.chunk_by(|(one, _), (next, _)| next - one < MIN_CONTRAST);
    let shade = |group: &[(u8, usize)]| {
        let count = group.iter().map(|(_, count)| count).sum();
        (group[0].0..=group[group.len() - 1].0, count)
    };
    groups.map(shade).collect()
}
