//! Grids whose last row or column adjoins the first.

use easy_ext::ext;
use gridsweep_base::{
    InvalidValue,
    text_form::{serde_as_text, unknown_name},
};
use strum::{Display, EnumString, VariantNames};

use super::{
    size::Size,
    square::{Shift, Square},
};
use crate::grid::SquareExt;

/// Which sides of a grid are joined. Two squares are joined by one move at most, and none to itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[derive(Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = InvalidValue, parse_err_fn = not_a_way_to_wrap)]
pub enum Wrap {
    /// The grid is flat.
    #[default]
    None,
    /// The last row adjoins the first.
    Rows,
    /// The last column adjoins the first.
    Cols,
    /// A torus.
    Both,
}

fn not_a_way_to_wrap(text: &str) -> InvalidValue {
    unknown_name::<Wrap>(text, "way to wrap").into()
}

impl Wrap {
    pub(crate) fn joins_rows(self) -> bool {
        matches!(self, Wrap::Rows | Wrap::Both)
    }

    pub(crate) fn joins_cols(self) -> bool {
        matches!(self, Wrap::Cols | Wrap::Both)
    }
}

#[ext(WrapExt)]
impl Wrap {
    pub fn is_none(&self) -> bool {
        *self == Wrap::None
    }

    /// The square that `shift` leads to from `square`. Past a side that is not joined, the result is off the grid.
    pub fn shifted(self, square: Square, (down, right): Shift, size: Size) -> Square {
        let round = |line: u32, by: i32, lines: u32| {
            (i64::from(line) - 1 + i64::from(by)).rem_euclid(lines.into()) as u32 + 1
        };
        let mut to = square.shifted((down, right));
        if self.joins_rows() {
            to.row = round(square.row, down, size.rows);
        }
        if self.joins_cols() {
            to.col = round(square.col, right, size.cols);
        }
        to
    }

    /// The shortest shift from one square to another, which may cross a seam.
    pub fn shift_between(self, from: Square, to: Square, size: Size) -> Shift {
        let shortest = |from: u32, to: u32, lines: u32, is_joined: bool| {
            let straight = to.wrapping_sub(from) as i32;
            if is_joined && straight.unsigned_abs() > lines / 2 {
                straight - straight.signum() * lines as i32
            } else {
                straight
            }
        };
        (
            shortest(from.row, to.row, size.rows, self.joins_rows()),
            shortest(from.col, to.col, size.cols, self.joins_cols()),
        )
    }
}

serde_as_text!(Wrap);
