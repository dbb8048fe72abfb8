//! The directions of a kind of move, and sets of them.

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
