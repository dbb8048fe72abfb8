//! How to call an outside program. A command is split into words first and filled in after, so no value is ever code.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use anyhow::Result;
use regex::Regex;

use super::{Timeout, usage_error};

#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub name: String,
    pub executable: String,
    pub arguments: Vec<Template>,
    /// What a relative path in the command is relative to.
    pub folder: PathBuf,
    pub call: CallOptions,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CallOptions {
    pub stdin: Option<Template>,
    /// A regular expression that captures the answer.
    pub pattern: Option<String>,
    pub timeout: Option<Timeout>,
}

impl Program {
    pub fn new(name: &str, command: &str, folder: &Path, call: CallOptions) -> Result<Self> {
        let mut words = split(command)?.into_iter();
        let Some(executable) = words.next() else {
            usage_error!("the program {name} has no command: write NAME=COMMAND")
        };
        Ok(Self {
            name: name.into(),
            executable,
            arguments: words.map(Template).collect(),
            folder: folder.into(),
            call,
        })
    }

    /// Every executable file in `base/path`, each under its file name.
    pub fn all_in(
        path: &Path,
        base: &Path,
        arguments: Option<&str>,
        call: &CallOptions,
    ) -> Result<Vec<Self>> {
        let entries = match fs::read_dir(base.join(path)) {
            Ok(entries) => entries.flatten(),
            Err(error) => usage_error!(
                "cannot open the folder of programs {}: {error}",
                path.display()
            ),
        };
        let is_executable =
            |file: &fs::Metadata| file.is_file() && file.permissions().mode() & 0o111 != 0;
        let executables = entries
            .filter(|entry| fs::metadata(entry.path()).is_ok_and(|file| is_executable(&file)));
        let mut names: Vec<_> = executables
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .collect();
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        if names.is_empty() {
            usage_error!(
                "{} holds no executable files: compile them, or `chmod +x` them",
                path.display()
            );
        }
        let usual = if call.stdin.is_some() {
            ""
        } else {
            "{rows} {cols} {row} {col}"
        };
        let arguments: Vec<Template> = split(arguments.unwrap_or(usual))?
            .into_iter()
            .map(Template)
            .collect();
        let program = |name: String| {
            let executable = Path::new(".")
                .join(path)
                .join(&name)
                .to_string_lossy()
                .into_owned();
            Self {
                name,
                executable,
                arguments: arguments.clone(),
                folder: base.into(),
                call: call.clone(),
            }
        };
        Ok(names.into_iter().map(program).collect())
    }

    pub fn uses(&self, slot: Slot) -> bool {
        self.templates()
            .any(|template| template.0.contains(slot.placeholder()))
    }

    /// Whether its answers mean the same as those of `other`.
    pub fn is_called_like(&self, other: &Program) -> bool {
        self.templates().eq(other.templates()) && self.call.pattern == other.call.pattern
    }

    fn templates(&self) -> impl Iterator<Item = &Template> {
        self.arguments.iter().chain(&self.call.stdin)
    }

    pub(super) fn check(&self) -> Result<()> {
        // `${name}` belongs to a shell that the user calls, and `{print}` may be awk's.
        let placeholder =
            Regex::new(r"(?:^|[^$])(\{(?:row|col|goal|file|thread|start)[a-z0-9_-]*\})")?;
        for found in self
            .templates()
            .flat_map(|template| placeholder.captures_iter(&template.0))
        {
            if !Slot::ALL.iter().any(|(name, _)| *name == &found[1]) {
                usage_error!(
                    "{} is no placeholder: use {}",
                    &found[1],
                    Slot::ALL.map(|(name, _)| name).join(" ")
                );
            }
        }
        if let Some(Err(error)) = self.call.pattern.as_deref().map(Regex::new) {
            let cause = error.to_string();
            usage_error!(
                "the pattern of {} is no regular expression ({})",
                self.name,
                cause.lines().last().unwrap_or("")
            );
        }
        if self.name.is_empty() {
            usage_error!(
                "the program {} has no name: write NAME=COMMAND",
                self.executable
            );
        }
        Ok(())
    }
}

fn split(command: &str) -> Result<Vec<String>> {
    match shlex::split(command) {
        Some(words) => Ok(words),
        None => usage_error!("the command {command:?} has an unclosed quote"),
    }
}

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

impl Slot {
    const ALL: [(&str, Slot); 12] = [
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

    fn placeholder(self) -> &'static str {
        Self::ALL[self as usize].0
    }
}

/// Text with placeholders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template(pub String);

impl Template {
    /// Fills in each placeholder once: what a value holds is never read as another.
    pub fn fill(&self, value: impl Fn(Slot) -> String) -> String {
        let (mut filled, mut rest) = (String::new(), self.0.as_str());
        while let Some(brace) = rest.find('{') {
            filled += &rest[..brace];
            let slot = Slot::ALL
                .iter()
                .find(|(name, _)| rest[brace..].starts_with(name));
            filled += &slot.map_or("{".into(), |&(_, slot)| value(slot));
            rest = &rest[brace + slot.map_or(1, |(name, _)| name.len())..];
        }
        filled + rest
    }
}
