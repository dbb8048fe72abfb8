//! The pairings that a block holds.

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::pairing;

/// A set of pairings of some number of ends.
#[derive(Debug)]
pub struct Shape {
    /// Equal for equal sets.
    pub id: u128,
    pub len: usize,
    /// Its ranks in order, unless it holds them all.
    listed: Option<Vec<u64>>,
}

impl Shape {
    /// The one pairing of no ends.
    pub fn empty() -> Self {
        Self::all(0)
    }

    pub fn all(ends: usize) -> Self {
        Self {
            id: ends as u128,
            len: pairing::count(ends) as usize,
            listed: None,
        }
    }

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

    pub fn rank(&self, index: usize) -> u64 {
        self.listed
            .as_ref()
            .map_or(index as u64, |ranks| ranks[index])
    }

    pub fn index(&self, rank: u64) -> u32 {
        self.listed.as_ref().map_or(rank as usize, |ranks| {
            ranks.partition_point(|&other| other < rank)
        }) as u32
    }
}
