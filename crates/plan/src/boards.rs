//! One board or a range of them: `4x5`, `3..6x3..8`, `3..8` for the square ones, or `2..20/2` with a step.

use std::{fmt, iter::StepBy, ops::RangeInclusive, str::FromStr};

use gridsweep_base::{InvalidValue, invalid_value, text_form::serde_as_text};
use gridsweep_solve::grid::Size;

const MAX_BOARDS: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Boards {
    /// The board or range as the user typed it.
    text: String,
    pub sizes: Vec<Size>,
}

impl From<Size> for Boards {
    fn from(size: Size) -> Self {
        Self {
            text: size.to_string(),
            sizes: vec![size],
        }
    }
}

impl FromStr for Boards {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let mut boards = Self {
            text: text.into(),
            sizes: Vec::new(),
        };
        if let Some((rows, cols)) = text.split_once(['x', 'X', '×']) {
            let all_cols = boards.range(cols)?;
            for rows in boards.range(rows)? {
                for cols in all_cols.clone() {
                    boards.push(rows, cols)?;
                }
            }
        } else {
            for side in boards.range(text)? {
                boards.push(side, side)?;
            }
        }
        Ok(boards)
    }
}

impl Boards {
    /// Reads `3..8`, `2..8/2`, or one number.
    fn range(&self, side: &str) -> Result<StepBy<RangeInclusive<usize>>, InvalidValue> {
        let (first, rest) = side.split_once("..").unwrap_or((side, side));
        let (last, step) = rest.split_once('/').unwrap_or((rest, "1"));
        let (Ok(first), Ok(last)) = (first.trim().parse(), last.trim().parse()) else {
            return Err(invalid_value!(
                "{:?} is not a board size, such as 4x5, or a range such as 3..6x3..8",
                self.text
            ));
        };
        if first > last {
            return Err(invalid_value!(
                "the range {side} runs backwards: put the smaller number first"
            ));
        }
        match step.trim().parse() {
            Ok(step @ 1..) => Ok((first..=last).step_by(step)),
            _ => Err(invalid_value!(
                "the range {side} has a bad step: write a whole number of 1 or more, as in 2..20/2"
            )),
        }
    }

    fn push(&mut self, rows: usize, cols: usize) -> Result<(), InvalidValue> {
        self.sizes.push(Size::new(rows, cols)?);
        if self.sizes.len() > MAX_BOARDS {
            return Err(invalid_value!(
                "{self} is more than {MAX_BOARDS} boards: narrow the range"
            ));
        }
        Ok(())
    }
}

impl fmt::Display for Boards {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

serde_as_text!(Boards);
