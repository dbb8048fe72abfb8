//! The four sides of a square.

/// A side of a cell, where a thin wall can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Up,
    Right,
    Down,
    Left,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::Up, Side::Right, Side::Down, Side::Left];

    pub const fn shift(self) -> (i32, i32) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }

    pub fn opposite(self) -> Side {
        Side::ALL[(self as usize + 2) % 4]
    }

    /// The sides that a move to a neighbouring cell passes: one, or two for a diagonal.
    pub(super) fn crossed_by((down, right): (i32, i32)) -> impl Iterator<Item = Side> {
        Side::ALL
            .into_iter()
            .filter(move |side| side.shift().0 * down + side.shift().1 * right > 0)
    }

    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}
