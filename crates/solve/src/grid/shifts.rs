//! The shifts of one kind of move, in a list that needs no allocation. A direction is an index into that list.
//!
//! Every kind of move looks the same after a quarter turn, so its shifts come in sets of four. A knight has two:
//!
//! ```text
//! . 7 . 0 .
//! 3 . . . 4
//! . . x . .
//! 6 . . . 1
//! . 2 . 5 .
//! ```

use std::{array, iter::Take, ops::Deref};

use super::square::Shift;

/// Four or eight shifts, or none. It derefs to a slice of them.
#[derive(Clone, Copy, Debug)]
pub struct Shifts {
    /// The shifts. Entries from `len` on are padding.
    padded: [Shift; 8],
    len: usize,
}

impl Shifts {
    pub(super) const NONE: Self = Self {
        padded: [(0, 0); 8],
        len: 0,
    };

    /// `first`, and its three quarter turns clockwise.
    #[inline]
    pub(super) fn turns_of(first: Shift) -> Self {
        Self {
            len: 4,
            ..Self::turns_of_both(first, first)
        }
    }

    /// The turns of `first`, and then those of `second`.
    #[inline]
    pub(super) fn turns_of_both(first: Shift, second: Shift) -> Self {
        let [a, b, c, d] = quarter_turns(first);
        let [e, f, g, h] = quarter_turns(second);
        Self {
            padded: [a, b, c, d, e, f, g, h],
            len: 8,
        }
    }
}

#[inline]
fn quarter_turns((down, right): Shift) -> [Shift; 4] {
    [
        (down, right),
        (right, -down),
        (-down, -right),
        (-right, down),
    ]
}

impl Deref for Shifts {
    type Target = [Shift];

    #[inline]
    fn deref(&self) -> &[Shift] {
        &self.padded[..self.len]
    }
}

impl IntoIterator for Shifts {
    type Item = Shift;
    type IntoIter = Take<array::IntoIter<Shift, 8>>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.padded.into_iter().take(self.len)
    }
}

/// An index into the shifts of a kind of move, from 0 to 7.
pub type Direction = u8;

/// A set of directions: bit `d` stands for direction `d`.
pub type DirectionSet = u8;

/// The directions in a set, lowest first.
#[inline]
pub fn directions(mut set: DirectionSet) -> impl Iterator<Item = Direction> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros() as Direction;
        set &= set - 1; // Clears the lowest bit.
        Some(lowest)
    })
}
