//! The states that agree in the status of every slot, and differ only in how their ends are paired.

use std::sync::Arc;

use gridsweep_base::{Budget, Lease, Stop};
use xxhash_rust::xxh3::xxh3_128;

use super::{counters::Counters, key::Key};

/// The memory of a row apart from its counters: its entries in the layers before and after a phase.
pub const BYTES_PER_ROW: usize = 2 * size_of::<CounterRow>();

#[derive(Clone, Default)]
pub struct CounterRow {
    /// The status of each slot. Within a phase this is out of date, and the row's register determines the key.
    pub key: Key,
    /// The total moves of the row's paths, if walks are counted by length.
    pub length: u32,
    pub columns: u32,
    /// The row's pairings, if they are listed. Otherwise its number of ends determines them.
    pub shape: Option<Arc<Shape>>,
    /// A counter for each column, or none in a replay that needs no more counts.
    pub counters: Counters,
}

impl CounterRow {
    #[inline]
    pub fn bytes(&self) -> usize {
        BYTES_PER_ROW + self.counters.bytes()
    }
}

pub fn bytes_of(rows: &[CounterRow]) -> usize {
    rows.iter().map(CounterRow::bytes).sum()
}

/// The shape of a row: the pairings that it has columns for.
///
/// Where edges cross freely most pairings occur, so a row holds all of them, and a pairing's rank is its column. On a
/// planar graph the paths cannot cross and almost none occur (1,430 of two million, for 16 ends), so a shape lists the
/// ranks of those that do.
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
