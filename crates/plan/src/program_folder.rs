//! A folder of programs: its executable files, or the sources that match a pattern.

use std::{
    ffi::OsStr,
    fs,
    path::{self, Path, PathBuf},
};

use gridsweep_base::{Result, sys::permissions, usage_error};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::{
    calling::{CallMode, CallOptions},
    program::{Program, Provenance, SourceFile, split},
    setting::{Field, Table, Topic::Programs, flag, settings_table},
    template::{Placeholder, Template},
};

/// The default arguments of a folder's programs.
const USUAL_ARGUMENTS: &str = "{rows} {cols} {row} {col}";

settings_table! {
    /// The flags of these settings begin with `--programs-`.
    pub struct ProgramFolder {
        /// The arguments for all of --programs [default: {rows} {cols} {row} {col}, or none if they get an input]
        arguments: Option<String> = flag("args", "TEMPLATE", Programs).allow_hyphen(),
        /// Which files in --programs to take, such as '*.cpp'
        files: Option<String> = flag("files", "PATTERN", Programs),
        /// How to build each, such as 'g++ -O2 -DONLINE_JUDGE {source} -o {program}'
        build: Option<String> = flag("build", "COMMAND", Programs),
        /// How to run each, such as 'python3 {source}' [default: {program}]
        run: Option<String> = flag("run", "COMMAND", Programs),
        ;
        path: PathBuf,
        /// The folder that `path` is relative to.
        base: PathBuf,
        call: CallOptions,
    }
}

/// A file or a folder among the submissions that is not run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeftOut {
    pub path: String,
    /// The rest of a sentence that begins with the path.
    pub reason: String,
}

/// Whether `path` is one of `files`, which are absolute, or a folder with one of them in it.
pub fn holds_any(path: &Path, files: &[PathBuf]) -> bool {
    path::absolute(path).is_ok_and(|path| files.iter().any(|file| file.starts_with(&path)))
}

fn has_wildcard(part: &OsStr) -> bool {
    part.to_string_lossy().contains(['*', '?', '['])
}

impl ProgramFolder {
    /// The setting with this key, from the folder's own settings or else from its call options.
    pub fn own_or_call_field(&mut self, key: &str) -> Option<&mut dyn Field> {
        if Self::has_key(key) {
            self.field_mut(key)
        } else {
            self.call.field_mut(key)
        }
    }

    pub fn programs(&self) -> Result<Vec<Program>> {
        let is_of_sources = self.is_of_sources();
        let mut files = self.matching_files()?;
        if is_of_sources && self.files.is_none() {
            usage_error!(
                "`build` and `run` need to know the sources: give `files`, such as \"*.cpp\""
            );
        }
        files.retain(|file| !self.is_untrusted_link(&self.base.join(&self.path).join(file)));
        if !is_of_sources {
            files.retain(|file| permissions::is_executable(&self.base.join(&self.path).join(file)));
        }
        let shown = self.path.display();
        match &self.files {
            Some(pattern) if files.is_empty() && is_of_sources => {
                usage_error!("no file in {shown} matches {pattern}")
            }
            _ if files.is_empty() => usage_error!(
                "{shown} holds no executable files: compile them, `chmod +x` them, or give `files` with `build` or `run`"
            ),
            _ => {}
        }
        let mut programs = Vec::new();
        for file in &files {
            programs.push(if is_of_sources {
                self.of_source(file, &files)?
            } else {
                self.of_executable(file, &files)?
            });
        }
        Ok(programs)
    }

    /// All that the folder holds besides `programs`, their sources and their helper files. A folder that has no program
    /// is listed in place of its files.
    pub fn left_out(&self, programs: &[Program]) -> Vec<LeftOut> {
        let pattern = Path::new(self.files.as_deref().unwrap_or("*"));
        let fixed_part: PathBuf = pattern
            .parent()
            .unwrap_or(pattern)
            .iter()
            .take_while(|part| !has_wildcard(part))
            .collect();
        // With a pattern such as `*/Main.java`, each folder is one submission, whatever else it holds.
        let is_folder_each = !pattern.file_name().is_some_and(has_wildcard);
        let reason = match &self.files {
            Some(pattern) if self.is_of_sources() => format!("does not match {pattern}"),
            Some(pattern) => format!("is not an executable file that matches {pattern}"),
            None => "is not an executable file".into(),
        };
        let files = Vec::from_iter(programs.iter().map(Program::file));

        let mut left_out = Vec::new();
        let root = Path::new(".")
            .join(&self.base)
            .join(&self.path)
            .join(fixed_part);
        let mut entries = WalkDir::new(root)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter();
        while let Some(entry) = entries.next() {
            let Ok(entry) = entry else { continue };
            let path = entry.path();
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            let has_program = holds_any(path, &files);
            let is_source_of_program = !self.is_of_sources()
                && path.is_file()
                && holds_any(&path.with_extension(""), &files);
            if !is_hidden && !has_program && !is_source_of_program {
                left_out.push(LeftOut {
                    path: path.strip_prefix(".").unwrap_or(path).display().to_string(),
                    reason: if self.is_untrusted_link(path) {
                        "is a link: put a copy of the file in its place".into()
                    } else {
                        reason.clone()
                    },
                });
            }
            if entry.file_type().is_dir() && (is_hidden || !has_program || is_folder_each) {
                entries.skip_current_dir();
            }
        }
        left_out
    }

