//! One board or a range of them: `4x5`, `3..6x3..8`, or `3..8` for the square ones.

use std::{fmt, str::FromStr};

use crate::{grid::Size, text_form::serde_as_text};

const MOST_BOARDS: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Boards {
    text: String,
    pub sizes: Vec<Size>,
}

impl FromStr for Boards {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let range = |side: &str| {
            let (first, last) = side.split_once("..").unwrap_or((side, side));
            match (first.trim().parse::<usize>(), last.trim().parse::<usize>()) {
                (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
                (Ok(_), Ok(_)) => Err(format!(
                    "the range {side} runs backwards: put the smaller number first"
                )),
                _ => Err(format!(
                    "{text:?} is no board: write ROWSxCOLS, such as 4x5, or a range such as 3..6x3..8"
                )),
            }
        };
        let sizes: Box<dyn Iterator<Item = _>> = match text.split_once(['x', 'X', '×']) {
            Some((rows, cols)) => {
                let cols = range(cols)?;
                Box::new(
                    range(rows)?
                        .flat_map(move |rows| cols.clone().map(move |cols| Size::new(rows, cols))),
                )
            }
            None => Box::new(range(text)?.map(|side| Size::new(side, side))),
        };
        let sizes: Vec<Size> = sizes.take(MOST_BOARDS + 1).collect::<Result<_, _>>()?;
        if sizes.len() > MOST_BOARDS {
            return Err(format!(
                "{text} is more than {MOST_BOARDS} boards: narrow the range"
            ));
        }
        Ok(Self {
            text: text.into(),
            sizes,
        })
    }
}

impl fmt::Display for Boards {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

serde_as_text!(Boards);
