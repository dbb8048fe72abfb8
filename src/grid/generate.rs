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

use fastrand::Rng;

use super::{cells::Grid, side::Side, size::Size, square::Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// Exactly one route between any two squares
    Perfect,
    /// A perfect maze with half of its dead ends opened into loops
    Braided,
    /// Square rooms joined by doors
    Rooms,
    /// An open field with walls scattered over it; it may have no route
    Obstacles,
}

pub const MIN_SIDE: u32 = 3;
const ROOM_PITCH: u32 = 8;

/// The same arguments give the same maze on every machine. `wall_share` is for [`Kind::Obstacles`].
pub fn generate(kind: Kind, size: Size, seed: u64, wall_share: f64) -> Grid {
    let rng = &mut Rng::with_seed(seed);
    let mut grid = match kind {
        Kind::Perfect => perfect(size, rng),
        Kind::Braided => braid(perfect(size, rng), rng),
        Kind::Rooms => rooms(size, rng),
        Kind::Obstacles => Grid::from_fn(size, |square| {
            is_inside(size, square) && rng.f64() >= wall_share
        }),
    };
    // On a side of even length the last carved square is one short of the wall.
    let last = Square::new((size.rows - 1) & !1, (size.cols - 1) & !1);
    let exit = (last.row..=size.rows).map(|row| Square::new(row, last.col));
    [Square::new(1, 2), Square::new(2, 2)]
        .into_iter()
        .chain(exit)
        .for_each(|square| grid.open(square));
    grid
}

fn is_inside(size: Size, square: Square) -> bool {
    (2..size.rows).contains(&square.row) && (2..size.cols).contains(&square.col)
}

/// The wall on each side of `square`, with the carved square behind it.
fn doors(size: Size, square: Square) -> impl Iterator<Item = (Square, Square)> {
    let doors = Side::ALL
        .map(Side::shift)
        .map(|shift| (square.shifted(shift), square.shifted(shift).shifted(shift)));
    doors
        .into_iter()
        .filter(move |&(_, beyond)| is_inside(size, beyond))
}

fn pick<T>(rng: &mut Rng, options: impl Iterator<Item = T>) -> Option<T> {
    let mut options: Vec<T> = options.collect();
    (!options.is_empty()).then(|| options.swap_remove(rng.u32(..options.len() as u32) as usize))
}

/// A random depth-first walk that never enters a square twice.
fn perfect(size: Size, rng: &mut Rng) -> Grid {
    let mut grid = Grid::from_fn(size, |square| square == Square::new(2, 2));
    let mut path = vec![Square::new(2, 2)];
    while let Some(&here) = path.last() {
        if let Some((door, beyond)) = pick(
            rng,
            doors(size, here).filter(|&(_, beyond)| !grid.is_open(beyond)),
        ) {
            grid.open(door);
            grid.open(beyond);
            path.push(beyond);
        } else {
            path.pop();
        }
    }
    grid
}

fn braid(mut grid: Grid, rng: &mut Rng) -> Grid {
    let size = grid.size();
    for square in size
        .squares()
        .filter(|square| square.row % 2 == 0 && square.col % 2 == 0)
    {
        let ways_out = doors(size, square)
            .filter(|&(door, _)| grid.is_open(door))
            .count();
        if grid.is_open(square)
            && ways_out == 1
            && rng.bool()
            && let Some((door, _)) = pick(
                rng,
                doors(size, square).filter(|&(door, _)| !grid.is_open(door)),
            )
        {
            grid.open(door);
        }
    }
    grid
}

fn rooms(size: Size, rng: &mut Rng) -> Grid {
    let is_partition = |index: u32, side: u32| index % ROOM_PITCH == 1 && index + 1 < side;
    let mut grid = Grid::from_fn(size, |square| {
        is_inside(size, square)
            && !is_partition(square.row, size.rows)
            && !is_partition(square.col, size.cols)
    });
    for corner in size
        .squares()
        .filter(|at| is_partition(at.row, size.rows) && is_partition(at.col, size.cols))
    {
        let mut along = |index: u32, side: u32| rng.u32(index + 1..(index + ROOM_PITCH).min(side));
        let top = Square::new(corner.row, along(corner.col, size.cols));
        let left = Square::new(along(corner.row, size.rows), corner.col);
        [top, left]
            .into_iter()
            .filter(|&door| is_inside(size, door))
            .for_each(|door| grid.open(door));
    }
    grid
}
