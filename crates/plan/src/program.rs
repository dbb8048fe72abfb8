//! How to call an outside program. A command is split into words first and filled in after, so no value is ever code.

use std::path::{self, Path, PathBuf};

use gridsweep_base::{Result, sys::process, usage_error};
use gridsweep_solve::{Question, QuestionExt, grid::Moves};
use regex::Regex;
use serde::{Deserialize, Serialize};

use super::{
    calling::{CallMode, CallOptions},
    output::OutputForm,
    shell,
    template::{Placeholder, Template},
    variants::{Parameter, Suboptimal},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub name: String,
    pub executable: String,
    pub arguments: Vec<Template>,
    /// The folder against which relative paths in the command are resolved.
    pub folder: PathBuf,
    #[serde(flatten)]
    pub call: CallOptions,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<SourceFile>,
    /// `None` if it is to be inferred, as in the journals of releases up to 0.2.0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provenance: Option<Provenance>,
}

/// How a program came into the plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Provenance {
    /// The user gave its command.
    Command,
    /// It is a submission. `own` is its file, or its folder if it has one to itself, from the program's `folder`.
    Folder { own: PathBuf },
}

/// The source file that `{source}` stands for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    pub path: PathBuf,
    /// The words of the command that builds `{program}` from the source, if there is one.
    pub build: Vec<Template>,
}

impl Program {
    pub fn new(name: &str, command: &str, folder: &Path, call: CallOptions) -> Result<Self> {
        let mut words = split(command)?;
        if words.is_empty() {
            usage_error!("the program {name} has no command: write NAME=COMMAND");
        }
        let mut program = Self {
            name: name.into(),
            executable: words.remove(0).0,
            arguments: words,
            folder: folder.into(),
            source: None,
            provenance: None,
            call,
        };
        if program.looks_like_submission() {
            program.provenance = Some(Provenance::Command);
        }
        Ok(program)
    }

    /// The absolute path of the program's source, or else of its executable if that is given by its path.
    pub fn file(&self) -> PathBuf {
        let file = self
            .source
            .as_ref()
            .map_or(Path::new(&self.executable), |source| &source.path);
        path::absolute(self.folder.join(file)).unwrap_or_default()
    }

    /// A folder's programs have a source, or else a command such as `./class/ada` and the name `ada`. In an old journal,
    /// a command of the user's that looks the same is confined too, since that mistake leaks nothing.
    pub(super) fn looks_like_submission(&self) -> bool {
        let executable = Path::new(&self.executable);
        let is_named_after_file = executable.ends_with(&self.name)
            && (executable.is_absolute() || executable.starts_with("."))
            && self.executable != Path::new(".").join(&self.name).to_string_lossy();
        self.source.is_some() || is_named_after_file
    }

    /// Adds the source's extension to the name, which sets `bob.c` apart from `bob.py`.
    pub fn add_extension_to_name(&mut self) {
        if let Some(extension) = self
            .source
            .as_ref()
            .and_then(|source| source.path.extension())
        {
            self.name = format!("{}.{}", self.name, extension.display());
        }
    }

    pub fn uses(&self, placeholder: Placeholder) -> bool {
        self.templates().any(|template| template.uses(placeholder))
    }

    /// The text that is sent to the program for each query, as whole lines.
    pub fn input(&self, question: Question, moves: Moves) -> Option<Template> {
        let usual = match (moves == Moves::Edges, question.needs_goal()) {
            (false, false) => "{row} {col}",
            (false, true) => "{row} {col} {goal_row} {goal_col}",
            (true, false) => "{vertex}",
            (true, true) => "{vertex} {goal_vertex}",
        };
        match &self.call.stdin {
            Some(text) => Some(text.as_typed_lines()),
            None if self.call.mode == CallMode::EachQuery => None,
            None => Some(Template(usual.into()).as_typed_lines()),
        }
    }

