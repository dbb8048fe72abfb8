//! Where straight jumps in one direction end, as a bit for each cell.
//!
//! The bits are laid out so that a jump always runs toward higher bits: row by row for right and left, column by column
//! for down and up, and backward for left and up. The end of a jump is then the next bit that is set:
//!
//! ```text
//! # # . . . #
//! x . . . . #      going right from x, a wall's corner is passed after two cells,
//!   0 1 0 0 1      and the next jump runs into the wall
//! ```

use crate::grid::{Cell, Direction, DirectionSet, Grid, Side, Square, Steps};

/// The bits that one load is sure to cover: of the 64 loaded, up to a byte lies before the first bit wanted.
const BITS_PER_LOAD: usize = 56;
/// Bytes of stops after the last cell, so that a load never passes the end.
const PADDING_BYTES: usize = 16;

/// The cells at which a jump in one straight direction ends.
pub struct JumpStops {
    bits: Vec<u8>,
    layout: BitLayout,
}

impl JumpStops {
    pub fn new(grid: &Grid, steps: &Steps, direction: Direction) -> Self {
        // The stops take one byte per cell at first, so that the compiler can vectorise the loops.
        let by_cell = find_stops(grid, steps, direction);
        let layout = BitLayout::new(grid, direction);
        let mut by_bit = vec![1; (grid.cell_count() / 8 + PADDING_BYTES) * 8];
        for (row, line) in (0..).zip(by_cell.chunks(grid.stride() as usize)) {
            for (col, &stop) in (0..).zip(line) {
                by_bit[layout.bit(Square::new(row, col))] = stop;
            }
        }
        let (eights, _) = by_bit.as_chunks();
        let bits = eights.iter().map(pack_bits).collect();
        Self { bits, layout }
    }

    /// Sets whether jumps stop at `square`, and says whether they did.
    pub fn replace(&mut self, square: Square, is_stop: bool) -> bool {
        let bit = self.layout.bit(square);
        let byte = &mut self.bits[bit / 8];
        let mask = 1 << (bit % 8);
        let was_stop = *byte & mask != 0;
        if is_stop {
            *byte |= mask;
        } else {
            *byte &= !mask;
        }
        was_stop
    }

    /// How many cells beyond `from` the first stop or wall is.
    #[inline]
    pub fn distance(&self, from: Square) -> u32 {
        let first = self.layout.bit(from) + 1;
        let mut bit = first;
        loop {
            let bytes = self.bits[bit / 8..]
                .first_chunk()
                .expect("the bits end in padding");
            let ahead = u64::from_le_bytes(*bytes) >> (bit % 8);
            if ahead != 0 {
                return (bit - first) as u32 + 1 + ahead.trailing_zeros();
            }
            bit += BITS_PER_LOAD;
        }
    }
}

/// A square's bit is `origin + row * per_row + col * per_col`.
struct BitLayout {
    origin: i32,
    per_row: i32,
    per_col: i32,
}

impl BitLayout {
    /// The layout in which a step in `direction` leads to the next bit.
    fn new(grid: &Grid, direction: Direction) -> Self {
        // The ring of wall has bits too.
        let height = grid.rows() as i32 + 2;
        let width = grid.cols() as i32 + 2;
        match Side::ALL[usize::from(direction)] {
            Side::Up => Self {
                origin: height - 1,
                per_row: -1,
                per_col: height,
            },
            Side::Right => Self {
                origin: 0,
                per_row: width,
                per_col: 1,
            },
            Side::Down => Self {
                origin: 0,
                per_row: 1,
                per_col: height,
            },
            Side::Left => Self {
                origin: width - 1,
                per_row: width,
                per_col: -1,
            },
        }
    }

    #[inline]
    fn bit(&self, square: Square) -> usize {
        (self.origin + square.row as i32 * self.per_row + square.col as i32 * self.per_col) as usize
    }
}

/// For each cell, 1 if a jump in `direction` ends there and 0 if it goes on.
fn find_stops(grid: &Grid, steps: &Steps, direction: Direction) -> Vec<u8> {
    let back = Steps::reverse(direction);
    let backward: DirectionSet = 1 << back;
    let sideways: DirectionSet = 1 << ((direction + 1) % 4) | 1 << ((direction + 3) % 4);

    // The ring's top and bottom rows are left as stops: their cells may have no cell behind them.
    let first = grid.stride() as usize;
    let end = grid.cell_count() - first;
    let exits_here = &steps.all_exits()[first..end];
    let exits_behind = &steps.all_exits()[steps.flat_target(first as Cell, back) as usize..];

    let mut stops = vec![1; grid.cell_count()];
    for ((stop, here), behind) in stops[first..end]
        .iter_mut()
        .zip(exits_here)
        .zip(exits_behind)
    {
        // Moves go both ways, so a cell with no way back cannot be entered.
        let is_blocked = here & backward == 0;
        let passes_corner = here & !behind & sideways != 0;
        *stop = u8::from(is_blocked | passes_corner);
    }
    stops
}

/// Packs eight bytes, each 0 or 1, into one. The product adds eight shifted copies of the word, and in its top byte
/// each copy supplies one bit:
///
/// ```text
/// word       0000000h 0000000g ... 0000000b 0000000a
/// product    hgfedcba ........ ... ........ ........
/// ```
fn pack_bits(bytes: &[u8; 8]) -> u8 {
    (u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
