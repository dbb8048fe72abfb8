//! Text with placeholders such as `{row}`: a program's arguments, and what is typed into it.

use anyhow::Result;

use super::error::usage_error;

/// What a placeholder stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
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
}

const PLACEHOLDERS: [(&str, Slot); 12] = [
    ("{rows}", Slot::Rows),
    ("{cols}", Slot::Cols),
    ("{row}", Slot::Row),
    ("{col}", Slot::Col),
    ("{row0}", Slot::Row0),
    ("{col0}", Slot::Col0),
    ("{goal_row}", Slot::GoalRow),
    ("{goal_col}", Slot::GoalCol),
    ("{goal_row0}", Slot::GoalRow0),
    ("{goal_col0}", Slot::GoalCol0),
    ("{file}", Slot::File),
    ("{threads}", Slot::Threads),
];

/// How misspelt placeholders begin.
const STEMS: [&str; 6] = ["row", "col", "goal", "file", "thread", "start"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template(pub String);

impl Template {
    pub fn uses(&self, wanted: Slot) -> bool {
        PLACEHOLDERS
            .iter()
            .any(|&(name, slot)| slot == wanted && self.0.contains(name))
    }

    /// Fills in each placeholder once: what a value holds is never read as another.
    pub fn fill(&self, value: impl Fn(Slot) -> String) -> String {
        let mut filled = String::new();
        let mut rest = self.0.as_str();
        while let Some(brace) = rest.find('{') {
            filled += &rest[..brace];
            rest = &rest[brace..];
            match PLACEHOLDERS.iter().find(|(name, _)| rest.starts_with(name)) {
                Some(&(name, slot)) => {
                    filled += &value(slot);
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
    pub(super) fn unknown_placeholders(&self) -> Vec<&str> {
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
    pub(super) fn check(&self) -> Result<()> {
        for braced in self.unknown_placeholders() {
            let is_like_ours = STEMS.iter().any(|stem| braced[1..].starts_with(stem));
            if is_like_ours && braced.is_ascii() && braced == braced.to_lowercase() {
                usage_error!("{braced} is no placeholder: use {}", placeholder_names());
            }
        }
        Ok(())
    }
}

pub(super) fn placeholder_names() -> String {
    PLACEHOLDERS.map(|(name, _)| name).join(" ")
}
