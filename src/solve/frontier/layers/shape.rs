//! The shape of a block: the pairings that it has columns for.
//!
//! Where edges cross freely most pairings occur, so a block holds all of them, and a pairing's rank is its column. On a
//! planar graph the paths cannot cross and almost none occur (1,430 of two million, for 16 ends), so a shape lists the
//! ranks of those that do.

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::pairing;

/// A set of pairings of some number of ends.
#[derive(Debug)]
pub struct Shape {
    /// Equal for equal sets.
    pub id: u128,
    /// The number of columns.
    pub len: usize,
    /// Its ranks in order, unless it holds them all.
    listed: Option<Vec<u64>>,
}

impl Shape {
    /// The one pairing of no ends.
    pub fn no_ends() -> Self {
        Self::all(0)
    }

    pub fn all(ends: usize) -> Self {
        Self {
            id: ends as u128,
            len: pairing::count(ends) as usize,
            listed: None,
        }
    }

    /// `ranks` may be in any order, and may repeat.
    pub fn listing(ends: usize, mut ranks: Vec<u64>) -> Self {
        ranks.sort_unstable();
        ranks.dedup();
        if ranks.len() as u64 == pairing::count(ends) {
            return Self::all(ends);
        }
        ranks.shrink_to_fit();
        let bytes: Vec<u8> = ranks.iter().flat_map(|rank| rank.to_le_bytes()).collect();
        Self {
            id: xxh3_128_with_seed(&bytes, ends as u64),
            len: ranks.len(),
            listed: Some(ranks),
        }
    }

    #[inline]
    pub fn rank(&self, column: usize) -> u64 {
        match &self.listed {
            Some(ranks) => ranks[column],
            None => column as u64,
        }
    }

    /// The column of a pairing that the shape holds.
    #[inline]
    pub fn column(&self, rank: u64) -> u32 {
        match &self.listed {
            Some(ranks) => ranks.partition_point(|&other| other < rank) as u32,
            None => rank as u32,
        }
    }
}
