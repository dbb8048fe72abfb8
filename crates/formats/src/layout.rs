//! The settings that say how a text file is laid out: `--read-as`, `--skip` and `--columns`.

use std::{fmt, num::NonZeroUsize, str::FromStr};

use gridsweep_base::text_form::{serde_as_text, unknown_name};
use strum::{Display, EnumString, VariantNames};

/// What the user has said of a file's layout. Whatever is given here is not guessed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub format: Option<FileFormat>,
    /// The number of lines at the top that are not data.
    pub skip: Option<usize>,
    /// The columns to read. If it is empty, the format chooses them.
    pub columns: Vec<Column>,
}

impl Layout {
    /// Whether the file may be read in one of these formats.
    pub fn allows(&self, formats: &[FileFormat]) -> bool {
        self.format.is_none_or(|named| formats.contains(&named))
    }
}

/// The value of `--read-as`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = String, parse_err_fn = not_a_format)]
pub enum FileFormat {
    Picture,
    Matrix,
    /// Thin walls, drawn with posts, bars or box characters.
    Drawing,
    Hex,
    Num,
    Pyamaze,
    MovingAi,
    Edges,
    AdjacencyList,
    AdjacencyMatrix,
    Dimacs,
    MatrixMarket,
    Tsplib,
    Graph6,
}

impl FileFormat {
    pub fn is_of_graphs(self) -> bool {
        use FileFormat::*;
        matches!(
            self,
            Edges | AdjacencyList | AdjacencyMatrix | Dimacs | MatrixMarket | Tsplib | Graph6
        )
    }
}

fn not_a_format(text: &str) -> String {
    unknown_name::<FileFormat>(text, "format")
}

/// One value of `--columns`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// The column's place, from 1.
    Number(NonZeroUsize),
    /// The columns from this place to the last, written `2..`.
    From(NonZeroUsize),
    Heading(String),
}

impl Column {
    pub const ALL: Column = Column::From(NonZeroUsize::MIN);
}

impl FromStr for Column {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.is_empty() || text == "0" {
            return Err(format!(
                "{text:?} is not a column: give its heading, or its number from 1"
            ));
        }
        if let Some(Ok(first)) = text.strip_suffix("..").map(str::parse) {
            return Ok(Column::From(first));
        }
        Ok(text
            .parse()
            .map_or_else(|_| Column::Heading(text.into()), Column::Number))
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Column::Number(number) => number.fmt(f),
            Column::From(first) => write!(f, "{first}.."),
            Column::Heading(name) => f.write_str(name),
        }
    }
}

serde_as_text!(FileFormat, Column);
