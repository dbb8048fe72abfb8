//! A plan while it is put together, and when it is settled.

use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::Result;

use super::{Boards, Memory, Program, Settings, Shard, Timeout, usage_error};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Boards(Boards),
    /// A file or a folder at `base/path`. Rows are named from `path` alone, so they read the same from any folder.
    Mazes {
        path: PathBuf,
        base: PathBuf,
    },
    /// The mazes that are embedded in the binary.
    Bundled,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub source: Source,
    pub settings: Settings,
}

impl From<Source> for Entry {
    fn from(source: Source) -> Self {
        Self {
            source,
            settings: Settings::default(),
        }
    }
}

/// How to run. What is unsaid is decided on the machine that runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub symmetry: bool,
    pub threads: Vec<NonZeroUsize>,
    pub jobs: Option<NonZeroUsize>,
    pub samples: Option<NonZeroUsize>,
    pub timeout: Option<Timeout>,
    pub program_timeout: Option<Timeout>,
    pub memory: Option<Memory>,
    pub shard: Option<Shard>,
}

impl Options {
    const MOST_THREADS: usize = 1024;

    pub fn timeout(&self) -> Timeout {
        self.timeout.unwrap_or(Timeout::seconds(60))
    }

    pub fn timeout_of(&self, program: &Program) -> Timeout {
        program
            .call
            .timeout
            .or(self.program_timeout)
            .unwrap_or(Timeout::seconds(10))
    }

    pub fn jobs(&self) -> usize {
        self.jobs.map_or(1, NonZeroUsize::get)
    }

    fn or(self, other: Options) -> Options {
        Options {
            symmetry: self.symmetry || other.symmetry,
            threads: if self.threads.is_empty() {
                other.threads
            } else {
                self.threads
            },
            jobs: self.jobs.or(other.jobs),
            samples: self.samples.or(other.samples),
            timeout: self.timeout.or(other.timeout),
            program_timeout: self.program_timeout.or(other.program_timeout),
            memory: self.memory.or(other.memory),
            shard: self.shard.or(other.shard),
        }
    }
}

/// What the flags say.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub sources: Vec<Source>,
    pub settings: Settings,
    pub programs: Vec<Program>,
    pub options: Options,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub entries: Vec<Entry>,
    /// What holds for an entry that does not say otherwise.
    pub settings: Settings,
    pub programs: Vec<Program>,
    pub options: Options,
}

impl Draft {
    /// Adds the flags' boards, mazes and programs to `plan`, and lets their settings override it.
    pub fn over(self, mut plan: Plan) -> Result<Plan> {
        plan.entries
            .extend(self.sources.into_iter().map(Entry::from));
        if plan.entries.is_empty() {
            let board = "4x5".parse().map_err(anyhow::Error::msg)?;
            plan.entries
                .extend([Source::Boards(board), Source::Bundled].map(Entry::from));
        }
        for entry in &mut plan.entries {
            entry.settings = self
                .settings
                .clone()
                .or(&entry.settings.clone().or(&plan.settings));
        }
        plan.settings = self.settings.or(&plan.settings);
        if self.options.program_timeout.is_some() {
            plan.programs
                .iter_mut()
                .for_each(|program| program.call.timeout = None);
        }
        plan.programs
            .retain(|old| self.programs.iter().all(|new| new.name != old.name));
        plan.programs.extend(self.programs);
        plan.options = self.options.or(plan.options);

        plan.programs.iter().try_for_each(Program::check)?;
        let named = |index: usize| &plan.programs[index].name;
        if let Some(twice) = (0..plan.programs.len())
            .find(|&index| (0..index).any(|other| named(other) == named(index)))
        {
            usage_error!("two programs are named {:?}: rename one", named(twice));
        }
        if plan
            .options
            .threads
            .iter()
            .chain(&plan.options.jobs)
            .any(|count| count.get() > Options::MOST_THREADS)
        {
            usage_error!(
                "--threads and --jobs can be at most {}",
                Options::MOST_THREADS
            );
        }
        plan.options.threads.sort_unstable();
        plan.options.threads.dedup();
        Ok(plan)
    }
}
