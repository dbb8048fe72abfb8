//! Where straight jumps end, as a bit for each cell.

use crate::grid::{Cell, Grid, Square, Steps};

/// The cells at which a jump in one direction ends, numbered so that the jump runs toward higher bits.
pub struct JumpStops {
    bits: Vec<u8>,
    /// A square's bit is `origin + row * per_row + col * per_col`.
    origin: i32,
    per_row: i32,
    per_col: i32,
}

impl JumpStops {
    pub fn new(grid: &Grid, steps: &Steps, direction: u8) -> Self {
        let (height, width) = (grid.rows() as i32 + 2, grid.cols() as i32 + 2);
        let (origin, per_row, per_col) = [
            (height - 1, -1, height),
            (0, width, 1),
            (0, 1, height),
            (width - 1, width, -1),
        ][usize::from(direction)];
        // A byte a cell first, in loops that the compiler vectorises.
        let (exits, inner) = (
            steps.all_exits(),
            width as usize..grid.cell_count() - width as usize,
        );
        let behind =
            &exits[steps.target(inner.start as Cell, Steps::reverse(direction)) as usize..];
        let (back, sideways) = (
            1 << Steps::reverse(direction),
            if direction.is_multiple_of(2) {
                0b1010
            } else {
                0b0101
            },
        );
        let mut stops = vec![1; grid.cell_count()];
        for ((stop, here), behind) in stops[inner.clone()]
            .iter_mut()
            .zip(&exits[inner])
            .zip(behind)
        {
            *stop = u8::from((here & back == 0) | (here & !behind & sideways != 0));
        }
        let mut in_lanes = vec![1; (grid.cell_count() / 8 + 16) * 8];
        for (row, stops) in (0..).zip(stops.chunks(width as usize)) {
            (0..).zip(stops).for_each(|(col, &stop)| {
                in_lanes[(origin + row * per_row + col * per_col) as usize] = stop
            });
        }
        // The product gathers the low bit of each byte into the top byte.
        let pack = |&bytes: &[u8; 8]| {
            (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        };
        Self {
            bits: in_lanes.as_chunks().0.iter().map(pack).collect(),
            origin,
            per_row,
            per_col,
        }
    }

    #[inline]
    fn bit(&self, square: Square) -> usize {
        (self.origin + square.row as i32 * self.per_row + square.col as i32 * self.per_col) as usize
    }

    /// Sets the bit of `square`, and gives what it was.
    pub fn replace(&mut self, square: Square, stops: bool) -> bool {
        let bit = self.bit(square);
        let old = self.bits[bit / 8] >> (bit % 8) & 1 != 0;
        self.bits[bit / 8] ^= u8::from(old != stops) << (bit % 8);
        old
    }

    /// How many cells beyond `from` the first stop or wall is.
    #[inline]
    pub fn distance(&self, from: Square) -> u32 {
        let first = self.bit(from) + 1;
        let mut bit = first;
        loop {
            let bytes = self.bits[bit / 8..]
                .first_chunk()
                .expect("the lanes end in padding");
            let ahead = u64::from_le_bytes(*bytes) >> (bit % 8);
            if ahead != 0 {
                return (bit - first) as u32 + 1 + ahead.trailing_zeros();
            }
            bit += 56;
        }
    }
}
