//! The flags that name outside programs.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;

use crate::plan::{CallMode, CallOptions, Program, ProgramFolder, Template, Timeout, usage_error};

/// Where a flag takes a program's name, this word is every program. No program can have it.
const EVERY_PROGRAM: &str = "all";

#[derive(clap::Args)]
#[command(next_help_heading = "Outside programs")]
pub struct ProgramFlags {
    /// A program to start once a query, such as 'mine=./solve {file} {row} {col}'
    ///
    /// PlaceholderValues: {rows} {cols} {row} {col} {row0} {col0} {goal_row} {goal_col} {goal_row0} {goal_col0} {file} {map}
    /// {threads}, and in its input {contents}
    #[arg(long, value_name = "NAME=COMMAND")]
    program: Vec<String>,
    /// A program that prints `ready` and then answers a line a query, such as 'mine=./search {map}'
    #[arg(long, value_name = "NAME=COMMAND")]
    pipe: Vec<String>,
    /// Every executable in a folder
    #[arg(long, value_name = "DIR")]
    programs: Vec<PathBuf>,
    /// Give that program all queries in one input. Here and below, the name `all` is every program
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    batch: Vec<String>,
    /// What to type into that program for each query; \n starts a new line
    #[arg(long, value_name = "NAME=TEXT", hide_short_help = true)]
    program_stdin: Vec<String>,
    /// What to type before the queries of its batch, such as {cases}
    #[arg(long, value_name = "NAME=TEXT", hide_short_help = true)]
    program_header: Vec<String>,
    /// What it prints: number (default), squares, squares0, letters or marks
    #[arg(long, value_name = "NAME=KIND", hide_short_help = true)]
    program_answer: Vec<String>,
    /// A regular expression that captures its answer [default: the last number printed]
    #[arg(long, value_name = "NAME=REGEX", hide_short_help = true)]
    program_pattern: Vec<String>,
    /// What programs print if there is no route, beside -1
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        hide_short_help = true
    )]
    pub no_route: Option<String>,
    /// The arguments for all of --programs [default: {rows} {cols} {row} {col}, or none if they get an input]
    #[arg(
        long,
        value_name = "TEMPLATE",
        requires = "programs",
        allow_hyphen_values = true,
        hide_short_help = true
    )]
    programs_args: Option<String>,
    /// What to type into all of --programs
    #[arg(
        long,
        value_name = "TEXT",
        requires = "programs",
        hide_short_help = true
    )]
    programs_stdin: Option<String>,
    /// The pattern for all of --programs
    #[arg(
        long,
        value_name = "REGEX",
        requires = "programs",
        hide_short_help = true
    )]
    programs_pattern: Option<String>,
    /// The files in --programs that count, such as '*.cpp'
    #[arg(
        long,
        value_name = "PATTERN",
        requires = "programs",
        hide_short_help = true
    )]
    programs_files: Option<String>,
    /// How to build each, such as 'g++ -O2 {source} -o {program}'
    #[arg(
        long,
        value_name = "COMMAND",
        requires = "programs_files",
        hide_short_help = true
    )]
    programs_build: Option<String>,
    /// How to run each, such as 'python3 {source}' [default: {program}]
    #[arg(
        long,
        value_name = "COMMAND",
        requires = "programs_files",
        hide_short_help = true
    )]
    programs_run: Option<String>,
    /// The limit on each call, on getting ready and on each piped query [default: 10s]
    #[arg(long, value_name = "TIME", hide_short_help = true)]
    pub program_timeout: Option<Timeout>,
}

impl ProgramFlags {
    pub fn programs(&self) -> Result<Vec<Program>> {
        let mut programs = Vec::new();
        for (flag, texts, mode) in [
            ("--program", &self.program, CallMode::EachQuery),
            ("--pipe", &self.pipe, CallMode::Piped),
        ] {
            for text in texts {
                let (name, command) = split_name(flag, text)?;
                let call = CallOptions {
                    mode,
                    ..CallOptions::default()
                };
                programs.push(Program::new(name, command, Path::new(""), call)?);
            }
        }
        for path in &self.programs {
            programs.extend(self.folder(path).programs()?);
        }
        self.set_by_name(&mut programs)?;
        Ok(programs)
    }

    fn folder(&self, path: &Path) -> ProgramFolder {
        // What all programs get decides whether those of a folder need arguments.
        let stdin_of_all = self
            .program_stdin
            .iter()
            .find_map(|it| it.strip_prefix("all="));
        let is_batch = self.batch.iter().any(|name| name == EVERY_PROGRAM);
        ProgramFolder {
            path: path.into(),
            base: PathBuf::new(),
            arguments: self.programs_args.clone(),
            files: self.programs_files.clone(),
            build: self.programs_build.clone(),
            run: self.programs_run.clone(),
            call: CallOptions {
                mode: if is_batch {
                    CallMode::Batch
                } else {
                    CallMode::EachQuery
                },
                stdin: self
                    .programs_stdin
                    .as_deref()
                    .or(stdin_of_all)
                    .map(|it| Template(it.into())),
                pattern: self.programs_pattern.clone(),
                ..CallOptions::default()
            },
        }
    }

    fn set_by_name(&self, programs: &mut [Program]) -> Result<()> {
        for name in &self.batch {
            for call in calls_named("--batch", name, programs)? {
                if call.mode == CallMode::Piped {
                    usage_error!("a piped program cannot be a batch too: name it with --program");
                }
                call.mode = CallMode::Batch;
            }
        }
        let mut set =
            |flag,
             texts: &[String],
             apply: &dyn Fn(&mut CallOptions, &str) -> Result<(), String>| {
                for text in texts {
                    let (name, value) = split_name(flag, text)?;
                    for call in calls_named(flag, name, programs)? {
                        if let Err(cause) = apply(call, value) {
                            usage_error!("{flag}: {cause}");
                        }
                    }
                }
                anyhow::Ok(())
            };
        set("--program-stdin", &self.program_stdin, &|call, text| {
            call.stdin = Some(Template(text.into()));
            Ok(())
        })?;
        set("--program-header", &self.program_header, &|call, text| {
            call.header = Some(Template(text.into()));
            Ok(())
        })?;
        set("--program-pattern", &self.program_pattern, &|call, text| {
            call.pattern = Some(text.into());
            Ok(())
        })?;
        set("--program-answer", &self.program_answer, &|call, text| {
            call.answer = text.parse()?;
            Ok(())
        })
    }

    /// The files in `--programs` that are neither a program nor the source of one.
    pub fn passed_over(&self, programs: &[Program]) -> Vec<PathBuf> {
        let is_program = |name: &OsStr| programs.iter().any(|program| *program.name == *name);
        let mut files = Vec::new();
        if self.programs_files.is_some() {
            return files;
        }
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

/// How the program of that name is called, or how each is.
fn calls_named<'p>(
    flag: &str,
    name: &str,
    programs: &'p mut [Program],
) -> Result<Vec<&'p mut CallOptions>> {
    let named = programs
        .iter_mut()
        .filter(|it| it.name == name || name == EVERY_PROGRAM);
    let calls: Vec<&mut CallOptions> = named.map(|program| &mut program.call).collect();
    if calls.is_empty() {
        usage_error!(
            "{flag} names {name:?}, which is not a program: add --program '{name}=COMMAND'"
        );
    }
    Ok(calls)
}
