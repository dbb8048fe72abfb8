//! Cuts a layer on disk into chunks of whole tasks.
//!
//! Nobody knows beforehand how much a chunk will grow within its phase. But its rows are still on disk, so a chunk that
//! runs out of memory is simply tried again in smaller pieces.

use std::cmp::Reverse;

use gridsweep_base::{Budget, Stop};
use rayon::prelude::*;

use super::{
    super::{key::Key, phase_code::near_slots, schedule::EdgeStep},
    index::{Index, StoredRow},
};

/// A chunk begins with this share of the free memory, so that it has room to grow.
const SHARE_OF_MEMORY: u64 = 4;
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
    /// Whether only shorter phases than `steps` can make the chunk smaller.
    pub fn needs_shorter_phases(&self, steps: &[EdgeStep]) -> bool {
        self.tasks == 1 && steps.len() > 1
    }
}

/// Calls `work` until it has taken all tasks of `steps`. If it lacks memory for several tasks, it must leave no trace.
pub fn for_each_chunk<'f>(
    mut earlier: Index<'f>,
    mut later: Index<'f>,
    steps: &[EdgeStep],
    budget: &Budget,
    mut work: impl FnMut(Chunk<'f>) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let far = !near_slots(steps);
    for index in [&mut earlier, &mut later] {
        index
            .rows
            .par_sort_unstable_by_key(|row| Reverse(row.key.at(far)));
    }
    let mut max_bytes = (budget.free_bytes() / SHARE_OF_MEMORY)
        .min(MAX_BYTES_PER_THREAD * rayon::current_num_threads() as u64);
    let mut done = ChunkPosition::default();
    while done.earlier < earlier.rows.len() {
        let (mut end, mut tasks) = (done, 0);
        while let Some(row) = earlier.rows.get(end.earlier) {
            let next = end.after_task(
                row.key.at(far),
                |row| row.key.at(far),
                &earlier.rows,
                &later.rows,
            );
            if tasks > 0 && next.bytes - done.bytes > max_bytes {
                break;
            }
            end = next;
            tasks += 1;
        }
        let chunk = Chunk {
            earlier: earlier.part(done.earlier..end.earlier, budget)?,
            later: later.part(done.later..end.later, budget)?,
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

/// A place between two tasks: the number of rows before it in each layer, and the memory that they take when loaded.
#[derive(Clone, Copy, Default)]
struct ChunkPosition {
    earlier: usize,
    later: usize,
    bytes: u64,
}

impl ChunkPosition {
    fn after_task(
        mut self,
        task: Key,
        task_of: impl Fn(&StoredRow) -> Key,
        earlier: &[StoredRow],
        later: &[StoredRow],
    ) -> Self {
        for (rows, place) in [(earlier, &mut self.earlier), (later, &mut self.later)] {
            while let Some(row) = rows.get(*place).filter(|row| task_of(row) == task) {
                self.bytes += row.loaded_bytes() as u64;
                *place += 1;
            }
        }
        self
    }
}
