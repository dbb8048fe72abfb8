//! The four sides of a square.

use super::square::Shift;

/// A side of a square, where a thin wall can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Up,
    Right,
    Down,
    Left,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::Up, Side::Right, Side::Down, Side::Left];

    /// The shift to the square beyond this side.
    pub const fn shift(self) -> Shift {
        match self {
            Side::Up => (-1, 0),
            Side::Right => (0, 1),
            Side::Down => (1, 0),
            Side::Left => (0, -1),
        }
    }

    pub fn opposite(self) -> Side {
        match self {
            Side::Up => Side::Down,
            Side::Right => Side::Left,
            Side::Down => Side::Up,
            Side::Left => Side::Right,
        }
    }

    /// The sides by which a move to a neighbouring square leaves: one, or two for a diagonal.
    pub(super) fn crossed_by((down, right): Shift) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(move |side| match side {
            Side::Up => down < 0,
            Side::Right => right > 0,
            Side::Down => down > 0,
            Side::Left => right < 0,
        })
    }

    /// The bit of a cell's byte that is set for a thin wall on this side.
    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}
