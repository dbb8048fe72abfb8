//! A square of a grid, written `ROW,COL`, and its four sides.

use std::{fmt, str::FromStr};

use easy_ext::ext;
use gridsweep_base::{InvalidValue, invalid_value, text_form::serde_as_text};

/// A displacement: so many rows down, and so many columns to the right.
pub type Shift = (i32, i32);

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
}

#[ext(SquareExt)]
impl Square {
    /// The square that many rows down and columns to the right, which may be off any grid.
    pub fn shifted(self, (down, right): Shift) -> Self {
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
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let mut numbers = text
            .split([',', ' ', '\t'])
            .filter(|word| !word.is_empty())
            .map(str::parse);
        match (numbers.next(), numbers.next(), numbers.next()) {
            (Some(Ok(row)), Some(Ok(col)), None) => Ok(Self::new(row, col)),
            _ => Err(invalid_value!(
                "{text:?} is not a square: write ROW,COL, such as 2,3"
            )),
        }
    }
}

serde_as_text!(Square);

/// Whether the user counts rows and columns from 0 or from 1. Messages name a square as the user typed it.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Numbering {
    #[default]
    FromOne,
    FromZero,
}

impl Numbering {
    pub fn as_typed(self, square: Square) -> Square {
        match self {
            Numbering::FromOne => square,
            Numbering::FromZero => square.shifted((-1, -1)),
        }
    }
}

impl fmt::Display for Numbering {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Numbering::FromOne => "from 1",
            Numbering::FromZero => "from 0",
        })
    }
}

/// A side of a square, where a thin wall can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// An index into a grid's flat array, which has a ring of wall around its squares.
pub type Cell = u32;
