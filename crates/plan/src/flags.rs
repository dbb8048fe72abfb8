//! The flags of a command, taken one by one by their names, and turned into a plan.

use std::path::{Path, PathBuf};

use gridsweep_base::{Result, usage_error};
use gridsweep_solve::grid::Numbering;

use super::{
    calling::{CallMode, CallOptions},
    entries::{Plan, Source},
    options::Options,
    program::Program,
    program_folder::ProgramFolder,
    setting::{Field, Spec, Table, Topic, flag, switch},
    settings::Settings,
};

/// Where a flag takes a program's name, this word means every program. No program can have it as its name.
const EVERY_PROGRAM: &str = "all";

/// A flag that [`Flags::set`] takes.
pub struct Flag {
    pub name: String,
    pub spec: Spec,
    pub may_repeat: bool,
}

/// The flags that add a program or change how it is called.
#[rustfmt::skip]
const PROGRAM_FLAGS: [Spec; 3] = [
    flag("program", "NAME=COMMAND", Topic::Programs).with_help(
        "Your program, started once for each query, such as 'mine=./solve {file} {row} {col}'\n\n\
        Placeholders: {rows} {cols} {row} {col} {row0} {col0} {goal_row} {goal_col} {goal_row0} {goal_col0} {file} \
        {map} {costs} {edges} {vertex} {goal_vertex} {min_length} {max_length} {wrap_sides} {cases} {threads}, and in \
        its input {contents}"),
    flag("pipe", "NAME=COMMAND", Topic::Programs).with_help(
        "Your program, which prints `ready` and then answers one query per line, such as 'mine=./search {map}'"),
    flag("batch", "NAME", Topic::Programs).with_help(
        "Give that program all queries in one input. Here and below, the name `all` is every program"),
];

/// The flags that say how other flags are taken.
#[rustfmt::skip]
const OTHER_FLAGS: [Spec; 4] = [
    switch("zero-based", Topic::Problem).rare().with_help(
        "Typed squares count from 0. Files that are written still count from 1"),
    flag("programs-stdin", "TEXT", Topic::Programs).with_help("The standard input for all of --programs"),
    flag("programs-pattern", "REGEX", Topic::Programs).with_help("The pattern for all of --programs"),
    switch("resume", Topic::RunFolder).with_help("Go on with the run in --out, and skip what it has finished"),
];

impl Flag {
    /// Every flag of a topic, in the order of the help.
    pub fn of_topic(topic: Topic) -> Vec<Flag> {
        let mut flags = Vec::new();
        flags.extend(Flag::each(&PROGRAM_FLAGS, "", true));
        flags.extend(Flag::each(CallOptions::SPECS, "program-", true));
        flags.extend(Flag::of_table::<Settings>());
        flags.extend(Flag::of_table::<Options>());
        flags.extend(Flag::each(ProgramFolder::SPECS, "programs-", false));
        flags.extend(Flag::each(&OTHER_FLAGS, "", false));
        flags.retain(|flag| flag.spec.topic == Some(topic));
        flags
    }

    fn each(specs: &[Spec], prefix: &str, may_repeat: bool) -> Vec<Flag> {
        let flag_of = |&spec: &Spec| Flag {
            name: format!("{prefix}{}", spec.key),
            spec,
            may_repeat,
        };
        specs.iter().map(flag_of).collect()
    }

    fn of_table<T: Table>() -> Vec<Flag> {
        let mut flags = Flag::each(T::SPECS, "", false);
        for (flag, field) in flags.iter_mut().zip(T::default().fields()) {
            flag.may_repeat = field.is_list();
        }
        flags
    }
}

/// Flags come in any order, so flags that act on other flags wait here until the plan is made.
#[derive(Clone, Default)]
pub struct Flags {
    pub plan: Plan,
    /// The paths of `--programs`.
    pub folders: Vec<PathBuf>,
    pub resume: bool,
    /// Whether the caller counts from 0 by convention, so that it is no mistake if no square is given.
    pub always_counts_from_zero: bool,
    /// The settings of the `--programs-` flags, which apply to each of `folders`.
    folder: ProgramFolder,
    for_programs: Vec<ProgramFlag>,
    is_zero_based: bool,
    /// The settings that each entry takes from a resumed run, whose squares count from 1.
    inherited: Vec<Settings>,
}

/// A flag that changes how a named program is called.
#[derive(Clone)]
struct ProgramFlag {
    /// The flag's name, such as `batch` or `program-stdin`.
    flag: String,
    program: String,
    value: String,
}

