//! Hands the tasks of a phase to rayon's workers, in batches. Tasks share nothing, so they need no locks.

use std::sync::Mutex;

use gridsweep_base::{Budget, Lease, Stop};
use rayon::prelude::*;

use super::{
    bundle::{self, MAX_BUNDLED_BYTES, TaskRows},
    loops::LoopTables,
    memory_account::MemoryAccount,
    pairing_tables::{PairingTables, Pairings},
    task::Worker,
};

/// A smaller batch is not worth handing to another thread.
const MIN_BATCH_BYTES: usize = 32 << 10;
/// Enough batches that the threads finish at about the same time.
const BATCHES_PER_THREAD: usize = 64;

/// A bundle holds several tasks, which grow within a phase. It is formed only if memory is this plentiful.
const SPARE_PER_BUNDLED_BYTE: usize = 256;

/// Workers that wait for the next count with the same pairings, so that their column maps need not be made again.
#[derive(Default)]
pub struct IdleWorkers(Vec<Worker>);

/// The workers of one count.
pub struct PhaseWorkers<'b> {
    pub pairings: Pairings,
    pub budget: &'b Budget,
    idle: Mutex<Vec<Worker>>,
}

impl<'b> PhaseWorkers<'b> {
    pub fn new(pairings: Pairings, budget: &'b Budget) -> Self {
        Self::with_idle(IdleWorkers::default(), pairings, budget)
    }

    pub fn with_idle(idle: IdleWorkers, pairings: Pairings, budget: &'b Budget) -> Self {
        Self {
            pairings,
            budget,
            idle: Mutex::new(idle.0),
        }
    }

    pub fn into_idle(self) -> IdleWorkers {
        IdleWorkers(self.idle.into_inner().expect("no worker panics"))
    }

    /// Calls `work` on batches of `tasks`, starting them in order, and returns the results in any order. `lease` grows
    /// and shrinks with the memory that the batches allocate and free.
    pub(super) fn run<T: Send, R: Send>(
        &self,
        tasks: &mut [T],
        bytes_of: impl Fn(&T) -> usize,
        lease: &Mutex<Lease>,
        work: impl Fn(&mut [T], &mut Worker, &mut MemoryAccount) -> Result<R, Stop> + Sync,
    ) -> Result<Vec<R>, Stop> {
        let run_batch = |batch: &mut [T]| {
            let mut worker = self.take_worker()?;
            let mut account = MemoryAccount::new(lease, self.budget);
            let result = work(batch, &mut worker, &mut account)?;
            account.settle()?;
            self.idle.lock().expect("no worker panics").push(worker);
            Ok(result)
        };
        let batches = batches(tasks, bytes_of);
        if batches.len() == 1 {
            return batches.into_iter().map(run_batch).collect();
        }
        batches.into_iter().par_bridge().map(run_batch).collect()
    }

    /// [`PhaseWorkers::run`] on bundles of `tasks`.
    pub(super) fn run_bundles<R: Send>(
        &self,
        tasks: &mut [TaskRows],
        lease: &Mutex<Lease>,
        work: impl Fn(&mut [&mut [TaskRows]], &mut Worker, &mut MemoryAccount) -> Result<R, Stop> + Sync,
    ) -> Result<Vec<R>, Stop> {
        let spare = self.budget.free_bytes() as usize / rayon::current_num_threads();
        let mut bundles =
            bundle::bundles(tasks, MAX_BUNDLED_BYTES.min(spare / SPARE_PER_BUNDLED_BYTE));
        self.run(
            &mut bundles,
            |bundle| bundle.iter().map(|task| task.bytes).sum(),
            lease,
            work,
        )
    }

    fn take_worker(&self) -> Result<Worker, Stop> {
        if let Some(worker) = self.idle.lock().expect("no worker panics").pop() {
            return Ok(worker);
        }
        Ok(Worker {
            pairing_tables: PairingTables::new(self.pairings, self.budget)?,
            loop_tables: LoopTables::new(self.budget)?,
            registers: Vec::new(),
        })
    }
}

fn batches<T>(mut tasks: &mut [T], bytes_of: impl Fn(&T) -> usize) -> Vec<&mut [T]> {
    let sizes: Vec<usize> = tasks.iter().map(bytes_of).collect();
    let max_batches = BATCHES_PER_THREAD * rayon::current_num_threads();
    let enough = MIN_BATCH_BYTES.max(sizes.iter().sum::<usize>() / max_batches);
    let mut batches = Vec::new();
    let mut len = 0;
    let mut bytes = 0;
    for size in sizes {
        len += 1;
        bytes += size;
        if bytes >= enough || len == tasks.len() {
            batches.extend(tasks.split_off_mut(..len));
            len = 0;
            bytes = 0;
        }
    }
    batches
}
