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

    /// The bits of the sides by which a move to a neighbouring square leaves: one, or two for a diagonal.
    #[inline]
    pub(super) fn bits_toward((down, right): Shift) -> u8 {
        let vertical = match down {
            ..0 => Side::Up.bit(),
            0 => 0,
            1.. => Side::Down.bit(),
        };
        let horizontal = match right {
            ..0 => Side::Left.bit(),
            0 => 0,
            1.. => Side::Right.bit(),
        };
        vertical | horizontal
    }

    /// The bit of a cell's byte that is set for a thin wall on this side.
    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}
