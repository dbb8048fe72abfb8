//! The size of an image's cells, as `--cell` gives it.

use std::{fmt, str::FromStr};

use gridsweep_base::{InvalidValue, invalid_value, text_form::TextVisitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The pixels from one cell to the next, down and across. It is written `20x12`, or `20` if the cells are square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSize {
    pub height: u32,
    pub width: u32,
}

impl CellSize {
    pub const PIXEL: Self = Self {
        height: 1,
        width: 1,
    };

    pub fn is_square(self) -> bool {
        self.height == self.width
    }

    pub fn nearest(height: f64, width: f64) -> Self {
        let [height, width] = [height, width].map(|pitch| pitch.round().max(1.0) as u32);
        Self { height, width }
    }
}

impl FromStr for CellSize {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let (height, width) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match [height, width].map(|side| side.trim().parse()) {
            [Ok(height @ 1..), Ok(width @ 1..)] => Ok(Self { height, width }),
            _ => Err(invalid_value!(
                "{text:?} is not a size of cells: write whole pixels, such as 20, or 20x12 for height and width"
            )),
        }
    }
}

impl fmt::Display for CellSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_square() {
            write!(f, "{}", self.width)
        } else {
            write!(f, "{}x{}", self.height, self.width)
        }
    }
}

/// Format 1 has a square cell as a number.
impl Serialize for CellSize {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_square() {
            serializer.serialize_u32(self.width)
        } else {
            serializer.collect_str(self)
        }
    }
}

impl<'de> Deserialize<'de> for CellSize {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextVisitor(std::marker::PhantomData))
    }
}
