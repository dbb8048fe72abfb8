//! A job's rayon pools, one for each thread count, kept so that no pass pays for starting threads.

use std::collections::{HashMap, hash_map::Entry};

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

#[derive(Default)]
pub struct Workers(HashMap<usize, ThreadPool>);

impl Workers {
    pub fn run<T: Send>(
        &mut self,
        threads: usize,
        work: impl FnOnce() -> Result<T> + Send,
    ) -> Result<T> {
        let pool =
            match self.0.entry(threads) {
                Entry::Occupied(pool) => pool.into_mut(),
                Entry::Vacant(place) => {
                    let pool = ThreadPoolBuilder::new()
                        .num_threads(threads)
                        .stack_size(8 << 20)
                        .build();
                    place.insert(pool.with_context(|| {
                        format!("cannot start {threads} threads: lower --threads")
                    })?)
                }
            };
        pool.install(work)
    }
}
