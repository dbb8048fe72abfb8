//! Seeded mazes, walled all round but for an entry in the top row and an exit in the bottom row.
//!
//! Perfect and braided mazes are carved between the squares whose row and column are both even:
//!
//! ```text
//! # #####
//! #o o o#      o  always open
//! ##### #
//! #o o o#
//! ##### #
//! ```
//!
//! A seed must always give the same maze, so the order in which random numbers are drawn must not change.

use fastrand::Rng;
use gridsweep_base::{InvalidValue, text_form::unknown_name};
use strum::{EnumString, VariantNames};

use super::{
    cells::Grid,
    size::Size,
    square::{Side, Square},
};
use crate::grid::SquareExt;

/// The kinds of maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", parse_err_ty = InvalidValue, parse_err_fn = not_a_kind)]
pub enum Kind {
    /// Exactly one route between any two squares
    Perfect,
    /// A perfect maze with half of its dead ends opened into loops
    Braided,
    /// Square rooms joined by doors
    Rooms,
    /// An open field with walls scattered over it; it may have no route
    Obstacles,
    /// Hills that cost from 1 to 9, with no walls; read it with --costs numbers
    Terrain,
}

fn not_a_kind(text: &str) -> InvalidValue {
    unknown_name::<Kind>(text, "kind of maze").into()
}

/// The shortest side that leaves a square inside the outer wall.
pub const MIN_SIDE: u32 = 3;
/// The distance from one wall between rooms to the next.
const ROOM_PITCH: u32 = 8;
/// The distance between the random heights that a terrain runs through.
const HILL_PITCH: u32 = 8;
/// The square below the entry.
const FIRST_CARVED: Square = Square::new(2, 2);

/// The same arguments give the same maze on every machine. `wall_share` is for [`Kind::Obstacles`].
pub fn generate(kind: Kind, size: Size, seed: u64, wall_share: f64) -> Grid {
    let rng = &mut Rng::with_seed(seed);
    let mut grid = match kind {
        Kind::Perfect => perfect(size, rng),
        Kind::Braided => braid(perfect(size, rng), rng),
        Kind::Rooms => rooms(size, rng),
        Kind::Obstacles => obstacles(size, wall_share, rng),
        Kind::Terrain => return hills(size, rng),
    };
    open_entry_and_exit(&mut grid);
    grid
}

fn open_entry_and_exit(grid: &mut Grid) {
    grid.open(FIRST_CARVED.shifted(Side::Up.shift()));
    grid.open(FIRST_CARVED);

    // On a side of even length the last carved square is one short of the wall, so the exit is longer.
    let last_even_below = |side: u32| (side - 1) / 2 * 2;
    let col = last_even_below(grid.cols());
    for row in last_even_below(grid.rows())..=grid.rows() {
        grid.open(Square::new(row, col));
    }
}

/// Whether `square` is within the outer wall.
fn is_inside(size: Size, square: Square) -> bool {
    (2..size.rows).contains(&square.row) && (2..size.cols).contains(&square.col)
}

/// A way from one carved square to the next.
#[derive(Clone, Copy)]
struct Passage {
    /// The square between the two, which is wall until the passage is opened.
    door: Square,
    beyond: Square,
}

/// The passages from `square`, open or not, that stay within the outer wall.
fn passages(size: Size, square: Square) -> impl Iterator<Item = Passage> {
    let all = Side::ALL.map(|side| {
        let door = square.shifted(side.shift());
        let beyond = door.shifted(side.shift());
        Passage { door, beyond }
    });
    all.into_iter()
        .filter(move |passage| is_inside(size, passage.beyond))
}

/// One of `options` at random. With none, it draws no number.
fn pick(rng: &mut Rng, options: impl Iterator<Item = Passage>) -> Option<Passage> {
    let options: Vec<Passage> = options.collect();
    if options.is_empty() {
        return None;
    }
    // A `u32`, because the draw of a `usize` depends on the machine's word size.
    let index = rng.u32(..options.len() as u32);
    Some(options[index as usize])
}

