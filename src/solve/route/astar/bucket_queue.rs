//! The open list of A*, as a ring of buckets.

use crate::grid::{Cell, Cost};

/// A bucket spans a sixteenth of a straight move.
const BUCKET_SHIFT: u32 = Cost::STRAIGHT.0.ilog2() - 4;

#[derive(Clone, Copy)]
pub struct OpenCell {
    pub cost: Cost,
    pub cell: Cell,
    pub row: u16,
    pub col: u16,
}

pub struct BucketQueue {
    pub buckets: [Vec<OpenCell>; 64],
    /// A bit for each bucket that holds something.
    pub filled: u64,
    /// The number of the bucket being emptied, counted from an estimate of zero.
    pub current: u64,
}

impl BucketQueue {
    pub fn restart(&mut self, least: Cost) {
        self.buckets.iter_mut().for_each(Vec::clear);
        (self.filled, self.current) = (0, least.0 >> BUCKET_SHIFT);
    }

    #[inline]
    pub fn push(&mut self, estimate: Cost, entry: OpenCell) {
        let bucket = (estimate.0 >> BUCKET_SHIFT) % 64;
        self.buckets[bucket as usize].push(entry);
        self.filled |= 1 << bucket;
    }

    /// The newest entry of the lowest bucket, unless that bucket lies wholly above `limit`.
    #[inline]
    pub fn pop(&mut self, limit: Cost) -> Option<OpenCell> {
        self.current += u64::from(
            self.filled
                .rotate_right(self.current as u32 % 64)
                .trailing_zeros(),
        );
        let bucket = &mut self.buckets[self.current as usize % 64];
        let entry = bucket
            .pop()
            .filter(|_| self.current <= limit.0 >> BUCKET_SHIFT);
        self.filled &= !(u64::from(bucket.is_empty()) << (self.current % 64));
        entry
    }
}
