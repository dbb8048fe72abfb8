//! How a plan is run, whatever its instances are.

use std::num::NonZeroUsize;

use anyhow::Result;

use super::{
    error::usage_error,
    limits::{Memory, Timeout},
    program::Program,
    settings::first_said,
    shard::Shard,
    variants::{Parameter, Suboptimal},
};
use crate::{input::InputLimits, sys::host};

const MAX_THREADS: usize = 1024;
/// This much of a unit's grid and queries is not counted against `--memory`, so that even the lowest limit gives rows.
pub const FREE_INPUT_BYTES: u64 = 32 << 20;

/// What is unsaid is decided on the machine that runs.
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
    pub parameters: Vec<Parameter>,
    pub suboptimal: Vec<Suboptimal>,
    /// What programs print for no route, unless they have a text of their own.
    pub no_route: Option<String>,
}

impl Options {
    /// The limit on a pass of a sweep.
    pub fn timeout(&self) -> Timeout {
        self.timeout.unwrap_or(Timeout::seconds(60))
    }

    /// The limit on each call of `program`.
    pub fn timeout_of(&self, program: &Program) -> Timeout {
        let said = program.call.timeout.or(self.program_timeout);
        said.unwrap_or(Timeout::seconds(10))
    }

    pub fn jobs(&self) -> usize {
        self.jobs.map_or(1, NonZeroUsize::get)
    }

    /// The thread counts for a parallel solver, from the least.
    pub fn thread_counts(&self) -> Vec<usize> {
        if self.threads.is_empty() {
            return vec![(host::cores() / self.jobs()).max(1)];
        }
        self.threads.iter().map(|count| count.get()).collect()
    }

    /// By default most of what is free now: the rest is for the grid, the results and the machine's other work.
    pub fn memory(&self) -> Memory {
        const MIB: u64 = 1 << 20;
        let most_of_what_is_free = || Memory(host::free_memory() / 5 * 4 / MIB * MIB);
        self.memory.unwrap_or_else(most_of_what_is_free)
    }

    /// Only a `--timeout` that was given bounds the wait for a pipe.
    pub fn input_limits(&self) -> InputLimits {
        InputLimits {
            memory: self.memory().0.saturating_add(FREE_INPUT_BYTES),
            timeout: self.timeout.and_then(Timeout::duration),
        }
    }

    /// These options, with what they leave unsaid taken from `base`.
    pub fn over(&self, base: &Options) -> Options {
        let mut threads = first_said(&self.threads, &base.threads);
        threads.sort_unstable();
        threads.dedup();
        Options {
            symmetry: self.symmetry || base.symmetry,
            threads,
            jobs: self.jobs.or(base.jobs),
            samples: self.samples.or(base.samples),
            timeout: self.timeout.or(base.timeout),
            program_timeout: self.program_timeout.or(base.program_timeout),
            memory: self.memory.or(base.memory),
            shard: self.shard.or(base.shard),
            parameters: overridden(&base.parameters, &self.parameters, |it| &it.name),
            suboptimal: overridden(&base.suboptimal, &self.suboptimal, |it| &it.solver),
            no_route: self.no_route.clone().or(base.no_route.clone()),
        }
    }

    pub fn check(&self) -> Result<()> {
        let mut counts = self.threads.iter().chain(&self.jobs);
        if counts.any(|count| count.get() > MAX_THREADS) {
            usage_error!("--threads and --jobs can be at most {MAX_THREADS}");
        }
        Ok(())
    }
}

/// Both lists, where the last of each name wins.
pub fn overridden<T: Clone>(base: &[T], ours: &[T], name_of: fn(&T) -> &String) -> Vec<T> {
    let mut all: Vec<T> = Vec::new();
    for item in base.iter().chain(ours) {
        all.retain(|earlier| name_of(earlier) != name_of(item));
        all.push(item.clone());
    }
    all
}
