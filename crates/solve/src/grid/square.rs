//! A square of a grid, written `ROW,COL`.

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
