//! Text with placeholders such as `{row}`: a program's arguments and its standard input.

use std::{convert::Infallible, str::FromStr};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};

use super::error::usage_error;
use crate::grid::{Size, Square};

/// The value that a placeholder stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Placeholder {
    Rows,
    Cols,
    Row,
    Col,
    Row0,
    Col0,
    GoalRow,
    GoalCol,
    GoalRow0,
    GoalCol0,
    File,
    Threads,
    Map,
    Contents,
    Cases,
    Source,
    Program,
    MinLength,
    MaxLength,
    WrapSides,
}

impl Placeholder {
    pub const OF_START: [Placeholder; 4] = [
        Placeholder::Row,
        Placeholder::Col,
        Placeholder::Row0,
        Placeholder::Col0,
    ];
    pub const OF_GOAL: [Placeholder; 4] = [
        Placeholder::GoalRow,
        Placeholder::GoalCol,
        Placeholder::GoalRow0,
        Placeholder::GoalCol0,
    ];

    /// The placeholder as a template spells it, such as `{row}`.
    pub fn braced(self) -> String {
        format!("{{{}}}", <&str>::from(self))
    }

    /// The placeholder's value, if it stands for a side of the grid or a coordinate of the start or goal.
    pub fn number(self, size: Size, start: Option<Square>, goal: Option<Square>) -> Option<u32> {
        Some(match self {
            Placeholder::Rows => size.rows,
            Placeholder::Cols => size.cols,
            Placeholder::Row => start?.row,
            Placeholder::Col => start?.col,
            Placeholder::Row0 => start?.row - 1,
            Placeholder::Col0 => start?.col - 1,
            Placeholder::GoalRow => goal?.row,
            Placeholder::GoalCol => goal?.col,
            Placeholder::GoalRow0 => goal?.row - 1,
            Placeholder::GoalCol0 => goal?.col - 1,
            _ => return None,
        })
    }
}

/// A word that begins with one of these stems may be a misspelt placeholder.
const STEMS: [&str; 6] = ["row", "col", "goal", "file", "thread", "start"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Template(pub String);

impl FromStr for Template {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.into()))
    }
}

impl Template {
    pub fn uses(&self, wanted: Placeholder) -> bool {
        self.words_in_braces()
            .any(|(_, word)| word == <&str>::from(wanted))
    }

    /// Whether the filled-in text differs from one query to the next.
    pub fn uses_query(&self) -> bool {
        Placeholder::OF_START
            .iter()
            .chain(&Placeholder::OF_GOAL)
            .any(|&placeholder| self.uses(placeholder))
    }

    /// Whether the template tells a program anything about the problem.
    pub fn uses_problem(&self) -> bool {
        let of_grid = [
            Placeholder::Rows,
            Placeholder::Cols,
            Placeholder::File,
            Placeholder::Map,
        ];
        self.uses_query() || of_grid.iter().any(|&placeholder| self.uses(placeholder))
    }

    /// Fills in each placeholder once, so text inside a value is never read as another placeholder.
    pub fn fill(&self, value: impl Fn(Placeholder) -> String) -> String {
        let mut filled = String::new();
        let mut copied = 0;
        for (start, word) in self.words_in_braces() {
            if let Ok(placeholder) = word.parse() {
                filled += &self.0[copied..start];
                filled += &value(placeholder);
                copied = start + word.len() + "{}".len();
            }
        }
        filled + &self.0[copied..]
    }

    /// Each word in braces, with the offset of its opening brace. `{3}` is no word: it belongs to a regular expression.
    fn words_in_braces(&self) -> impl Iterator<Item = (usize, &str)> {
        self.0.match_indices('{').filter_map(|(start, _)| {
            let rest = &self.0[start + 1..];
            let is_in_word = |symbol: char| symbol.is_alphanumeric() || "_-".contains(symbol);
            let (word, after) = rest.split_at(rest.find(|symbol| !is_in_word(symbol))?);
            (word.starts_with(char::is_alphabetic) && after.starts_with('}'))
                .then_some((start, word))
        })
    }

    /// Converts the template to input lines: `\n` starts a new line, and the last line ends with a newline too.
    pub fn as_typed_lines(&self) -> Template {
        let lines = self.0.replace("\\n", "\n");
        Template(format!("{}\n", lines.trim_end_matches('\n')))
    }

    /// The words in braces that are not placeholders, and so are passed on as they are.
    pub fn unknown_placeholders(&self) -> Vec<&str> {
        let mut unknown = Vec::new();
        for (start, word) in self.words_in_braces() {
            // `${name}` belongs to a shell that the user calls.
            if word.parse::<Placeholder>().is_err() && !self.0[..start].ends_with('$') {
                unknown.push(&self.0[start..start + word.len() + "{}".len()]);
            }
        }
        unknown
    }

    /// Refuses a word that is surely a misspelt placeholder. Other words may be intended, such as awk's `{print}`.
    pub fn check_spelling(braced: &str) -> Result<()> {
        let is_like_ours = STEMS.iter().any(|stem| braced[1..].starts_with(stem));
        if is_like_ours && braced.is_ascii() && braced == braced.to_lowercase() {
            usage_error!("{braced} is not a placeholder: use {}", placeholder_names());
        }
        Ok(())
    }
}

pub fn placeholder_names() -> String {
    format!("{{{}}}", Placeholder::VARIANTS.join("} {"))
}
