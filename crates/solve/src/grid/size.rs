//! The size of a grid, written `ROWSxCOLS`.

use std::{fmt, str::FromStr};

use gridsweep_base::{InvalidValue, invalid_value, text_form::serde_as_text};

use super::square::Square;

/// The size of a grid, known to be within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    pub rows: u32,
    pub cols: u32,
}

impl Size {
    pub const MAX_SIDE: u32 = 20_000;

    pub fn new(rows: usize, cols: usize) -> Result<Self, InvalidValue> {
        if rows == 0 || cols == 0 {
            Err(invalid_value!(
                "{rows}x{cols} has no squares: each side must be at least 1"
            ))
        } else if rows.max(cols) > Self::MAX_SIDE as usize {
            Err(invalid_value!(
                "{rows}x{cols} is too large: each side can be at most {}",
                Self::MAX_SIDE
            ))
        } else {
            Ok(Self {
                rows: rows as u32,
                cols: cols as u32,
            })
        }
    }

    pub fn area(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    #[inline]
    pub fn contains(self, square: Square) -> bool {
        (1..=self.rows).contains(&square.row) && (1..=self.cols).contains(&square.col)
    }

    /// Whether a board of this size has room for `other`, turned if need be.
    pub fn covers(self, other: Size) -> bool {
        self.short_side() >= other.short_side() && self.long_side() >= other.long_side()
    }

    pub fn far_corner(self) -> Square {
        Square::new(self.rows, self.cols)
    }

    fn short_side(self) -> u32 {
        self.rows.min(self.cols)
    }

    fn long_side(self) -> u32 {
        self.rows.max(self.cols)
    }

    /// Every square, in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (1..=self.rows).flat_map(move |row| (1..=self.cols).map(move |col| Square::new(row, col)))
    }

    /// The squares of the outer ring, in reading order.
    pub fn border(self) -> impl Iterator<Item = Square> {
        (1..=self.rows).flat_map(move |row| {
            let step = if row == 1 || row == self.rows {
                1
            } else {
                // From the first column straight to the last, which may be the same one.
                (self.cols as usize - 1).max(1)
            };
            (1..=self.cols)
                .step_by(step)
                .map(move |col| Square::new(row, col))
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = InvalidValue;

    /// Reads `4x5`, or `8` for a square.
    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), cols.trim().parse()) {
            (Ok(rows), Ok(cols)) => Self::new(rows, cols),
            _ => Err(invalid_value!(
                "{text:?} is not a size: write ROWSxCOLS, such as 4x5"
            )),
        }
    }
}

serde_as_text!(Size);