/// A random depth-first walk that never enters a square twice.
fn perfect(size: Size, rng: &mut Rng) -> Grid {
    let mut grid = Grid::from_fn(size, |square| square == FIRST_CARVED);
    let mut path = vec![FIRST_CARVED];
    while let Some(&here) = path.last() {
        let unvisited = passages(size, here).filter(|passage| !grid.is_open(passage.beyond));
        if let Some(passage) = pick(rng, unvisited) {
            grid.open(passage.door);
            grid.open(passage.beyond);
            path.push(passage.beyond);
        } else {
            path.pop();
        }
    }
    grid
}

/// Tosses a coin at each dead end of a perfect maze, and on heads opens a second way out of it.
fn braid(mut grid: Grid, rng: &mut Rng) -> Grid {
    let size = grid.size();
    for square in size.squares() {
        let is_carved = square.row % 2 == 0 && square.col % 2 == 0 && grid.is_open(square);
        if !is_carved {
            continue;
        }
        let ways_out = passages(size, square)
            .filter(|passage| grid.is_open(passage.door))
            .count();
        if ways_out == 1 && rng.bool() {
            let closed = passages(size, square).filter(|passage| !grid.is_open(passage.door));
            if let Some(passage) = pick(rng, closed) {
                grid.open(passage.door);
            }
        }
    }
    grid
}

/// A lattice of walls, with a door at a random place in the top wall and the left wall of each room.
fn rooms(size: Size, rng: &mut Rng) -> Grid {
    let mut grid = Grid::from_fn(size, |square| {
        is_inside(size, square)
            && !is_partition(square.row, size.rows)
            && !is_partition(square.col, size.cols)
    });
    for corner in size.squares() {
        if !is_partition(corner.row, size.rows) || !is_partition(corner.col, size.cols) {
            continue;
        }
        let top_door = Square::new(corner.row, place_door(rng, corner.col, size.cols));
        let left_door = Square::new(place_door(rng, corner.row, size.rows), corner.col);
        for door in [top_door, left_door] {
            if is_inside(size, door) {
                grid.open(door);
            }
        }
    }
    grid
}

/// Whether the row or column `index`, of `count`, is the top or left wall of some rooms. There is none just before the
/// outer wall, where the rooms would have no floor.
fn is_partition(index: u32, count: u32) -> bool {
    index % ROOM_PITCH == 1 && index + 1 < count
}

/// A random row or column within the room that begins after `partition`. The grid has `count` rows or columns.
fn place_door(rng: &mut Rng, partition: u32, count: u32) -> u32 {
    let next_wall = (partition + ROOM_PITCH).min(count);
    rng.u32(partition + 1..next_wall)
}

fn obstacles(size: Size, wall_share: f64, rng: &mut Rng) -> Grid {
    Grid::from_fn(size, |square| {
        is_inside(size, square) && rng.f64() >= wall_share
    })
}

/// Value noise: random heights on a coarse lattice, and straight slopes between them.
fn hills(size: Size, rng: &mut Rng) -> Grid {
    let [rows, cols] = [size.rows, size.cols].map(|side| side / HILL_PITCH + 2);
    let heights: Vec<u32> = (0..rows * cols).map(|_| rng.u32(1..=9)).collect();
    let slope = |from: u32, to: u32, at: u32| {
        from * (HILL_PITCH - at % HILL_PITCH) + to * (at % HILL_PITCH)
    };
    let terrain = Grid::from_costs::<gridsweep_base::InvalidValue>(size, |Square { row, col }| {
        let [above, below] = [0, 1].map(|down| {
            let left = ((row / HILL_PITCH + down) * cols + col / HILL_PITCH) as usize;
            slope(heights[left], heights[left + 1], col)
        });
        Ok((f64::from(slope(above, below, row)) / f64::from(HILL_PITCH * HILL_PITCH)).round())
    });
    terrain.expect("1 to 9 are costs")
}
