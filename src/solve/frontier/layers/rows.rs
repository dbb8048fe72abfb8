//! How one step rearranges the rows of a block.
//!
//! The states that have the same path ends form a block. Its rows say which of the twofold seats are closed (a bit
//! each, in seat order) and its columns are the pairings. A step changes only the bits of its own two vertices, and
//! may add or remove those bits.

use super::{
    bits::{Bits, gaps_among, weave},
    schedule::{EdgeStep, Endpoint},
};
use crate::solve::frontier::graph::Possibilities;

#[derive(Clone, Copy, PartialEq)]
enum VertexStatus {
    Free,
    End,
    Closed,
}

/// Rows with the bits `from` add into the rows with the bits `to`.
#[derive(Clone, Copy, Debug)]
pub struct RowMap {
    pub from: Bits,
    pub to: Bits,
}

/// What a step does to the blocks in which its vertices are, or are not, path ends.
#[derive(Debug)]
pub struct RowRule {
    pub skipping: Vec<RowMap>,
    pub taking: Option<RowMap>,
    /// How many row bits the two vertices have in such a block, before the step and after it.
    pub own_bits: [u32; 2],
}

impl RowRule {
    pub fn new(step: &EdgeStep, is_end: [bool; 2]) -> Self {
        let routes = |taken: bool| {
            let [first, second] = [0, 1].map(|i| changes(step.seats[i], is_end[i], taken));
            let pairs = first
                .into_iter()
                .flat_map(|a| second.iter().map(move |&b| (a, b)));
            pairs
                .map(|(a, b)| RowMap {
                    from: [a.0, b.0],
                    to: [a.1, b.1],
                })
                .collect::<Vec<_>>()
        };
        let own_bits = |values: fn(Endpoint) -> Possibilities| {
            (0..2)
                .filter(|&i| !is_end[i] && values(step.seats[i]).is_twofold())
                .count() as u32
        };
        Self {
            skipping: if step.forced {
                Vec::new()
            } else {
                routes(false)
            },
            taking: routes(true).pop(),
            own_bits: [own_bits(|seat| seat.before), own_bits(|seat| seat.after)],
        }
    }

    /// Whether skipping the edge leaves every row where it is.
    pub fn keeps_rows(&self) -> bool {
        self.skipping.len() == 1 << self.own_bits[0]
            && self.skipping.iter().all(|route| route.from == route.to)
    }
}

/// The row bit of one vertex before and after, for each value that survives the step.
fn changes(seat: Endpoint, is_end: bool, taken: bool) -> Vec<(Option<bool>, Option<bool>)> {
    let allows = |values: Possibilities, value| match value {
        VertexStatus::Free => values.free,
        VertexStatus::End => seat.seated[1],
        VertexStatus::Closed => values.closed,
    };
    let bit = |values: Possibilities, value| {
        (value != VertexStatus::End && values.is_twofold()).then_some(value == VertexStatus::Closed)
    };
    let values = [VertexStatus::Free, VertexStatus::End, VertexStatus::Closed].into_iter();
    let possible = values.filter(|&value| {
        if is_end {
            value == VertexStatus::End
        } else {
            value != VertexStatus::End && allows(seat.before, value)
        }
    });
    let change = |value| {
        let next = match (value, taken) {
            (VertexStatus::Free, true) => VertexStatus::End,
            (VertexStatus::End, true) => VertexStatus::Closed,
            (VertexStatus::Closed, true) => return None,
            // With one edge left a free vertex can never get two, so it is as good as closed.
            (VertexStatus::Free, false) if !seat.after.free && !seat.required => {
                VertexStatus::Closed
            }
            (value, false) => value,
        };
        allows(seat.after, next).then(|| (bit(seat.before, value), bit(seat.after, next)))
    };
    possible.filter_map(change).collect()
}

/// The row bits that a step leaves alone, in the blocks of one group.
#[derive(Clone, Copy)]
pub struct RowLayout {
    bits: u32,
    gaps: [u32; 2],
}

impl RowLayout {
    /// `other_ends` are the path ends among the seats that the step does not touch.
    #[inline]
    pub fn new(step: &EdgeStep, other_ends: u64) -> Self {
        let twofold = step.twofold & !other_ends;
        Self {
            bits: twofold.count_ones(),
            gaps: gaps_among(twofold, step.gaps),
        }
    }

    /// The number of rows of a block in which the step's vertices have `own_bits`.
    pub fn count(self, own_bits: u32) -> usize {
        1 << (self.bits + own_bits)
    }

    /// The rows that `route` connects, as (from, to), in order.
    #[inline]
    pub fn along(self, route: RowMap) -> impl Iterator<Item = (usize, usize)> {
        let row = move |others, bits| weave(others, self.gaps, bits) as usize;
        (0..1 << self.bits).map(move |others| (row(others, route.from), row(others, route.to)))
    }
}
