//! The open list of A*, as a ring of buckets.
//!
//! One move raises a cell's estimate by at most twice the move's cost, so all open estimates lie within 2√2 of the
//! least. The ring covers that span, and its buckets are used again as the least estimate grows. Pushing and popping
//! take constant time. The price is that a bucket is not sorted.

use crate::grid::{Cell, Cost, Square};

/// One for each bit of [`BucketQueue::filled`].
const BUCKETS: usize = u64::BITS as usize;
/// A sixteenth of a straight move, so that the ring spans four moves.
const BUCKET_WIDTH: u64 = Cost::STRAIGHT.0 / 16;

/// A cell that waits to be expanded.
#[derive(Clone, Copy)]
pub struct OpenCell {
    /// The cell's cost from the start when it was queued.
    pub cost: Cost,
    pub cell: Cell,
    // The heuristic needs the square, which would take a division to get from the cell. Any side fits 16 bits.
    row: u16,
    col: u16,
}

impl OpenCell {
    #[inline]
    pub fn new(cost: Cost, cell: Cell, square: Square) -> Self {
        Self {
            cost,
            cell,
            row: square.row as u16,
            col: square.col as u16,
        }
    }

    #[inline]
    pub fn square(self) -> Square {
        Square::new(self.row.into(), self.col.into())
    }
}

pub struct BucketQueue {
    buckets: [Vec<OpenCell>; BUCKETS],
    /// A bit for each bucket that holds something.
    filled: u64,
    /// The number of the bucket being emptied, counted from an estimate of zero and not round the ring.
    current: u64,
}

impl BucketQueue {
    pub fn new() -> Self {
        Self {
            buckets: std::array::from_fn(|_| Vec::new()),
            filled: 0,
            current: 0,
        }
    }

    /// Empties the queue for a search in which no estimate is below `least`.
    pub fn restart(&mut self, least: Cost) {
        for bucket in &mut self.buckets {
            bucket.clear();
        }
        self.filled = 0;
        self.current = bucket_number(least);
    }

    #[inline]
    pub fn push(&mut self, estimate: Cost, open_cell: OpenCell) {
        let index = bucket_number(estimate) as usize % BUCKETS;
        self.buckets[index].push(open_cell);
        self.filled |= 1 << index;
    }

    /// The newest cell of the lowest bucket, unless that bucket lies wholly above `limit`.
    #[inline]
    pub fn pop(&mut self, limit: Cost) -> Option<OpenCell> {
        self.current += self.empty_buckets_ahead();
        if self.current > bucket_number(limit) {
            return None;
        }
        let index = self.current as usize % BUCKETS;
        let bucket = &mut self.buckets[index];
        let open_cell = bucket.pop();
        // Clears the bit of a bucket that is now empty, without a branch.
        self.filled &= !(u64::from(bucket.is_empty()) << index);
        open_cell
    }

    /// How many buckets are empty, from the current one round the ring. With a ring of eight:
    ///
    /// ```text
    /// filled     0 0 0 0 0 1 1 0
    ///              ^ current
    /// rotated    0 0 0 1 1 0 0 0      three trailing zeros
    /// ```
    #[inline]
    fn empty_buckets_ahead(&self) -> u64 {
        let index = self.current as usize % BUCKETS;
        self.filled
            .rotate_right(index as u32)
            .trailing_zeros()
            .into()
    }
}

#[inline]
fn bucket_number(estimate: Cost) -> u64 {
    estimate.0 / BUCKET_WIDTH
}
