//! Squares such as `last,last` and `1,last`, which are known only once there is a grid.

use std::{fmt, str::FromStr};

use crate::grid::{Size, Square};

/// A square on the last row or the last column.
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

    pub fn counted_from_zero(self) -> Self {
        let next = |line| match line {
            Coordinate::Number(number) => Coordinate::Number(number.wrapping_add(1)),
            Coordinate::Last => Coordinate::Last,
        };
        Self {
            row: next(self.row),
            col: next(self.col),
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
            [row, col] if lines.contains(&Coordinate::Last) => Ok(Self { row, col }),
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
