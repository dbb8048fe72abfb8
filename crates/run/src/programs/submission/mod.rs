//! A program from a folder: which files go into its sandbox, and what else it may read.
//!
//! ```text
//! ROOT/files/    its working folder: its own files, and those that its commands name or that are allowed
//! ROOT/program   what its build made
//! ROOT/tmp/      its HOME and TMPDIR
//! ```
//!
//! `access` has what the plan lets every submission read, and `toolchain` finds the files of a compiler or interpreter.

mod access;
mod toolchain;

use std::{
    env::consts::EXE_SUFFIX,
    fs,
    path::{self, Component, Path, PathBuf},
};

use gridsweep_base::{ColdSort, sys::permissions};
use gridsweep_plan::{Placeholder, Program, Template};
use gridsweep_supervisor::{EntryKind, Sandbox, SandboxEntry};

pub use self::access::Access;

const FILES: &str = "files";
const PROGRAM: &str = "program";
/// The subfolder for a submission whose file has the name of one of the user's.
const ASIDE: &str = "submission";
/// These symbols end a file's name within a word, as in `-cp a.jar:b.jar` or the script of `sh -c`.
const SEPARATORS: &str = " \t\n'\"`=:;,|&<>()";

#[derive(PartialEq)]
pub struct Submission {
    entries: Vec<SandboxEntry>,
    /// The working folder, from the sandbox's root.
    working_folder: PathBuf,
    /// The copy of the source or executable, from the sandbox's root.
    source: PathBuf,
    /// The path by which the user knows that file.
    shown_source: PathBuf,
    default_variables: Vec<(String, String)>,
    readable: Option<Vec<PathBuf>>,
}

/// Where a submission's files are in one sandbox.
pub struct Paths {
    pub working_folder: PathBuf,
    pub source: PathBuf,
    program: PathBuf,
}

/// The user's files that a submission needs.
#[derive(Default)]
struct Needs {
    /// Each path is from the working folder, and may begin with `..`.
    entries: Vec<SandboxEntry>,
    readable: Vec<PathBuf>,
}

impl Submission {
    /// `own` is the absolute path of the program's file, or of its folder if it has one to itself.
    pub fn new(program: &Program, own: &Path, access: &Access) -> Self {
        let base = path::absolute(Path::new(".").join(&program.folder)).unwrap_or_default();
        let file = program.file();
        let own_folder = if own == file {
            file.parent().unwrap_or(own)
        } else {
            own
        };
        let name = file.strip_prefix(own_folder).unwrap_or(&file);

        let mut needs = Needs::default();
        for word in words_of(program) {
            needs.add_word(word, &base, access);
        }
        if let Some(interpreter) = toolchain::interpreter_of(&file) {
            needs
                .readable
                .extend(toolchain::installation_of(&interpreter, access));
        }
        // The copies come first, since nothing can be put below a link.
        needs
            .entries
            .cold_sort_by_key(|entry| entry.kind == EntryKind::Link);
        for place in access.allowed() {
            needs.link(place, &base);
            if place != own_folder {
                needs.link(place, own_folder);
            }
        }

        let working_folder = needs.working_folder();
        let mut entries = needs.entries;
        for entry in &mut entries {
            entry.path = join_lexically(&working_folder, &entry.path);
        }
        let first_part = working_folder.join(name.iter().next().unwrap_or_default());
        let mut destination = working_folder.clone();
        if entries
            .iter()
            .any(|entry| entry.path.starts_with(&first_part))
        {
            destination.push(ASIDE);
        }
        let source = destination.join(name);
        let mut main_file = copy_of(&file, source.clone());
        // A link in a subfolder may be a student's own work, and may lead to anything. It stays a link, for Landlock to
        // check.
        if file.is_symlink()
            && program.name.contains(path::is_separator)
            && !leads_into(&file, own_folder)
        {
            main_file.kind = EntryKind::Link;
        }
        entries.push(main_file);
        if own != file {
            entries.push(copy_of(own, destination));
        }
        Self {
            entries,
            working_folder,
            source,
            shown_source: program
                .source
                .as_ref()
                .map_or(name, |source| &source.path)
                .into(),
            default_variables: Vec::from_iter(toolchain::local_python_version(&base)),
            readable: access.readable_with(needs.readable),
        }
    }

    pub fn paths_in(&self, root: &Path) -> Paths {
        Paths {
            working_folder: root.join(&self.working_folder),
            source: root.join(&self.source),
            program: root.join(format!("{PROGRAM}{EXE_SUFFIX}")),
        }
    }

    /// A compiler's message, with the user's own paths in place of those in the sandbox.
    pub fn with_original_paths(&self, message: &str, paths: &Paths) -> String {
        let text = |path: &Path| path.display().to_string();
        message
            .replace(&text(&paths.source), &text(&self.shown_source))
            .replace(&text(&paths.working_folder.join("")), "")
    }

    pub fn sandbox_to_build(&self, root: &Path) -> Sandbox {
        Sandbox {
            root: root.into(),
            entries: self.entries.clone(),
            is_build: true,
            default_variables: self.default_variables.clone(),
            readable: self.readable.clone(),
        }
    }