    /// Whether `path` is a link in the class's folder that a student may have made: one to a classmate's file, or one
    /// that is handed in as a source. Other links there are the user's own, to programs that were built elsewhere.
    fn is_untrusted_link(&self, path: &Path) -> bool {
        let resolved = |path: &Path| Path::new(".").join(path).canonicalize().ok();
        let Some(folder) = resolved(&self.base.join(&self.path)) else {
            return false;
        };
        let is_in_folder = path.parent().and_then(resolved).as_ref() == Some(&folder);
        let leads_into_folder = resolved(path).is_some_and(|target| target.starts_with(&folder));
        path.is_symlink() && is_in_folder && (self.is_of_sources() || leads_into_folder)
    }

    fn is_of_sources(&self) -> bool {
        self.build.is_some() || self.run.is_some()
    }

    /// The files that match and are not hidden, as paths from the folder, in order.
    fn matching_files(&self) -> Result<Vec<PathBuf>> {
        let folder = Path::new(".").join(&self.base).join(&self.path);
        if let Err(error) = fs::read_dir(&folder) {
            usage_error!(
                "cannot open the folder of programs {}: {error}",
                self.path.display()
            );
        }
        let text = self.files.as_deref().unwrap_or("*");
        let pattern = match glob::Pattern::new(text) {
            Ok(pattern) => pattern,
            Err(error) => {
                usage_error!(
                    "{text:?} is not a pattern of files ({error}): write one such as *.cpp"
                )
            }
        };
        let as_a_shell_does = glob::MatchOptions {
            case_sensitive: true,
            require_literal_separator: true,
            require_literal_leading_dot: true,
        };
        let depth = if text.contains("**") {
            usize::MAX
        } else {
            text.split('/').count()
        };
        let mut files = Vec::new();
        for entry in WalkDir::new(&folder)
            .max_depth(depth)
            .sort_by_file_name()
            .into_iter()
            .flatten()
        {
            if let Ok(file) = entry.path().strip_prefix(&folder)
                && pattern.matches_path_with(file, as_a_shell_does)
                && entry.path().is_file()
            {
                files.push(file.into());
            }
        }
        Ok(files)
    }

    /// With a pattern such as `*/src/Main.java`, a submission is the whole folder that the last wildcard matches. With
    /// any other, and wherever a folder holds two programs, it is one file.
    fn provenance_of(&self, file: &Path, all: &[PathBuf]) -> Provenance {
        let pattern = Path::new(self.files.as_deref().unwrap_or("*"));
        let fixed_parts = pattern.iter().rev().position(has_wildcard).unwrap_or(0);
        let mut own = file.ancestors().nth(fixed_parts).unwrap_or(file);
        if own.as_os_str().is_empty()
            || all
                .iter()
                .any(|other| other != file && other.starts_with(own))
        {
            own = file;
        }
        Provenance::Folder {
            own: self.path.join(own),
        }
    }

    fn of_executable(&self, file: &Path, all: &[PathBuf]) -> Result<Program> {
        Ok(Program {
            name: file.to_string_lossy().into(),
            executable: Path::new(".")
                .join(&self.path)
                .join(file)
                .to_string_lossy()
                .into(),
            arguments: self.arguments()?,
            folder: self.base.clone(),
            source: None,
            provenance: Some(self.provenance_of(file, all)),
            call: self.call.clone(),
        })
    }

    /// Makes the program for a source file. Its name omits the extension, unless two programs would then share a name.
    fn of_source(&self, file: &Path, all: &[PathBuf]) -> Result<Program> {
        let stem = file.with_extension("");
        let is_shared = all
            .iter()
            .any(|other| other != file && other.with_extension("") == stem);
        let name = if is_shared { file } else { &stem }.to_string_lossy();
        let command = self.run.as_deref().unwrap_or("{program}");
        let mut program = Program::new(&name, command, &self.base, self.call.clone())?;
        let is_given_nothing = !program.arguments.iter().any(Template::uses_problem);
        if self.arguments.is_some() || is_given_nothing {
            program.arguments.extend(self.arguments()?);
        }
        program.provenance = Some(self.provenance_of(file, all));
        program.source = Some(SourceFile {
            path: self.path.join(file),
            build: split(self.build.as_deref().unwrap_or(""))?,
        });
        if self.build.is_none()
            && (program.uses(Placeholder::Program)
                || Template(program.executable.clone()).uses(Placeholder::Program))
        {
            usage_error!("`run` has {{program}}, and nothing makes it: give `build`");
        }
        Ok(program)
    }

    fn arguments(&self) -> Result<Vec<Template>> {
        match &self.arguments {
            Some(arguments) => split(arguments),
            None if self.call.stdin.is_some() || self.call.mode != CallMode::EachQuery => {
                Ok(Vec::new())
            }
            None => split(USUAL_ARGUMENTS),
        }
    }
}
