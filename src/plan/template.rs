//! Text with placeholders such as `{row}`: a program's arguments, and what is typed into it.

use anyhow::Result;
use regex::Regex;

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

    /// Refuses what looks like a misspelt placeholder.
    pub(super) fn check(&self) -> Result<()> {
        // `${name}` belongs to a shell that the user calls, and `{print}` may be awk's.
        let lookalike =
            Regex::new(r"(?:^|[^$])(\{(?:row|col|goal|file|thread|start)[a-z0-9_-]*\})")?;
        let names = PLACEHOLDERS.map(|(name, _)| name);
        for found in lookalike.captures_iter(&self.0) {
            if !names.contains(&&found[1]) {
                usage_error!("{} is no placeholder: use {}", &found[1], names.join(" "));
            }
        }
        Ok(())
    }
}
