//! How a plan is run, whatever its instances are. `defaults` fills in what the user left unset.

use std::path::PathBuf;

use gridsweep_formats::InputLimits;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    limits::{Memory, Percent, Positive, Timeout},
    setting::{
        Item, List, Setting, Table,
        Topic::{Programs, RunFolder, Solving, Stress, Timing},
        flag, settings_table, switch,
    },
    shard::Shard,
    variants::{Parameter, Suboptimal},
};

/// This much of a unit's grid and queries is not counted against `--memory`, so that even the lowest limit gives rows.
pub const FREE_INPUT_BYTES: u64 = 32 << 20;

settings_table! {
    pub struct Options {
        /// Where starts are mirror images or rotations of each other, solve one and copy its answer
        #[stored_if_unset = true]
        symmetry: bool = switch("symmetry", Timing),
        /// The number of threads for a parallel solver. With a list such as 1,2,4, a sweep times each [default: all
        /// cores]
        #[stored_if_unset = true]
        threads: List<Positive> = flag("threads", "N", Solving).may_change(),
        /// Work on N boards or mazes at once. Answers come sooner, and timings are less reliable
        #[stored_if_unset = true]
        jobs: Setting<Positive> = flag("jobs", "N", Timing),
        /// Time each solver exactly N times [default: as often as fits in half a second, up to 20]
        #[stored_if_unset = true]
        samples: Option<Positive> = flag("samples", "N", Timing).may_change(),
        /// Take samples until each ratio between solvers is known this well, such as 2%, or until --timeout
        precision: Option<Percent> = flag("precision", "PERCENT", Timing).may_change(),
        /// How long a solver may take on one board or maze, such as 5min; 0 for no limit [default: 60s in a sweep, else
        /// none]
        #[stored_if_unset = true]
        timeout: Setting<Timeout> = flag("timeout", "TIME", Solving).may_change(),
        /// The time limit for each call of a program. A piped program has this long to get ready, and for each query
        /// [default: 10s]
        #[stored_if_unset = true]
        program_timeout: Setting<Timeout> = flag("program-timeout", "TIME", Programs).may_change(),
        /// The limit on a solver's memory, such as 8G [default: 80% of what is free]
        #[stored_if_unset = true]
        memory: Setting<Memory> = flag("memory", "SIZE", Solving).may_change(),
        /// Use this folder for a count that does not fit in memory. If the count is interrupted, the same command
        /// resumes it
        spill: Option<PathBuf> = flag("spill", "DIR", Solving).may_change().rare(),
        /// Run part K of N of the work. `gridsweep merge` joins the parts
        #[stored_if_unset = true]
        shard: Option<Shard> = flag("shard", "K/N", RunFolder).may_change(),
        /// Try several values, as in w=1,1.5,2. Each solver with that parameter, and each program that uses {NAME},
        /// runs once for each
        #[serde(rename = "params")]
        parameters: List<Parameter> = flag("param", "NAME=V,...", Timing).may_change(),
        /// Let that solver's routes be longer than the shortest: with mine=1.5, by up to 50%
        suboptimal: List<Suboptimal> = flag("suboptimal", "NAME[=BOUND]", Timing).may_change(),
        /// What programs print if there is no route. Without --program-output, -1 is accepted too
        no_route: Option<String> = flag("no-route", "TEXT", Programs).allow_hyphen(),
        /// One more file or folder that all of --programs may read. They are confined to their own files, their input
        /// and the system's
        allow: List<PathBuf> = flag("allow", "PATH", Programs).may_change(),
        /// Run all of --programs with your own rights. It is needed wherever Linux's Landlock is missing
        unconfined: bool = switch("unconfined", Programs).may_change(),
        /// How long to look for a failure of each program; 0 for no limit [default: 30s, or no limit with --tries]
        search_time: Setting<Timeout> = flag("for", "TIME", Stress).may_change(),
        /// Stop after this many mazes or boards for each program, so that every machine tries the same ones. The edge cases are always tried
        tries: Option<Positive> = flag("tries", "N", Stress).may_change(),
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
