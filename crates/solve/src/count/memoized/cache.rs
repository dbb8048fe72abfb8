//! The counts of the states that have been searched, shared by all threads. It forgets what does not fit in memory.

use std::{
    hash::{BuildHasher, Hash},
    sync::{Mutex, MutexGuard, PoisonError},
};

use gridsweep_base::{Budget, Lease, Stop};
use num_bigint::BigUint;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// With this many locks, threads seldom wait for each other, and a table that doubles is a small part of all.
const SHARDS: usize = 256;
/// The digits of a count, with the allocator's own share.
const BYTES_OF_DIGITS: usize = 16;

pub struct Cache<Key> {
    shards: Vec<Mutex<Shard<Key>>>,
}

struct Shard<Key> {
    counts: FxHashMap<Key, BigUint>,
    lease: Lease,
}

impl<Key: Hash + Eq> Cache<Key> {
    pub fn new(budget: &Budget) -> Result<Self, Stop> {
        let mut shards = Vec::new();
        for _ in 0..SHARDS {
            shards.push(Mutex::new(Shard {
                counts: FxHashMap::default(),
                lease: budget.reserve(0)?,
            }));
        }
        Ok(Self { shards })
    }

    pub fn get(&self, key: &Key) -> Option<BigUint> {
        self.shard_of(key).counts.get(key).cloned()
    }

    pub fn insert(&self, key: Key, count: BigUint) {
        let shard = &mut *self.shard_of(&key);
        let capacity = shard.counts.capacity();
        // A table has a seventh more places than its capacity, and each has a control byte.
        let bytes_each = (size_of::<(Key, BigUint)>() + 1) * 8 / 7 + BYTES_OF_DIGITS;
        if shard.counts.len() == capacity
            && shard.lease.cover(2 * capacity.max(4) * bytes_each).is_err()
        {
            shard.counts.clear();
        }
        shard.counts.insert(key, count);
    }

    fn shard_of(&self, key: &Key) -> MutexGuard<'_, Shard<Key>> {
        // The table itself uses the lowest bits of the hash, and the highest seven.
        let index = (FxBuildHasher.hash_one(key) >> 40) as usize % SHARDS;
        self.shards[index]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
