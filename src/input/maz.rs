//! The micromouse `.maz` format.

use super::{
    reader::{Hints, Reading},
    wall_bits::thin_wall_maze,
};
use crate::grid::{Size, Square};

/// `.maz`: byte 16x + y has the bits N, E, S, W = 1, 2, 4, 8, which are those of `Side`.
pub fn read(bytes: &[u8], _: &Hints) -> Reading {
    let is_maz = bytes.len() == 256
        && bytes.iter().all(|&walls| walls < 16)
        && !bytes.trim_ascii().is_empty();
    let walls = |square: Square| bytes[(16 * (square.col - 1) + 16 - square.row) as usize];
    is_maz.then(|| thin_wall_maze(Size { rows: 16, cols: 16 }, walls))
}
