//! The states that agree in the status of every slot, and differ only in how their ends are paired.

use std::sync::Arc;

use super::{counters::Counters, key::Key, shape::Shape};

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
