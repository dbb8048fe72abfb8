//! Squares such as `last,last` and `1,last`, which are known only once there is a grid.

use std::{fmt, str::FromStr};

use crate::grid::{Size, Square};

/// A square on the last row or the last column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FarSquare {
    row: Line,
    col: Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    Number(u32),
    Last,
}

const LAST: &str = "last";

impl FarSquare {
    /// `square` as it would be typed for boards of any size, if it is on a far side of this one.
    pub fn of(square: Square, size: Size) -> Option<Self> {
        let line = |number, last| {
            if number == last {
                Line::Last
            } else {
                Line::Number(number)
            }
        };
        let is_far = square.row == size.rows || square.col == size.cols;
        is_far.then_some(Self {
            row: line(square.row, size.rows),
            col: line(square.col, size.cols),
        })
    }

    /// The square that it is where `last,last` is `far_corner`.
    pub fn given(self, far_corner: Square) -> Square {
        let number = |line, last| match line {
            Line::Number(number) => number,
            Line::Last => last,
        };
        Square::new(
            number(self.row, far_corner.row),
            number(self.col, far_corner.col),
        )
    }

    pub fn counted_from_zero(self) -> Self {
        let next = |line| match line {
            Line::Number(number) => Line::Number(number.wrapping_add(1)),
            Line::Last => Line::Last,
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
                LAST => Line::Last,
                _ => Line::Number(word.parse().map_err(drop)?),
            });
        }
        match lines[..] {
            [row, col] if lines.contains(&Line::Last) => Ok(Self { row, col }),
            _ => Err(()),
        }
    }
}

impl fmt::Display for FarSquare {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let word = |line| match line {
            Line::Number(number) => number.to_string(),
            Line::Last => LAST.into(),
        };
        write!(f, "{},{}", word(self.row), word(self.col))
    }
}
