//! How to call an outside program. A command is split into words first and filled in after, so no value is ever code.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use regex::Regex;

use super::{
    error::usage_error,
    limits::Timeout,
    template::{Slot, Template},
};
use crate::sys::files;

/// What a folder's programs are given if nothing else is.
const USUAL_ARGUMENTS: &str = "{rows} {cols} {row} {col}";

#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub name: String,
    pub executable: String,
    pub arguments: Vec<Template>,
    /// What a relative path in the command is relative to.
    pub folder: PathBuf,
    pub call: CallOptions,
}

/// What all programs of a folder can share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CallOptions {
    pub stdin: Option<Template>,
    /// A regular expression that captures the answer.
    pub pattern: Option<String>,
    pub timeout: Option<Timeout>,
}

impl Program {
    pub fn new(name: &str, command: &str, folder: &Path, call: CallOptions) -> Result<Self> {
        let mut words = split(command)?;
        if words.is_empty() {
            usage_error!("the program {name} has no command: write NAME=COMMAND");
        }
        Ok(Self {
            name: name.into(),
            executable: words.remove(0).0,
            arguments: words,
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
        let names = executables_in(path, base)?;
        let arguments = match arguments {
            Some(arguments) => split(arguments)?,
            None if call.stdin.is_some() => Vec::new(),
            None => split(USUAL_ARGUMENTS)?,
        };
        let mut programs = Vec::new();
        for name in names {
            let executable = Path::new(".").join(path).join(&name);
            programs.push(Self {
                name,
                executable: executable.to_string_lossy().into_owned(),
                arguments: arguments.clone(),
                folder: base.into(),
                call: call.clone(),
            });
        }
        Ok(programs)
    }

    pub fn uses(&self, slot: Slot) -> bool {
        self.templates().any(|template| template.uses(slot))
    }

    /// Whether its answers mean the same as those of `other`.
    pub fn is_called_like(&self, other: &Program) -> bool {
        self.templates().eq(other.templates()) && self.call.pattern == other.call.pattern
    }

    pub(super) fn templates(&self) -> impl Iterator<Item = &Template> {
        self.arguments.iter().chain(&self.call.stdin)
    }

    pub(super) fn check(&self) -> Result<()> {
        for template in self.templates() {
            template.check()?;
        }
        if let Some(pattern) = &self.call.pattern
            && let Err(error) = Regex::new(pattern)
        {
            // The lines before the last draw the pattern.
            let message = error.to_string();
            let cause = message.lines().last().unwrap_or("");
            usage_error!(
                "the pattern of {} is no regular expression ({cause})",
                self.name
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

/// The names of the executable files in `base/path` that are not hidden, in order.
fn executables_in(path: &Path, base: &Path) -> Result<Vec<String>> {
    let shown = path.display();
    let entries = match fs::read_dir(base.join(path)) {
        Ok(entries) => entries,
        Err(error) => usage_error!("cannot open the folder of programs {shown}: {error}"),
    };
    let mut names = Vec::new();
    for entry in entries.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && files::is_executable(&entry.path()) {
            names.push(name);
        }
    }
    if names.is_empty() {
        usage_error!("{shown} holds no executable files: compile them, or `chmod +x` them");
    }
    names.sort();
    Ok(names)
}

fn split(command: &str) -> Result<Vec<Template>> {
    match shlex::split(command) {
        Some(words) => Ok(words.into_iter().map(Template).collect()),
        None => usage_error!("the command {command:?} has an unclosed quote"),
    }
}
