//! Text with placeholders such as `{row}`: a program's arguments, and what is typed into it.

use anyhow::Result;

use super::error::usage_error;
use crate::grid::{Size, Square};

/// What a placeholder stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    Wrap,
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

    /// As a template spells it.
    pub fn placeholder(self) -> &'static str {
        PLACEHOLDERS[self as usize].0
    }

    /// Its value, if it is one of a grid's size or a query's ends.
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

/// In the order of the variants.
const PLACEHOLDERS: [(&str, Placeholder); 20] = [
    ("{rows}", Placeholder::Rows),
    ("{cols}", Placeholder::Cols),
    ("{row}", Placeholder::Row),
    ("{col}", Placeholder::Col),
    ("{row0}", Placeholder::Row0),
    ("{col0}", Placeholder::Col0),
    ("{goal_row}", Placeholder::GoalRow),
    ("{goal_col}", Placeholder::GoalCol),
    ("{goal_row0}", Placeholder::GoalRow0),
    ("{goal_col0}", Placeholder::GoalCol0),
    ("{file}", Placeholder::File),
    ("{threads}", Placeholder::Threads),
    ("{map}", Placeholder::Map),
    ("{contents}", Placeholder::Contents),
    ("{cases}", Placeholder::Cases),
    ("{source}", Placeholder::Source),
    ("{program}", Placeholder::Program),
    ("{min_length}", Placeholder::MinLength),
    ("{max_length}", Placeholder::MaxLength),
    ("{wrap_sides}", Placeholder::Wrap),
];

/// How misspelt placeholders begin.
const STEMS: [&str; 6] = ["row", "col", "goal", "file", "thread", "start"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template(pub String);

impl Template {
    pub fn uses(&self, wanted: Placeholder) -> bool {
        self.0.contains(wanted.placeholder())
    }

    /// Whether it differs from one query to the next.
    pub fn uses_query(&self) -> bool {
        Placeholder::OF_START
            .iter()
            .chain(&Placeholder::OF_GOAL)
            .any(|&placeholder| self.uses(placeholder))
    }

    /// Whether it tells a program anything of the problem.
    pub fn uses_problem(&self) -> bool {
        let of_grid = [
            Placeholder::Rows,
            Placeholder::Cols,
            Placeholder::File,
            Placeholder::Map,
        ];
        self.uses_query() || of_grid.iter().any(|&placeholder| self.uses(placeholder))
    }

    /// Fills in each placeholder once: what a value holds is never read as another.
    pub fn fill(&self, value: impl Fn(Placeholder) -> String) -> String {
        let mut filled = String::new();
        let mut rest = self.0.as_str();
        while let Some(brace) = rest.find('{') {
            filled += &rest[..brace];
            rest = &rest[brace..];
            match PLACEHOLDERS.iter().find(|(name, _)| rest.starts_with(name)) {
                Some(&(name, placeholder)) => {
                    filled += &value(placeholder);
                    rest = &rest[name.len()..];
                }
                None => {
                    filled.push('{');
                    rest = &rest[1..];
                }
            }
        }
        filled + rest
    }

    /// As keyboard input: `\n` starts a new line, and the last line ends too.
    pub fn as_typed_lines(&self) -> Template {
        let lines = self.0.replace("\\n", "\n");
        Template(format!("{}\n", lines.trim_end_matches('\n')))
    }

    /// The words in braces that are no placeholders, and so are passed on as they are.
    pub fn unknown_placeholders(&self) -> Vec<&str> {
        let mut unknown = Vec::new();
        for (start, _) in self.0.match_indices('{') {
            let rest = &self.0[start + 1..];
            let is_in_word = |symbol: char| symbol.is_alphanumeric() || "_-".contains(symbol);
            let word_length = rest
                .find(|symbol| !is_in_word(symbol))
                .unwrap_or(rest.len());
            // `{3}` belongs to a regular expression, and `${name}` to a shell that the user calls.
            let is_word =
                rest.starts_with(char::is_alphabetic) && rest[word_length..].starts_with('}');
            if is_word && !self.0[..start].ends_with('$') {
                let braced = &self.0[start..start + word_length + 2];
                if PLACEHOLDERS.iter().all(|&(name, _)| name != braced) {
                    unknown.push(braced);
                }
            }
        }
        unknown
    }

    /// Refuses what is surely a misspelt placeholder. Any other word may be meant: `{print}` is awk's.
    pub fn check_spelling(braced: &str) -> Result<()> {
        let is_like_ours = STEMS.iter().any(|stem| braced[1..].starts_with(stem));
        if is_like_ours && braced.is_ascii() && braced == braced.to_lowercase() {
            usage_error!("{braced} is not a placeholder: use {}", placeholder_names());
        }
        Ok(())
    }
}

pub fn placeholder_names() -> String {
    PLACEHOLDERS.map(|(name, _)| name).join(" ")
}

/// `name` is without its braces.
pub fn is_placeholder(name: &str) -> bool {
    let braced = format!("{{{name}}}");
    PLACEHOLDERS.iter().any(|&(name, _)| name == braced)
}
