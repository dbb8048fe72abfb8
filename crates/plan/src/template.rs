//! Text with placeholders such as `{row}`: a program's arguments and its standard input.

use std::{convert::Infallible, ops::Range, str::FromStr};

use gridsweep_base::{Result, usage_error};
use gridsweep_solve::grid::{Size, Square};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};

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
    Edges,
    Vertex,
    GoalVertex,
    Costs,
}

impl Placeholder {
    pub const OF_START: [Placeholder; 4] = [
        Placeholder::Row,
        Placeholder::Col,
        Placeholder::Row0,
        Placeholder::Col0,
    ];
    pub const OF_GRID: [Placeholder; 4] = [
        Placeholder::Rows,
        Placeholder::Cols,
        Placeholder::Map,
        Placeholder::Costs,
    ];
    pub const OF_GRAPH: [Placeholder; 3] = [
        Placeholder::Edges,
        Placeholder::Vertex,
        Placeholder::GoalVertex,
    ];
    pub const OF_FILES: [Placeholder; 4] = [
        Placeholder::File,
        Placeholder::Map,
        Placeholder::Costs,
        Placeholder::Edges,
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

    /// Whether [`Placeholder::number`] can give its value.
    pub fn is_number(self) -> bool {
        matches!(
            self,
            Placeholder::Rows | Placeholder::Cols | Placeholder::Vertex | Placeholder::GoalVertex
        ) || Self::OF_START.contains(&self)
            || Self::OF_GOAL.contains(&self)
    }

    /// The placeholder's value, if it stands for a side of the grid or a coordinate of the start or goal.
    pub fn number(self, size: Size, start: Option<Square>, goal: Option<Square>) -> Option<u32> {
        Some(match self {
            Placeholder::Rows => size.rows,
            Placeholder::Cols => size.cols,
            Placeholder::Row => start?.row,
            Placeholder::Col | Placeholder::Vertex => start?.col,
            Placeholder::Row0 => start?.row - 1,
            Placeholder::Col0 => start?.col - 1,
            Placeholder::GoalRow => goal?.row,
            Placeholder::GoalCol | Placeholder::GoalVertex => goal?.col,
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

/// A word within one or more pairs of braces. As in Rust and Python, two braces stand for a literal one.
struct BracedWord<'t> {
    word: &'t str,
    /// The word's place in the template, with all its braces.
    span: Range<usize>,
    pairs: usize,
}

impl BracedWord<'_> {
    fn is_literal(&self) -> bool {
        self.pairs.is_multiple_of(2)
    }

    fn literal_pairs(&self) -> usize {
        self.pairs / 2
    }
}

impl Template {
    pub fn uses(&self, wanted: Placeholder) -> bool {
        self.has_word(wanted.into())
    }

    /// Whether the template has `{word}`, and not just as literal text.
    pub fn has_word(&self, word: &str) -> bool {
        self.words().any(|found| found == word)
    }

    /// The text before and after the first `{word}`.
    pub fn split_at_word(&self, word: &str) -> Option<(Template, Template)> {
        let found = self
            .words_in_braces()
            .find(|found| found.word == word && !found.is_literal())?;
        let before = self.0[..found.span.start].to_string() + &"{".repeat(found.literal_pairs());
        let after = "}".repeat(found.literal_pairs()) + &self.0[found.span.end..];
        Some((Template(before), Template(after)))
    }

    /// Puts `value` in place of each `{word}`, and leaves all else to be filled in later.
    pub fn with_word(&self, word: &str, value: &str) -> Template {
        Template(
            self.replace(|found| (found.word == word && !found.is_literal()).then(|| value.into())),
        )
    }

    /// Whether the filled-in text differs from one query to the next.
    pub fn uses_query(&self) -> bool {
        Placeholder::OF_START
            .iter()
            .chain(&Placeholder::OF_GOAL)
            .chain(&[Placeholder::Vertex, Placeholder::GoalVertex])
            .any(|&placeholder| self.uses(placeholder))
    }

    /// Whether the template tells a program anything about the problem.
    pub fn uses_problem(&self) -> bool {
        let of_grid = [
            Placeholder::Rows,
            Placeholder::Cols,
            Placeholder::File,
            Placeholder::Map,
            Placeholder::Costs,
        ];
        self.uses_query() || of_grid.iter().any(|&placeholder| self.uses(placeholder))
    }

    /// Fills in each placeholder once, so text inside a value is never read as another placeholder.
    pub fn fill(&self, value: impl Fn(Placeholder) -> String) -> String {
        self.fill_words(|word| word.parse().ok().map(&value))
    }

    /// Fills in each word in braces that has a value.
    pub fn fill_words(&self, value: impl Fn(&str) -> Option<String>) -> String {
        self.replace(|found| {
            if found.is_literal() {
                Some(found.word.into())
            } else {
                value(found.word)
            }
        })
    }

    fn replace(&self, value: impl Fn(&BracedWord) -> Option<String>) -> String {
        let mut filled = String::new();
        let mut copied = 0;
        for found in self.words_in_braces() {
            if let Some(value) = value(&found) {
                filled += &self.0[copied..found.span.start];
                filled += &"{".repeat(found.literal_pairs());
                filled += &value;
                filled += &"}".repeat(found.literal_pairs());
                copied = found.span.end;
            }
        }
        filled + &self.0[copied..]
    }

    /// Each word in braces. `{3}` belongs to a regular expression and `${name}` to a shell, so neither is one.
    fn words_in_braces(&self) -> impl Iterator<Item = BracedWord<'_>> {
        self.0.match_indices('{').filter_map(|(brace, _)| {
            let (before, rest) = self.0.split_at(brace + 1);
            let is_in_word = |symbol: char| symbol.is_alphanumeric() || "_-".contains(symbol);
            let (word, after) = rest.split_at(rest.find(|symbol| !is_in_word(symbol))?);
            let opening = before
                .bytes()
                .rev()
                .take_while(|&byte| byte == b'{')
                .count();
            let pairs = after
                .bytes()
                .take_while(|&byte| byte == b'}')
                .count()
                .min(opening);
            let is_word =
                pairs > 0 && word.starts_with(char::is_alphabetic) && !before.ends_with("${");
            is_word.then(|| BracedWord {
                word,
                span: before.len() - pairs..before.len() + word.len() + pairs,
                pairs,
            })
        })
    }

    /// The words in braces that are to be filled in, without their braces.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words_in_braces()
            .filter(|found| !found.is_literal())
            .map(|found| found.word)
    }

    /// Converts the template to input lines: `\n` starts a new line, and the last line ends with a newline too.
    pub fn as_typed_lines(&self) -> Template {
        let lines = self.0.replace("\\n", "\n");
        Template(format!("{}\n", lines.trim_end_matches('\n')))
    }

    /// The words in braces that are not placeholders, and so are passed on as they are.
    pub fn unknown_placeholders(&self) -> Vec<String> {
        let unknown = self
            .words()
            .filter(|word| word.parse::<Placeholder>().is_err());
        unknown.map(|word| format!("{{{word}}}")).collect()
    }

    /// Refuses a word that is surely a misspelt placeholder. Other words may be intended, such as awk's `{print}`.
    pub fn check_spelling(braced: &str) -> Result<()> {
        let is_like_ours = STEMS.iter().any(|stem| braced[1..].starts_with(stem));
        if is_like_ours && braced.is_ascii() && braced == braced.to_lowercase() {
            usage_error!(
                "{braced} is not a placeholder: write {{{braced}}} for that text itself, or use {}",
                placeholder_names()
            );
        }
        Ok(())
    }
}

pub fn placeholder_names() -> String {
    format!("{{{}}}", Placeholder::VARIANTS.join("} {"))
}
