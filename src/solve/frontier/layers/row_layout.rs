//! Which rows the blocks of a group have, and where each lies.
//!
//! A block has a row for each value of its row bits, in increasing order. Where the colours balance (see
//! `graph/colours.rs`) each 1 adds two to the balance, so the block has only the values with the right number of ones.

use super::{
    bits::{gaps_among, weave},
    rows::{OwnPart, RowMap},
    schedule::EdgeStep,
    subsets,
};

#[derive(Clone, Copy)]
pub struct RowLayout {
    /// The row bits that the step leaves alone.
    other_bits: u32,
    /// Where the bits of the step's vertices go among them.
    gaps: [u32; 2],
    /// Where the colours balance: what the row bits and the step's vertices must add between them.
    owed: Option<i32>,
}

impl RowLayout {
    /// `other_ends` are the path ends among the seats that the step does not touch.
    #[inline]
    pub fn new(step: &EdgeStep, other_ends: u64) -> Self {
        let seats_with_bits = step.twofold & !other_ends;
        Self {
            other_bits: seats_with_bits.count_ones(),
            gaps: gaps_among(seats_with_bits, step.gaps),
            owed: step.balance.map(|others| -others.least_with(other_ends)),
        }
    }

    /// The number of rows of a block. It may be 0.
    #[inline]
    pub fn count(self, own: OwnPart) -> usize {
        self.values(own).left
    }

    /// The number of rows that `map` moves.
    #[inline]
    pub fn count_along(self, map: RowMap) -> usize {
        self.other_values(map.surplus).left
    }

    /// The rows that `map` connects, as (from, to), in order.
    #[inline]
    pub fn along(self, map: RowMap) -> impl Iterator<Item = (usize, usize)> {
        let row = move |others, bits| self.row(weave(others, self.gaps, bits));
        let values = self.other_values(map.surplus);
        values.map(move |others| (row(others, map.from), row(others, map.to)))
    }

    #[inline]
    fn row(self, bits: u64) -> usize {
        match self.owed {
            Some(_) => subsets::rank(bits),
            None => bits as usize,
        }
    }

    /// The values of the other bits, in the rows where the step's vertices add `surplus`.
    #[inline]
    fn other_values(self, surplus: i32) -> RowValues {
        self.values(OwnPart {
            bits: 0,
            least_surplus: surplus,
        })
    }

    #[inline]
    fn values(self, own: OwnPart) -> RowValues {
        let bits = self.other_bits + own.bits;
        let Some(owed) = self.owed else {
            return RowValues {
                next: 0,
                left: 1 << bits,
                keeps_ones: false,
            };
        };
        let ones = (owed - own.least_surplus) / 2;
        RowValues {
            next: subsets::first(ones.clamp(0, bits as i32) as u32),
            left: subsets::count(bits, ones),
            keeps_ones: true,
        }
    }
}

/// Values of some row bits, in increasing order.
#[derive(Clone)]
struct RowValues {
    next: u64,
    left: usize,
    keeps_ones: bool,
}

impl Iterator for RowValues {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        self.left = self.left.checked_sub(1)?;
        let value = self.next;
        self.next = if self.keeps_ones {
            subsets::next(value)
        } else {
            value + 1
        };
        Some(value)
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
    let closing = step.closing?;
    let [first, second] = step
        .endpoints
        .map(|endpoint| endpoint.before.surplus().as_end);
    let layout = RowLayout::new(step, other_ends);
    let values = layout.other_values(first + second);
    let closed = values.filter(move |bits| bits & closing.must_be_closed == closing.closed);
    Some(closed.map(move |bits| layout.row(bits)))
}
