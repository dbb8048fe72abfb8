//! The states that agree in what every slot is, and differ only in how their ends are paired.

use std::sync::Arc;

use super::{counters::Counters, key::Key, shape::Shape};

/// What a row takes beside its counters: its places in the layers before and after a phase.
pub const BYTES_PER_ROW: usize = 2 * size_of::<CounterRow>();

#[derive(Clone, Default)]
pub struct CounterRow {
    /// Within a phase its register tells the key, and this is out of date.
    pub key: Key,
    /// The moves of its paths together, if lengths are told apart.
    pub length: u32,
    pub columns: u32,
    /// Its pairings, unless it has the usual ones for its number of ends.
    pub shape: Option<Arc<Shape>>,
    /// Empty in a replay that needs no more counts.
    pub counters: Counters,
}

impl CounterRow {
    #[inline]
    pub fn bytes(&self) -> usize {
        BYTES_PER_ROW + self.counters.bytes()
    }
}
