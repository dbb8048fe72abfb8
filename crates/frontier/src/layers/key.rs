//! The status of each slot in a row: free, a path end, or closed.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// A bit for each slot.
pub type Slots = u32;

/// The value is the vertex's degree so far, by which a phase's code sorts its additions.
#[derive(Clone, Copy, PartialEq)]
pub enum SlotStatus {
    /// A slot that holds no vertex is free too.
    Free = 0,
    End = 1,
    Closed = 2,
}

/// The status of every slot. The high half has a bit for each path end, and the low half for each closed slot.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Pod,
    Zeroable,
    Serialize,
    Deserialize,
)]
#[repr(transparent)]
pub struct Key(u64);

impl Key {
    fn new(ends: Slots, closed: Slots) -> Self {
        Self(u64::from(ends) << Slots::BITS | u64::from(closed))
    }

    pub fn ends(self) -> Slots {
        (self.0 >> Slots::BITS) as Slots
    }

    pub fn closed(self) -> Slots {
        self.0 as Slots
    }

    /// This key with every slot outside `slots` made free.
    #[inline]
    pub fn at(self, slots: Slots) -> Self {
        Self(self.0 & Self::new(slots, slots).0)
    }

    pub fn is_free_at(self, slots: Slots) -> bool {
        self.at(slots) == Self::default()
    }

    /// The union of two keys, which must describe different slots.
    pub fn joined(self, other: Key) -> Self {
        Self(self.0 | other.0)
    }

    /// A number that sorts by this key, and then by `length`.
    #[inline]
    pub fn sort_key(self, length: u32) -> u128 {
        u128::from(self.0) << u32::BITS | u128::from(length)
    }

    pub fn status(self, slot: Slots) -> SlotStatus {
        if self.ends() & slot != 0 {
            SlotStatus::End
        } else if self.closed() & slot != 0 {
            SlotStatus::Closed
        } else {
            SlotStatus::Free
        }
    }

    pub fn with(self, slot: Slots, status: SlotStatus) -> Self {
        self.at(!slot).joined(match status {
            SlotStatus::Free => Self::new(0, 0),
            SlotStatus::End => Self::new(slot, 0),
            SlotStatus::Closed => Self::new(0, slot),
        })
    }
}
