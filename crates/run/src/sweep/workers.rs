//! A job's rayon pools, one for each thread count, kept so that no pass pays for starting threads.

use std::{
    collections::{HashMap, hash_map::Entry},
    io,
};

use gridsweep_base::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Workers get the main thread's stack size, so recursive solvers can go equally deep.
const STACK_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct Workers(HashMap<usize, ThreadPool>);

impl Workers {
    /// Runs `work` in a pool of `threads` threads. Fails only if the threads cannot be started.
    pub fn run<T: Send>(&mut self, threads: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
        let pool = match self.0.entry(threads) {
            Entry::Occupied(pool) => pool.into_mut(),
            Entry::Vacant(place) => place.insert(start_pool(threads)?),
        };
        Ok(pool.install(work))
    }
}

fn start_pool(threads: usize) -> Result<ThreadPool> {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(STACK_BYTES)
        .build()
        .map_err(io::Error::other)
        .with_context(|| format!("cannot start {threads} threads: lower --threads"))
}
