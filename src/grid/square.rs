//! Squares (`ROW,COL`) and sizes (`ROWSxCOLS`).

use std::{fmt, str::FromStr};

use crate::text_form::serde_as_text;

/// A square of a grid. Rows and columns count from 1, and row 1 is on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The row, from 1.
    pub row: u32,
    /// The column, from 1.
    pub col: u32,
}

impl Square {
    /// The square in `row` and `col`.
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// The square that many rows down and columns to the right, which may be off any grid.
    pub(crate) fn shifted(self, (down, right): (i32, i32)) -> Self {
        Self::new(
            self.row.wrapping_add_signed(down),
            self.col.wrapping_add_signed(right),
        )
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

impl FromStr for Square {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut numbers = text
            .split([',', ' ', '\t'])
            .filter(|word| !word.is_empty())
            .map(str::parse);
        match (numbers.next(), numbers.next(), numbers.next()) {
            (Some(Ok(row)), Some(Ok(col)), None) => Ok(Self::new(row, col)),
            _ => Err(format!("{text:?} is no square: write ROW,COL, such as 2,3")),
        }
    }
}

/// The size of a grid, known to be within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    pub rows: u32,
    pub cols: u32,
}

impl Size {
    pub const MAX_SIDE: u32 = 20_000;

    pub fn new(rows: usize, cols: usize) -> Result<Self, String> {
        if rows == 0 || cols == 0 {
            Err(format!(
                "{rows}x{cols} has no squares: each side must be at least 1"
            ))
        } else if rows.max(cols) > Self::MAX_SIDE as usize {
            Err(format!(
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

    pub fn contains(self, square: Square) -> bool {
        (1..=self.rows).contains(&square.row) && (1..=self.cols).contains(&square.col)
    }

    /// Whether a board of this size has room for `other`, turned if need be.
    pub fn covers(self, other: Size) -> bool {
        let sides = |size: Size| (size.rows.min(size.cols), size.rows.max(size.cols));
        sides(self).0 >= sides(other).0 && sides(self).1 >= sides(other).1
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
    type Err = String;

    /// Reads `4x5`, or `8` for a square.
    fn from_str(text: &str) -> Result<Self, String> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), cols.trim().parse()) {
            (Ok(rows), Ok(cols)) => Self::new(rows, cols),
            _ => Err(format!("{text:?} is no size: write ROWSxCOLS, such as 4x5")),
        }
    }
}

serde_as_text!(Square, Size);