    /// Returns the program with the parameter filled in, or `None` if the program does not use it.
    pub fn with_parameter(&self, name: &str, value: &str) -> Option<Program> {
        if !self.templates().any(|template| template.has_word(name)) {
            return None;
        }
        let mut program = self.clone();
        let call = &mut program.call;
        let build = program
            .source
            .iter_mut()
            .flat_map(|source| &mut source.build);
        for template in program
            .arguments
            .iter_mut()
            .chain(&mut call.stdin)
            .chain(&mut call.header)
            .chain(build)
        {
            *template = template.with_word(name, value);
        }
        Some(program)
    }

    /// The suboptimality bound from the program's own table in a plan file.
    pub fn suboptimal(&self) -> Option<Suboptimal> {
        Some(Suboptimal {
            solver: self.name.clone(),
            bound: self.call.suboptimal.as_ref()?.bound.clone(),
        })
    }

    /// Whether both programs are built and started in the same way, wherever their files are.
    pub fn has_command_of(&self, other: &Program) -> bool {
        let build = |program: &Program| program.source.clone().map(|source| source.build);
        self.arguments == other.arguments
            && self.call.mode == other.call.mode
            && build(self) == build(other)
    }

    pub fn templates(&self) -> impl Iterator<Item = &Template> {
        let build = self.source.iter().flat_map(|source| &source.build);
        let typed = self.call.stdin.iter().chain(&self.call.header);
        self.arguments.iter().chain(typed).chain(build)
    }

    /// Advice on the command or the build, if one of them was written for a shell.
    pub fn shell_advice(&self) -> Option<String> {
        let command = [&[Template(self.executable.clone())], &self.arguments[..]].concat();
        let of_build = || shell::advice(&self.source.as_ref()?.build);
        shell::advice(&command).or_else(of_build)
    }

    /// The words in braces that are neither placeholders nor parameters.
    pub fn unknown_words(&self, shared: &[Parameter]) -> Vec<String> {
        let mut words: Vec<String> = self
            .templates()
            .flat_map(Template::unknown_placeholders)
            .collect();
        let parameters = || shared.iter().chain(self.call.parameters.iter());
        words.retain(|word| parameters().all(|parameter| parameter.placeholder() != *word));
        words
    }

    /// Refuses a placeholder where it can have no value.
    fn check_places(&self) -> Result<()> {
        let name = &self.name;
        let call = &self.call;
        let mut once_a_pass = self.arguments.iter().chain(&call.header);
        if call.mode != CallMode::EachQuery && once_a_pass.any(Template::uses_query) {
            usage_error!(
                "{name} is started once for all queries, so only its input can have a start or a goal: move them to --program-stdin"
            );
        }
        if self
            .arguments
            .iter()
            .any(|argument| argument.uses(Placeholder::Contents))
        {
            usage_error!(
                "{{contents}} is for the input of {name}, not its command: move it to --program-stdin, or use {{file}}"
            );
        }
        if call.header.is_some() && call.mode != CallMode::Batch {
            usage_error!("only a batch has a header: add --batch {name}");
        }
        if call.mode == CallMode::Piped && call.answer.is_board() {
            usage_error!(
                "{name} is piped, and a board does not fit on one line: call it with --program"
            );
        }
        let has_several_lines = |form: &OutputForm| form.lines().nth(1).is_some();
        if call.mode == CallMode::Piped && call.output.as_ref().is_some_and(has_several_lines) {
            usage_error!(
                "{name} is piped, so each answer is one line: write its output on one line, or use --batch"
            );
        }
        Ok(())
    }

    pub fn check(&self, shared: &[Parameter]) -> Result<()> {
        for word in self.unknown_words(shared) {
            Template::check_spelling(&word)?;
        }
        self.check_places()?;
        if let Err(cause) = self.call.check_output() {
            usage_error!("{}: {cause}", self.name);
        }
        if let Some(pattern) = &self.call.pattern
            && let Err(error) = Regex::new(pattern)
        {
            // The last line of the message gives the cause. The earlier lines only show the pattern.
            let message = error.to_string();
            let cause = message.lines().last().unwrap_or("");
            usage_error!(
                "the pattern of {} is not a regular expression ({cause})",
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

pub fn split(command: &str) -> Result<Vec<Template>> {
    match process::split_command(command) {
        Some(words) => Ok(words.into_iter().map(Template).collect()),
        None => usage_error!("the command {command:?} has an unclosed quote"),
    }
}
