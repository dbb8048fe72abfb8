//! Cuts a part of a layer into chunks of whole tasks.
//!
//! Nobody knows beforehand how much a chunk will grow within its phase. But its rows are still on disk, so a chunk that
//! runs out of memory is simply tried again in smaller pieces.

use std::cmp::Reverse;

use gridsweep_base::{Budget, Stop};
use rayon::prelude::*;

use super::{index::Index, part::StoredRow, partition::Tasks};

/// A chunk is expected to grow to one part in this many of the free memory, which leaves room for its running tasks.
const SHARE_OF_MEMORY: u64 = 3;
/// A larger chunk would gain nothing, and would leave less memory to the system's cache of the files.
const MAX_BYTES_PER_THREAD: u64 = 128 << 20;

pub struct Chunk<'f> {
    /// The rows before the phase.
    pub earlier: Index<'f>,
    /// In the backward pass, the rows of the same tasks after the phase.
    pub later: Index<'f>,
    tasks: usize,
}

impl Chunk<'_> {
    pub fn is_one_task(&self) -> bool {
        self.tasks == 1
    }
}

pub struct Chunks<'c> {
    pub tasks: Tasks<'c>,
    /// How many times its first size a chunk is expected to reach.
    pub growth: u64,
    pub budget: &'c Budget,
}

impl Chunks<'_> {
    /// [`Chunks::of_two`] for work that reads one layer.
    pub fn of_one<'f>(
        &self,
        rows: Index<'f>,
        work: impl FnMut(Chunk<'f>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let no_rows = rows.select(0..0, self.budget)?;
        self.of_two(rows, no_rows, work)
    }

    /// Calls `work` until it has taken all tasks. If it lacks memory for several tasks, it must leave no trace.
    pub fn of_two<'f>(
        &self,
        mut earlier: Index<'f>,
        mut later: Index<'f>,
        mut work: impl FnMut(Chunk<'f>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        sort_by_task(&mut earlier.rows, self.tasks);
        sort_by_task(&mut later.rows, self.tasks);
        let mut max_bytes = (self.budget.free_bytes() / SHARE_OF_MEMORY / self.growth)
            .min(MAX_BYTES_PER_THREAD * rayon::current_num_threads() as u64);
        let mut done = ChunkPosition::default();
        while done.earlier < earlier.rows.len() {
            let (mut end, mut tasks) = (done, 0);
            while end.earlier < earlier.rows.len() {
                let next = end.after_task(self.tasks, &earlier.rows, &later.rows);
                if tasks > 0 && next.bytes - done.bytes > max_bytes {
                    break;
                }
                end = next;
                tasks += 1;
            }
            let chunk = Chunk {
                earlier: earlier.select(done.earlier..end.earlier, self.budget)?,
                later: later.select(done.later..end.later, self.budget)?,
                tasks,
            };
            match work(chunk) {
                Ok(()) => done = end,
                Err(Stop::Memory { .. }) if tasks > 1 => max_bytes = (end.bytes - done.bytes) / 2,
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }
}

fn sort_by_task(rows: &mut [StoredRow], tasks: Tasks) {
    rows.par_sort_unstable_by_key(|row| Reverse(tasks.task_of(row.key)));
}

/// A place between two tasks: the number of rows before it in each layer, and the memory that they take when loaded.
#[derive(Clone, Copy, Default)]
struct ChunkPosition {
    earlier: usize,
    later: usize,
    bytes: u64,
}

impl ChunkPosition {
    fn after_task(mut self, tasks: Tasks, earlier: &[StoredRow], later: &[StoredRow]) -> Self {
        let task_of = |row: &StoredRow| tasks.task_of(row.key);
        let task = task_of(&earlier[self.earlier]);
        for (rows, place) in [(earlier, &mut self.earlier), (later, &mut self.later)] {
            while let Some(row) = rows.get(*place).filter(|row| task_of(row) == task) {
                self.bytes += row.loaded_bytes() as u64;
                *place += 1;
            }
        }
        self
    }
}
