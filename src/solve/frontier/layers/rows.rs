//! Which rows of a block add into which rows of the next layer.
//!
//! A row's number has a bit for each seat that is no path end and can be either free (0) or closed (1), in seat order.
//! A step changes only the bits of its own two vertices, and may add or remove them. So a [`RowMap`] says what happens
//! to those two, and a [`RowLayout`] repeats that for every value of the other bits.

use super::{
    bits::{OwnBits, gaps_among, weave},
    schedule::{EdgeStep, Endpoint},
};
use crate::solve::frontier::graph::Possibilities;

/// What a state does with the edge of a step.
#[derive(Clone, Copy, PartialEq)]
pub enum EdgeChoice {
    Skip,
    Take,
}

/// Rows with the bits `from` add into the rows with the bits `to`.
#[derive(Clone, Copy, Debug)]
pub struct RowMap {
    pub from: OwnBits,
    pub to: OwnBits,
}

/// What a step does to the rows of a block, given which of its vertices are path ends there.
#[derive(Debug)]
pub struct RowRule {
    pub skipping: Vec<RowMap>,
    /// There is one at most, since a vertex that is no end must be free to take the edge.
    pub taking: Option<RowMap>,
    /// How many row bits the two vertices have in such a block, in the layer before the step.
    pub own_bits_before: u32,
    /// The same, for such a block in the layer after it.
    pub own_bits_after: u32,
}

impl RowRule {
    pub fn new(step: &EdgeStep, is_end: [bool; 2]) -> Self {
        let mut rule = Self {
            skipping: Vec::new(),
            taking: row_maps(step, is_end, EdgeChoice::Take).pop(),
            own_bits_before: 0,
            own_bits_after: 0,
        };
        if !step.forced {
            rule.skipping = row_maps(step, is_end, EdgeChoice::Skip);
        }
        for (endpoint, is_end) in step.endpoints.iter().zip(is_end) {
            if !is_end {
                rule.own_bits_before += u32::from(endpoint.before.is_twofold());
                rule.own_bits_after += u32::from(endpoint.after.is_twofold());
            }
        }
        rule
    }

    /// Whether skipping the edge leaves every row where it is.
    pub fn keeps_rows(&self) -> bool {
        self.skipping.len() == 1 << self.own_bits_before
            && self.skipping.iter().all(|map| map.from == map.to)
    }
}

/// Every combination of what can happen to the two vertices.
fn row_maps(step: &EdgeStep, is_end: [bool; 2], choice: EdgeChoice) -> Vec<RowMap> {
    let firsts = bit_changes(step.endpoints[0], is_end[0], choice);
    let seconds = bit_changes(step.endpoints[1], is_end[1], choice);
    let mut maps = Vec::new();
    for first in &firsts {
        for second in &seconds {
            maps.push(RowMap {
                from: [first.from, second.from],
                to: [first.to, second.to],
            });
        }
    }
    maps
}

/// The row bit of one vertex before a step and after it, where it has one.
struct BitChange {
    from: Option<bool>,
    to: Option<bool>,
}

/// One for each status that the vertex can have before the step, and that survives it.
fn bit_changes(endpoint: Endpoint, is_end: bool, choice: EdgeChoice) -> Vec<BitChange> {
    let mut changes = Vec::new();
    for status in [VertexStatus::Free, VertexStatus::End, VertexStatus::Closed] {
        if status.is_possible_before(endpoint, is_end)
            && let Some(next) = status.next(endpoint, choice)
            && next.is_possible_after(endpoint)
        {
            changes.push(BitChange {
                from: status.row_bit(endpoint.before),
                to: next.row_bit(endpoint.after),
            });
        }
    }
    changes
}

/// What a vertex is in one state.
#[derive(Clone, Copy, PartialEq)]
enum VertexStatus {
    Free,
    End,
    Closed,
}

impl VertexStatus {
    fn is_possible_before(self, endpoint: Endpoint, is_end: bool) -> bool {
        match self {
            Self::Free => !is_end && endpoint.before.free,
            Self::End => is_end,
            Self::Closed => !is_end && endpoint.before.closed,
        }
    }

    fn is_possible_after(self, endpoint: Endpoint) -> bool {
        match self {
            Self::Free => endpoint.after.free,
            // A path end needs another edge, so it cannot leave the frontier.
            Self::End => endpoint.seated_after,
            Self::Closed => endpoint.after.closed,
        }
    }

    fn next(self, endpoint: Endpoint, choice: EdgeChoice) -> Option<Self> {
        match (self, choice) {
            (Self::Free, EdgeChoice::Take) => Some(Self::End),
            (Self::End, EdgeChoice::Take) => Some(Self::Closed),
            (Self::Closed, EdgeChoice::Take) => None,
            // With one edge left a free vertex can never get two, so it is as good as closed.
            (Self::Free, EdgeChoice::Skip) if !endpoint.after.free && !endpoint.required => {
                Some(Self::Closed)
            }
            (status, EdgeChoice::Skip) => Some(status),
        }
    }

    fn row_bit(self, can_be: Possibilities) -> Option<bool> {
        if self != Self::End && can_be.is_twofold() {
            Some(self == Self::Closed)
        } else {
            None
        }
    }
}

/// The row bits that a step leaves alone, in the blocks of one group.
#[derive(Clone, Copy)]
pub struct RowLayout {
    other_bits: u32,
    /// Where the bits of the step's vertices go among them.
    gaps: [u32; 2],
}

impl RowLayout {
    /// `other_ends` are the path ends among the seats that the step does not touch.
    #[inline]
    pub fn new(step: &EdgeStep, other_ends: u64) -> Self {
        let seats_with_bits = step.twofold & !other_ends;
        Self {
            other_bits: seats_with_bits.count_ones(),
            gaps: gaps_among(seats_with_bits, step.gaps),
        }
    }

    /// The number of rows of a block in which the step's vertices have `own_bits`.
    pub fn count(self, own_bits: u32) -> usize {
        1 << (self.other_bits + own_bits)
    }

    /// The number of rows that one map moves.
    pub fn count_per_map(self) -> usize {
        self.count(0)
    }

    /// The rows that `map` connects, as (from, to), in order.
    #[inline]
    pub fn along(self, map: RowMap) -> impl Iterator<Item = (usize, usize)> {
        let row = move |others, bits| weave(others, self.gaps, bits) as usize;
        (0..1 << self.other_bits).map(move |others| (row(others, map.from), row(others, map.to)))
    }
}

/// In the block where both of the step's vertices are path ends, the rows in which the edge completes a cycle that
/// counts: there is no other path, and no required vertex is left out. With two ends, a row is a single counter.
#[inline]
pub fn closing_rows(
    step: &EdgeStep,
    other_ends: u64,
) -> Option<impl Iterator<Item = usize> + Clone + use<>> {
    if other_ends != 0 {
        return None;
    }
    let must_be_closed = step.closing? as usize;
    let rows = 0..RowLayout::new(step, other_ends).count(0);
    Some(rows.filter(move |row| row & must_be_closed == must_be_closed))
}