impl Flags {
    /// Takes the flag `--NAME VALUE`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        if let Some(field) = self.field_mut(name) {
            return read(field, name, value);
        }
        match name {
            "board" => {
                for boards in value.split(',') {
                    match boards.parse() {
                        Ok(boards) => self.plan.add(Source::Boards(boards)),
                        Err(cause) => usage_error!("--board: {cause}"),
                    }
                }
            }
            "mazes" => self.plan.add(Source::mazes(Path::new(value))),
            "graph" | "graphs" => self.plan.add(Source::graphs(Path::new(value))),
            "programs" => self.folders.push(value.into()),
            "program" | "pipe" => {
                let (program, command) = split_name(name, value)?;
                let mode = if name == "pipe" {
                    CallMode::Piped
                } else {
                    CallMode::EachQuery
                };
                self.add_program(program, command, mode)?;
            }
            "batch" => self.add_program_flag(name, value, ""),
            _ if call_field(&mut CallOptions::default(), name).is_some() => {
                let (program, value) = split_name(name, value)?;
                self.add_program_flag(name, program, value);
            }
            _ => usage_error!(
                "there is no setting named {name:?}: `gridsweep sweep --help` lists them"
            ),
        }
        Ok(())
    }

    /// Adds a board, a range of boards, or a path.
    pub fn add_instance(&mut self, name: &Path) -> Result<()> {
        let text = name.to_string_lossy();
        let is_of_a_size = |symbol: char| symbol.is_ascii_digit() || "xX×./".contains(symbol);
        let looks_like_a_size = !text.starts_with(['/', '.']) && text.chars().all(is_of_a_size);
        match text.parse() {
            // An empty file is no maze. A shell makes one for `count 4x5 > 4x5`.
            Ok(_)
                if name
                    .metadata()
                    .is_ok_and(|file| file.is_file() && file.len() > 0) =>
            {
                usage_error!(
                    "{text} is both a board and a file: write ./{text} for the file, or 0{text} for the board"
                )
            }
            Ok(boards) => self.plan.add(Source::Boards(boards)),
            Err(cause) if looks_like_a_size && !name.exists() => usage_error!("{cause}"),
            Err(_) => self.plan.add(Source::mazes(name)),
        }
        Ok(())
    }

    pub fn add_program(&mut self, name: &str, command: &str, mode: CallMode) -> Result<()> {
        let call = CallOptions {
            mode,
            ..CallOptions::default()
        };
        self.plan
            .programs
            .push(Program::new(name, command, Path::new(""), call)?);
        Ok(())
    }

    fn add_program_flag(&mut self, flag: &str, program: &str, value: &str) {
        self.for_programs.push(ProgramFlag {
            flag: flag.into(),
            program: program.into(),
            value: value.into(),
        });
    }

    fn field_mut(&mut self, name: &str) -> Option<&mut dyn Field> {
        match name.strip_prefix("programs-") {
            Some(key) => self.folder.own_or_call_field(key),
            None if name == "zero-based" => Some(&mut self.is_zero_based),
            None if name == "resume" => Some(&mut self.resume),
            None => self.plan.field_mut(name),
        }
    }

    /// How the user numbers squares.
    fn numbering(&self) -> Numbering {
        match self.is_zero_based || self.always_counts_from_zero {
            true => Numbering::FromZero,
            false => Numbering::FromOne,
        }
    }

    /// How the user numbers squares. The flags then no longer renumber any.
    pub fn take_numbering(&mut self) -> Numbering {
        let numbering = self.numbering();
        self.is_zero_based = false;
        self.always_counts_from_zero = false;
        numbering
    }

    /// Gives the boards, mazes and graphs of these flags the settings of the run that they join.
    pub fn inherit(&mut self, run: &Plan) -> Result<()> {
        if self.numbering() == Numbering::FromZero {
            self.plan.settings.set_numbering(Numbering::FromZero);
        }
        self.inherited = self.plan.inherited_from(run)?;
        Ok(())
    }

    /// The plan of these flags, laid over `base`.
    pub fn over(mut self, base: Plan) -> Result<Plan> {
        let numbering = self.numbering();
        if self.is_zero_based {
            self.plan.count_from_zero("--zero-based");
        } else if self.always_counts_from_zero {
            self.plan.set_numbering(numbering);
        }
        for (entry, inherited) in self.plan.entries.iter_mut().zip(&self.inherited) {
            entry.settings = entry.settings.over(inherited);
        }
        if self.folders.is_empty() && self.folder != ProgramFolder::default() {
            usage_error!("the --programs- flags are for a folder of programs: add --programs DIR");
        }
        // The flags for all programs come first, as they decide whether a folder's programs need arguments.
        for flag in self
            .for_programs
            .iter()
            .filter(|flag| flag.program == EVERY_PROGRAM)
        {
            flag.apply_to(&mut self.folder.call)?;
        }
        for path in self.folders {
            self.folder.path = path;
            self.plan.add_folder(&self.folder)?;
        }
        for flag in &self.for_programs {
            flag.apply_to_named(&mut self.plan.programs)?;
        }
        let mut plan = self.plan.over(base)?;
        if numbering == Numbering::FromZero {
            for entry in &mut plan.entries {
                entry.origin.numbering = Numbering::FromZero;
            }
        }
        Ok(plan)
    }
}

impl ProgramFlag {
    fn apply_to_named(&self, programs: &mut [Program]) -> Result<()> {
        let Self {
            flag,
            program: name,
            ..
        } = self;
        let is_named = |program: &Program| program.name == *name || name == EVERY_PROGRAM;
        if !programs.iter().any(is_named) {
            usage_error!(
                "--{flag} names {name:?}, which is not a program: add --program '{name}=COMMAND'"
            );
        }
        for program in programs.iter_mut().filter(|program| is_named(program)) {
            self.apply_to(&mut program.call)?;
        }
        Ok(())
    }

    fn apply_to(&self, call: &mut CallOptions) -> Result<()> {
        if let Some(field) = call_field(call, &self.flag) {
            return read(field, &self.flag, &self.value);
        }
        if call.mode == CallMode::Piped {
            usage_error!("a piped program cannot be a batch too: name it with --program");
        }
        call.mode = CallMode::Batch;
        Ok(())
    }
}

/// The field that a flag such as `program-stdin` sets.
fn call_field<'c>(call: &'c mut CallOptions, flag: &str) -> Option<&'c mut dyn Field> {
    call.field_mut(flag.strip_prefix("program-")?)
}

fn read(field: &mut dyn Field, flag: &str, value: &str) -> Result<()> {
    match field.read(value) {
        Ok(()) => Ok(()),
        Err(cause) => usage_error!("--{flag}: {cause}"),
    }
}

/// Splits `NAME=VALUE`.
fn split_name<'t>(flag: &str, text: &'t str) -> Result<(&'t str, &'t str)> {
    match text.split_once('=') {
        Some(parts) => Ok(parts),
        None => usage_error!("--{flag} {text:?} has no name: write NAME={text}"),
    }
}
