//! The shape of a row: the pairings that it has columns for.
//!
//! Where edges cross freely most pairings occur, so a row holds all of them, and a pairing's rank is its column. On a
//! planar graph the paths cannot cross and almost none occur (1,430 of two million, for 16 ends), so a shape lists the
//! ranks of those that do.

use gridsweep_base::{Budget, Lease, Stop};
use xxhash_rust::xxh3::xxh3_128;

/// A set of pairings of some number of ends.
#[derive(Debug)]
pub struct Shape {
    /// A hash of `ranks`.
    pub id: u128,
    /// The ranks of the pairings, in ascending order.
    pub ranks: Vec<u64>,
    _lease: Lease,
}

impl Shape {
    /// `ranks` may be in any order, and may repeat.
    pub fn new(mut ranks: Vec<u64>, budget: &Budget) -> Result<Self, Stop> {
        // This sort is quick because the ranks come in a few sorted runs.
        ranks.sort();
        ranks.dedup();
        ranks.shrink_to_fit();
        let bytes: Vec<u8> = ranks.iter().flat_map(|rank| rank.to_le_bytes()).collect();
        Ok(Self {
            id: xxh3_128(&bytes),
            _lease: budget.reserve((size_of::<Self>() + bytes.len()) as u64)?,
            ranks,
        })
    }

    /// The column of a pairing that the shape holds.
    #[inline]
    pub fn column(&self, rank: u64) -> u32 {
        self.ranks.partition_point(|&other| other < rank) as u32
    }
}
