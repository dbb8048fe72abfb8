//! Blocks, and the groups in which a step mixes them.
//!
//! Skipping an edge leaves the path ends as they are, and taking it flips whether each of its two vertices is one. So
//! a block meets only blocks with the same ends at all other seats. The number of ends is even, which leaves two:
//!
//! ```text
//!                     an even number of other ends        an odd number
//!
//!   FirstIsNoEnd      ..0..0..  --skip-->  ..0..0..       ..0..1..  --skip-->  ..0..1..
//!                               \ take /                            \ take /
//!                               /      \                            /      \
//!   FirstIsEnd        ..1..1..  --skip-->  ..1..1..       ..1..0..  --skip-->  ..1..0..
//! ```
//!
//! These two are the *members* of a group. Groups share nothing, so they can be worked on in parallel.

use std::ops::{Index, IndexMut};

use super::{
    counters::{CounterArray, Planes, Word},
    rows::EdgeChoice,
};

/// What a block takes beside its counters, while it is in a layer and in a group.
pub const BYTES_PER_BLOCK: usize = 200;
/// A worker is handed groups with about this many bytes at least.
const LEAST_CHUNK_BYTES: usize = 128 << 10;
/// A step's groups are handed out in about this many chunks at most.
const MOST_CHUNKS: usize = 2048;

/// The states that have the same path ends.
#[derive(Clone)]
pub struct StateBlock {
    /// A bit for each seat.
    pub ends: u64,
    /// An index into the layer's shapes.
    pub shape: u32,
    pub counters: CounterArray,
}

pub struct BlockGroup {
    /// The path ends among the seats that the step does not touch.
    pub other_ends: u64,
    /// An index into the step's recipes.
    pub recipe: usize,
    pub counters: GroupCounters,
}

/// A member is missing if all its counts are zero.
pub type GroupCounters = PerMember<Option<CounterArray>>;

/// One of the two blocks of a group, told apart by the step's first vertex.
#[derive(Clone, Copy, PartialEq)]
pub enum Member {
    FirstIsNoEnd,
    FirstIsEnd,
}

impl Member {
    pub const BOTH: PerMember<Member> = [Member::FirstIsNoEnd, Member::FirstIsEnd];

    pub fn partner(self) -> Member {
        match self {
            Member::FirstIsNoEnd => Member::FirstIsEnd,
            Member::FirstIsEnd => Member::FirstIsNoEnd,
        }
    }

    /// The member that `choice` leads to from this one, and also the member from which it leads here.
    pub fn across(self, choice: EdgeChoice) -> Member {
        match choice {
            EdgeChoice::Skip => self,
            EdgeChoice::Take => self.partner(),
        }
    }

    /// Whether each of the step's vertices is a path end. The second makes the number of ends even.
    pub fn is_end(self, others_are_odd: bool) -> [bool; 2] {
        let first = self == Member::FirstIsEnd;
        [first, first != others_are_odd]
    }
}

/// An array that is indexed by a [`Member`].
pub type PerMember<T> = [T; 2];

impl<T> Index<Member> for PerMember<T> {
    type Output = T;

    fn index(&self, member: Member) -> &T {
        &self[member as usize]
    }
}

impl<T> IndexMut<Member> for PerMember<T> {
    fn index_mut(&mut self, member: Member) -> &mut T {
        &mut self[member as usize]
    }
}

pub fn total_bytes(counters: &GroupCounters) -> usize {
    counters.iter().flatten().map(CounterArray::bytes).sum()
}

/// What each count will take in the next step, in which the wider member sets the width of both.
pub fn bytes_per_count(counters: &GroupCounters) -> usize {
    let members = counters.iter().flatten();
    members
        .map(CounterArray::bytes_per_count)
        .max()
        .unwrap_or(0)
}

pub fn is_narrow(counters: &GroupCounters) -> bool {
    counters.iter().flatten().all(CounterArray::is_narrow)
}

pub fn most_planes<W: Word>(members: &PerMember<Option<Planes<W>>>) -> usize {
    let members = members.iter().flatten();
    members.map(Planes::count).max().unwrap_or(1)
}

/// How many groups to hand a worker at a time, when all `groups` take so many `bytes`.
pub fn chunk_len(groups: usize, bytes: usize) -> usize {
    let worth_handing_over = groups * LEAST_CHUNK_BYTES / bytes.max(1);
    worth_handing_over.max(groups / MOST_CHUNKS).max(1)
}
