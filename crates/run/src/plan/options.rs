//! How a plan is run, whatever its instances are. `defaults` fills in what the user left unset.

use std::path::PathBuf;

use gridsweep_formats::InputLimits;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    limits::{Memory, Positive, Timeout},
    setting::{Item, List, Setting, Table, is_unset, settings_table},
    shard::Shard,
    variants::{Parameter, Suboptimal},
};

/// This much of a unit's grid and queries is not counted against `--memory`, so that even the lowest limit gives rows.
pub const FREE_INPUT_BYTES: u64 = 32 << 20;

settings_table! {
    pub struct Options {
        "symmetry" => symmetry: bool,
        /// The thread counts for a parallel solver, from the lowest.
        "threads" => threads: List<Positive>,
        "jobs" => jobs: Setting<Positive>,
        /// The exact number of samples. If it is unset, as many are taken as fit.
        "samples" => samples: Option<Positive>,
        /// The time limit on a pass.
        "timeout" => timeout: Setting<Timeout>,
        /// The limit on each call of a program that has no limit of its own.
        "program-timeout" => program_timeout: Setting<Timeout>,
        "memory" => memory: Setting<Memory>,
        /// The folder in which `frontier` keeps the layers that do not fit in memory.
        #[serde(skip_serializing_if = "is_unset")]
        "spill" => spill: Option<PathBuf>,
        "shard" => shard: Option<Shard>,
        #[serde(rename = "params", skip_serializing_if = "is_unset")]
        "param" => parameters: List<Parameter>,
        #[serde(skip_serializing_if = "is_unset")]
        "suboptimal" => suboptimal: List<Suboptimal>,
        /// The text that programs print for no route, unless they have a text of their own.
        #[serde(skip_serializing_if = "is_unset")]
        "no-route" => no_route: Option<String>,
        /// The files and folders that submissions may read, besides their own and the system's.
        #[serde(skip_serializing_if = "is_unset")]
        "allow" => allow: List<PathBuf>,
        #[serde(skip_serializing_if = "is_unset")]
        "unconfined" => unconfined: bool,
        ;
        /// The run folder, if the user named one. Submissions must not read it.
        #[serde(skip)]
        run_folder: Option<PathBuf>,
    }
}

/// A comma is part of a path.
impl Item for PathBuf {
    fn split(text: &str) -> Vec<&str> {
        vec![text]
    }
}

impl Options {
    /// A hash of `allow` and `unconfined`, if either is given.
    pub fn access_hash(&self) -> Option<u64> {
        let is_given = self.unconfined || !self.allow.is_empty();
        let access = serde_json::json!([self.unconfined, self.allow]);
        is_given.then(|| xxh3_64(access.to_string().as_bytes()))
    }

    /// Only a `--timeout` that was given bounds the wait for a pipe.
    pub fn input_limits(&self) -> InputLimits {
        InputLimits {
            memory: self.memory.0.saturating_add(FREE_INPUT_BYTES),
            timeout: self.timeout.given().and_then(|timeout| timeout.duration()),
        }
    }

    /// Returns these options, with the unset ones taken from `base`.
    pub fn over(&self, base: &Options) -> Options {
        let mut options = self.or(base);
        options.threads.items_mut().sort_unstable();
        options.threads.items_mut().dedup();
        options.add_variants_of(base);
        let mut allow = [&base.allow[..], &self.allow[..]].concat();
        allow.sort_unstable();
        allow.dedup();
        options.allow = allow.into();
        options
    }

    /// Adds the parameters and suboptimality bounds of `base`, where these options have none of the same name.
    pub fn add_variants_of(&mut self, base: &Options) {
        self.parameters = overridden(&base.parameters, &self.parameters, |parameter| {
            &parameter.name
        })
        .into();
        self.suboptimal = overridden(&base.suboptimal, &self.suboptimal, |promise| {
            &promise.solver
        })
        .into();
    }
}

/// Joins both lists. Of items with the same name, the last wins.
pub fn overridden<T: Clone>(base: &[T], ours: &[T], name_of: fn(&T) -> &String) -> Vec<T> {
    let mut all: Vec<T> = Vec::new();
    for item in base.iter().chain(ours) {
        all.retain(|earlier| name_of(earlier) != name_of(item));
        all.push(item.clone());
    }
    all
}
