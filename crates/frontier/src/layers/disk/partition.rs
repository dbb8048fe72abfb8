//! Divides the rows of a layer among its files, so that each file holds whole tasks of the work that will read it.

use std::ops::Range;

use crate::layers::{
    key::{Key, Slots},
    middle::Middle,
};

/// Phases that each chunk of a layer goes through in memory. Only the layers between outer phases are stored.
#[derive(Clone, Hash)]
pub struct OuterPhase {
    pub phases: Range<usize>,
    pub near: Slots,
    /// The number of files of the layer before it.
    pub parts: usize,
    /// How many times as large as that layer the largest within it is expected to be.
    pub growth: u64,
}

/// Which rows must be in memory together.
#[derive(Clone, Copy)]
pub enum Tasks<'m> {
    OfPhase { near: Slots },
    OfJoin(&'m Middle),
}

impl Tasks<'_> {
    /// The number of the task that has the row with `key`.
    #[inline]
    pub fn task_of(self, key: Key) -> u64 {
        match self {
            Tasks::OfPhase { near } => bytemuck::cast(key.at(!near)),
            Tasks::OfJoin(middle) => middle.task_of(key).into(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Partition<'m> {
    pub tasks: Tasks<'m>,
    pub parts: usize,
}

impl Partition<'_> {
    /// Tasks with like numbers are of like size, so a hash spreads them.
    #[inline]
    pub fn part_of(self, key: Key) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let task = self.tasks.task_of(key);
        let hash = (task ^ task >> 27).wrapping_mul(GOLDEN_RATIO);
        ((u128::from(hash) * self.parts as u128) >> u64::BITS) as usize
    }
}