    /// A sandbox with a fresh copy of all that the build left in `built`, which may also read `inputs`.
    pub fn sandbox_to_run(&self, root: &Path, built: &Path, inputs: Vec<PathBuf>) -> Sandbox {
        let mut entries = Vec::new();
        // A build may make more than `{program}`, such as `{program}.jar`.
        for entry in fs::read_dir(built).into_iter().flatten().flatten() {
            let name = entry.file_name();
            if name == FILES || name.as_encoded_bytes().starts_with(PROGRAM.as_bytes()) {
                entries.push(SandboxEntry {
                    original: entry.path(),
                    path: name.into(),
                    kind: EntryKind::Copy,
                });
            }
        }
        let mut readable = self.readable.clone();
        if let Some(readable) = &mut readable {
            readable.extend(inputs);
            // What the build made may hold the paths that it was made with.
            readable.push(built.into());
        }
        Sandbox {
            root: root.into(),
            entries,
            is_build: false,
            default_variables: self.default_variables.clone(),
            readable,
        }
    }
}

impl Paths {
    /// The value of `{source}` or `{program}`. Other placeholders have none here.
    pub fn value(&self, placeholder: Placeholder) -> Option<String> {
        match placeholder {
            Placeholder::Source => Some(self.source.display().to_string()),
            Placeholder::Program => Some(self.program.display().to_string()),
            _ => None,
        }
    }

    pub fn fill(&self, template: &Template) -> String {
        template.fill(|placeholder| {
            self.value(placeholder)
                .unwrap_or_else(|| placeholder.braced())
        })
    }
}

impl Needs {
    /// Adds the tool or the file that a word of a command names, if there is one.
    fn add_word(&mut self, word: &str, base: &Path, access: &Access) {
        if let Some(tool) = toolchain::on_path(word) {
            self.readable
                .extend(toolchain::installation_of(&tool, access));
            self.readable.push(tool);
        }
        let file = base.join(word);
        if !file.is_file() {
            return;
        }
        let is_relative = Path::new(word).is_relative();
        if permissions::is_executable(&file) {
            for part in toolchain::installation_of(&file, access) {
                if is_relative {
                    self.link(&part, base);
                }
                self.readable.push(part);
            }
        }
        let is_installed = self
            .entries
            .iter()
            .any(|entry| file.starts_with(&entry.original));
        if is_relative && !is_installed && is_plain(Path::new(word)) {
            self.entries.push(copy_of(&file, word.into()));
        }
        self.readable.push(file);
    }

    /// Lets the program find `place` by the relative path that it has from `folder`, if it has one.
    fn link(&mut self, place: &Path, folder: &Path) {
        let Ok(path) = place.strip_prefix(folder) else {
            return;
        };
        if path.file_name().is_some() && is_plain(path) {
            self.entries.push(SandboxEntry {
                original: place.into(),
                path: path.into(),
                kind: EntryKind::Link,
            });
        } else if place == folder {
            for entry in fs::read_dir(place).into_iter().flatten().flatten() {
                self.link(&entry.path(), folder);
            }
        }
    }

    /// The working folder lies deep enough for a path such as `../judge.py` to stay within the sandbox.
    fn working_folder(&self) -> PathBuf {
        let steps_up =
            |entry: &SandboxEntry| entry.path.iter().filter(|part| *part == "..").count();
        let depth = self.entries.iter().map(steps_up).max().unwrap_or(0);
        PathBuf::from_iter(vec![FILES; depth + 1])
    }
}

/// Each word of the program's commands, and each part of one that could be a file's name.
fn words_of(program: &Program) -> Vec<&str> {
    let mut whole = Vec::from_iter(program.arguments.iter().map(|word| word.0.as_str()));
    if let Some(source) = &program.source {
        whole.push(&program.executable);
        whole.extend(source.build.iter().map(|word| word.0.as_str()));
    }
    let mut words = whole.clone();
    for word in whole {
        words.extend(word.split(|symbol| SEPARATORS.contains(symbol)));
    }
    words.retain(|word| !word.is_empty());
    words.sort_unstable();
    words.dedup();
    words
}

/// If `original` is a link, the copy is of what it leads to.
fn copy_of(original: &Path, path: PathBuf) -> SandboxEntry {
    SandboxEntry {
        original: original.canonicalize().unwrap_or(original.into()),
        path,
        kind: EntryKind::Copy,
    }
}

fn leads_into(link: &Path, folder: &Path) -> bool {
    match (link.canonicalize(), folder.canonicalize()) {
        (Ok(target), Ok(folder)) => target.starts_with(folder),
        _ => false,
    }
}

/// Whether the path is text, is relative, and has `..` only at its beginning.
fn is_plain(path: &Path) -> bool {
    let is_dots = |part: &Component| matches!(part, Component::CurDir | Component::ParentDir);
    let mut names = path.components().skip_while(is_dots);
    path.to_str().is_some() && names.all(|part| matches!(part, Component::Normal(_)))
}

fn join_lexically(folder: &Path, path: &Path) -> PathBuf {
    let mut joined = folder.to_path_buf();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = joined.pop(),
            Component::Normal(name) => joined.push(name),
            _ => {}
        }
    }
    joined
}
