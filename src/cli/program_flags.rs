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
    /// The files in `--programs` that are neither a program nor the source of one.
    pub fn passed_over(&self, programs: &[Program]) -> Vec<PathBuf> {
        let is_taken = |name: &OsStr| {
            name.as_encoded_bytes().starts_with(b".")
                || programs.iter().any(|program| *program.name == *name)
        };
        let files = self
            .programs
            .iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut files: Vec<PathBuf> = files
            .filter(|path| {
                !path
                    .file_name()
                    .into_iter()
                    .chain(path.file_stem())
                    .any(is_taken)
            })
            .collect();
        files.sort();
        files
    }

    pub fn programs(&self) -> Result<Vec<Program>> {
        let mut programs = Vec::new();
        for text in &self.program {
            let (name, command) = named("--program", text)?;
            programs.push(Program::new(
                name,
                command,
                Path::new(""),
                CallOptions::default(),
            )?);
        }
        let call = CallOptions {
            stdin: self.programs_stdin.clone().map(Template),
            pattern: self.programs_pattern.clone(),
            timeout: None,
        };
        for folder in &self.programs {
            programs.extend(Program::all_in(
                folder,
                Path::new(""),
                self.programs_args.as_deref(),
                &call,
            )?);
        }
        let stdins = self
            .program_stdin
            .iter()
            .map(|text| ("--program-stdin", text));
        for (flag, text) in stdins.chain(
            self.program_pattern
                .iter()
                .map(|text| ("--program-pattern", text)),
        ) {
            let (name, value) = named(flag, text)?;
            let Some(program) = programs.iter_mut().find(|program| program.name == name) else {
                usage_error!(
                    "{flag} names {name:?}, which is no program: add --program '{name}=COMMAND'"
                );
            };
            match flag {
                "--program-stdin" => program.call.stdin = Some(Template(value.into())),
                _ => program.call.pattern = Some(value.into()),
            }
        }
        Ok(programs)
    }
}

fn named<'t>(flag: &str, text: &'t str) -> Result<(&'t str, &'t str)> {
    match text.split_once('=') {
        Some(parts) => Ok(parts),
        None => usage_error!("{flag} {text:?} has no name: write NAME={text}"),
    }
}
