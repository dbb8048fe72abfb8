//! What a step does to one group of blocks, forward and back.
//!
//! Taking an edge flips whether each of its two vertices is a path end, and the number of ends is even, so blocks meet
//! only in groups of two:
//!
//! ```text
//!   ..0..0..  --skip-->  ..0..0..          ..0..1..  --skip-->  ..0..1..
//!             \ take /                               \ take /
//!             /      \                               /      \
//!   ..1..1..  --skip-->  ..1..1..          ..1..0..  --skip-->  ..1..0..
//! ```

use super::counters::{CounterArray, Planes, Word};

/// What a block takes beside its counters, while it is in a layer and in a group.
pub const BYTES_PER_BLOCK: usize = 200;
/// A worker is handed about this many counters at least.
const WORDS_PER_TASK: usize = 1 << 14;

pub type Sides = [Option<CounterArray>; 2];

pub struct StateBlock {
    pub ends: u64,
    /// An index into the layer's shapes.
    pub shape: u32,
    pub counters: CounterArray,
}

/// The two blocks of a group are its sides: on side 1, the step's first vertex is a path end.
pub struct BlockGroup {
    pub other_ends: u64,
    pub recipe: usize,
    pub sides: Sides,
}

pub fn is_end(side: usize, is_odd: bool) -> [bool; 2] {
    [side == 1, (side == 1) != is_odd]
}

pub fn bytes_per_count(sides: &Sides) -> usize {
    sides
        .iter()
        .flatten()
        .map(CounterArray::bytes_per_count)
        .max()
        .unwrap_or(0)
}

pub fn is_narrow(sides: &Sides) -> bool {
    sides.iter().flatten().all(CounterArray::is_narrow)
}

pub fn most_planes<W: Word>(sides: &[Option<Planes<W>>; 2]) -> usize {
    sides.iter().flatten().map(Planes::count).max().unwrap_or(1)
}

pub fn chunk_len(groups: usize, bytes: usize) -> usize {
    (groups * WORDS_PER_TASK * size_of::<u64>() / bytes.max(1))
        .max(groups / 2048)
        .max(1)
}
