//! The flags that name outside programs.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;

use crate::plan::{CallOptions, Program, Template, Timeout, usage_error};

#[derive(clap::Args)]
#[command(next_help_heading = "Outside programs")]
pub struct ProgramFlags {
    /// A program to time and check. Placeholders: {rows} {cols} {row} {col} {row0} {col0} {goal_row} {goal_col}
    /// {goal_row0} {goal_col0} {file} {threads}
    #[arg(long, value_name = "NAME=COMMAND")]
    program: Vec<String>,
    /// What to type into that program; \n starts a new line
    #[arg(long, value_name = "NAME=TEXT")]
    program_stdin: Vec<String>,
    /// A regular expression that captures its answer [default: the last number printed]
    #[arg(long, value_name = "NAME=REGEX")]
    program_pattern: Vec<String>,
    /// Every executable in a folder
    #[arg(long, value_name = "DIR")]
    programs: Vec<PathBuf>,
    /// The arguments for all of --programs [default: {rows} {cols} {row} {col}, or none with --programs-stdin]
    #[arg(
        long,
        value_name = "TEMPLATE",
        requires = "programs",
        allow_hyphen_values = true
    )]
    programs_args: Option<String>,
    /// What to type into all of --programs
    #[arg(long, value_name = "TEXT", requires = "programs")]
    programs_stdin: Option<String>,
    /// The pattern for all of --programs
    #[arg(long, value_name = "REGEX", requires = "programs")]
    programs_pattern: Option<String>,
    /// The limit on each call [default: 10s]
    #[arg(long, value_name = "TIME")]
    pub program_timeout: Option<Timeout>,
}

impl ProgramFlags {
    pub fn programs(&self) -> Result<Vec<Program>> {
        let here = Path::new("");
        let mut programs = Vec::new();
        for text in &self.program {
            let (name, command) = split_name("--program", text)?;
            programs.push(Program::new(name, command, here, CallOptions::default())?);
        }
        let call = CallOptions {
            stdin: self.programs_stdin.clone().map(Template),
            pattern: self.programs_pattern.clone(),
            timeout: None,
        };
        for folder in &self.programs {
            let arguments = self.programs_args.as_deref();
            programs.extend(Program::all_in(folder, here, arguments, &call)?);
        }
        for text in &self.program_stdin {
            let (program, stdin) = program_named("--program-stdin", text, &mut programs)?;
            program.call.stdin = Some(Template(stdin));
        }
        for text in &self.program_pattern {
            let (program, pattern) = program_named("--program-pattern", text, &mut programs)?;
            program.call.pattern = Some(pattern);
        }
        Ok(programs)
    }

    /// The files in `--programs` that are neither a program nor the source of one.
    pub fn passed_over(&self, programs: &[Program]) -> Vec<PathBuf> {
        let is_program = |name: &OsStr| programs.iter().any(|program| *program.name == *name);
        let mut files = Vec::new();
        for folder in &self.programs {
            let Ok(entries) = fs::read_dir(folder) else {
                continue;
            };
            for entry in entries.flatten() {
                let path = entry.path();
                let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
                let is_source = path.file_stem().is_some_and(is_program);
                if !is_hidden && !is_source && !is_program(&entry.file_name()) {
                    files.push(path);
                }
            }
        }
        files.sort();
        files
    }
}

/// Splits `NAME=VALUE`.
fn split_name<'t>(flag: &str, text: &'t str) -> Result<(&'t str, &'t str)> {
    match text.split_once('=') {
        Some(parts) => Ok(parts),
        None => usage_error!("{flag} {text:?} has no name: write NAME={text}"),
    }
}

/// The program and the value of `NAME=VALUE`.
fn program_named<'p>(
    flag: &str,
    text: &str,
    programs: &'p mut [Program],
) -> Result<(&'p mut Program, String)> {
    let (name, value) = split_name(flag, text)?;
    match programs.iter_mut().find(|program| program.name == name) {
        Some(program) => Ok((program, value.into())),
        None => usage_error!(
            "{flag} names {name:?}, which is no program: add --program '{name}=COMMAND'"
        ),
    }
}
