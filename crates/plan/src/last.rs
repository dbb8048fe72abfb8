//! Squares such as `last,last` and `1,last`, which are known only once there is a grid.

use std::{fmt, str::FromStr};

use gridsweep_solve::grid::{Numbering, Size, Square};

/// A square whose row and column are each a number or `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FarSquare {
    row: Coordinate,
    col: Coordinate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Coordinate {
    Number(u32),
    Last,
}

const LAST: &str = "last";

impl FarSquare {
    /// Expresses `square` with `last`, if it is in the last row or column of a board of this size.
    pub fn of(square: Square, size: Size) -> Option<Self> {
        let line = |number, last| {
            if number == last {
                Coordinate::Last
            } else {
                Coordinate::Number(number)
            }
        };
        let is_far = square.row == size.rows || square.col == size.cols;
        is_far.then_some(Self {
            row: line(square.row, size.rows),
            col: line(square.col, size.cols),
        })
    }

    /// Returns the actual square on a grid whose `last,last` is `far_corner`.
    pub fn without_last(self, far_corner: Square) -> Square {
        let number = |line, last| match line {
            Coordinate::Number(number) => number,
            Coordinate::Last => last,
        };
        Square::new(
            number(self.row, far_corner.row),
            number(self.col, far_corner.col),
        )
    }

    /// The square itself, if it has no `last`.
    pub fn exact(self) -> Option<Square> {
        match (self.row, self.col) {
            (Coordinate::Number(row), Coordinate::Number(col)) => Some(Square::new(row, col)),
            _ => None,
        }
    }

    /// Renumbers a square that was typed in `numbering`.
    pub fn counted_from_one(self, numbering: Numbering) -> Self {
        self.shifted(i32::from(numbering == Numbering::FromZero))
    }

    pub fn as_typed(self, numbering: Numbering) -> Self {
        self.shifted(-i32::from(numbering == Numbering::FromZero))
    }

    fn shifted(self, by: i32) -> Self {
        let shift = |line| match line {
            Coordinate::Number(number) => Coordinate::Number(number.wrapping_add_signed(by)),
            Coordinate::Last => Coordinate::Last,
        };
        Self {
            row: shift(self.row),
            col: shift(self.col),
        }
    }
}

impl FromStr for FarSquare {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let mut lines = Vec::new();
        for word in text.split([',', ' ', '\t']).filter(|word| !word.is_empty()) {
            lines.push(match word {
                LAST => Coordinate::Last,
                _ => Coordinate::Number(word.parse().map_err(drop)?),
            });
        }
        match lines[..] {
            [row, col] => Ok(Self { row, col }),
            _ => Err(()),
        }
    }
}

impl fmt::Display for FarSquare {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let word = |line| match line {
            Coordinate::Number(number) => number.to_string(),
            Coordinate::Last => LAST.into(),
        };
        write!(f, "{},{}", word(self.row), word(self.col))
    }
}
