//! Decides whether a graph is counted in memory or on disk, and goes on from the files of an interrupted count.

use std::{
    fs,
    hash::{Hash, Hasher},
};

use bytesize::ByteSize;
use gridsweep_base::{Budget, Leftovers, Spill, Stop};
use xxhash_rust::xxh3::Xxh3;

use super::{
    engine::{Counting, WorkProgress},
    graph::{CycleCounts, Wanted},
    layers::{Checkpoint, CountFolder, DiskStore, PhaseWorkers, bytes_in, unusable},
    order::DiskEstimate,
    ordered_graph::OrderedGraph,
};

/// About the freed memory that the allocator keeps for each busy thread.
const ALLOCATOR_BYTES_PER_THREAD: u64 = 8 << 20;
/// A count on disk leaves at most one part in this many of its memory to the allocator.
const SHARE_FOR_ALLOCATOR: u64 = 2;

impl OrderedGraph {
    pub fn count(&self, progress: &mut WorkProgress, budget: &Budget) -> Result<CycleCounts, Stop> {
        let Some(spill) = budget.spill() else {
            let counted = Counting::in_memory(self, budget)?.finish(progress);
            return counted.map_err(|stop| {
                budget
                    .meter()
                    .note_disk_needed(self.on_disk().disk_bytes as u64);
                self.with_estimated_need(stop)
            });
        };
        if !self.has_begun(budget) && self.order.fits(budget.free_bytes() as f64) {
            // The estimate can be too low, most of all where rows have lengths.
            let mut attempt = progress.clone();
            match Counting::in_memory(self, budget)?.finish(&mut attempt) {
                Err(Stop::Memory { .. }) => self.check_disk(spill)?,
                counted => {
                    *progress = attempt;
                    return counted;
                }
            }
        }
        on_threads_that_fit(budget, || self.count_on_disk(spill, progress, budget))
    }

    /// Whether an interrupted count has left files that this one goes on from.
    pub fn has_begun(&self, budget: &Budget) -> bool {
        budget.spill().is_some_and(|spill| {
            spill.leftovers == Leftovers::Resume
                && CountFolder::usual_path(&spill.folder, self.id()).exists()
        })
    }

    /// Reports the memory that the whole count needs, since the phase that did not fit may be far from the largest.
    pub fn with_estimated_need(&self, stop: Stop) -> Stop {
        match stop {
            Stop::Memory { needs } => Stop::Memory {
                needs: needs.max(Some(self.order.estimate.least_bytes() as u64)),
            },
            other => other,
        }
    }

    /// Refuses a count that will have to spill, and lacks the disk or the memory for that.
    pub fn check_room_to_spill(&self, budget: &Budget) -> Result<(), Stop> {
        let free = budget.free_bytes() as f64;
        let Some(spill) = budget
            .spill()
            .filter(|_| self.wanted != Wanted::Draws && !self.order.fits(free))
        else {
            return Ok(());
        };
        let index_bytes = self.on_disk().index_bytes;
        if index_bytes > free {
            return Err(budget.out_of_memory_for(2 * index_bytes as u64));
        }
        self.check_disk(spill)
    }

    fn on_disk(&self) -> DiskEstimate {
        DiskEstimate::of(&self.order.estimate)
    }

    fn check_disk(&self, spill: &Spill) -> Result<(), Stop> {
        let folder = spill.folder.display();
        let free =
            fs::create_dir_all(&spill.folder).and_then(|()| fs4::available_space(&spill.folder));
        let free = free.map_err(|error| unusable(&spill.folder, error))?;
        let free = free + bytes_in(&CountFolder::usual_path(&spill.folder, self.id()));
        let needed = self.on_disk().disk_bytes as u64;
        if needed > free {
            return Err(Stop::Disk(format!(
                "it needs about {} of disk, and {folder} has {}: give --spill a folder with more room",
                ByteSize(needed),
                ByteSize(free)
            )));
        }
        Ok(())
    }

    pub fn count_on_disk(
        &self,
        spill: &Spill,
        progress: &mut WorkProgress,
        budget: &Budget,
    ) -> Result<CycleCounts, Stop> {
        let folder = CountFolder::lock(
            &spill.folder,
            self.id(),
            self.on_disk().disk_bytes as u64,
            budget,
        )?;
        let mut counted = Ok(None);
        if spill.leftovers == Leftovers::Resume {
            let go_on = |saved| self.finish_on_disk(Some(saved), &folder, progress, budget);
            counted = folder.load().and_then(|saved| saved.map(go_on).transpose());
        }
        if let Some(file) = folder.take_damaged_file() {
            budget.meter().warn(format!(
                "{} is damaged or is of another count, so this count began again",
                file.display()
            ));
            counted = Ok(None);
        }
        let counted = counted.transpose().unwrap_or_else(|| {
            for other in CountFolder::of_other_releases(&spill.folder) {
                budget.meter().warn(format!(
                    "{} has a checkpoint of another release, which this one cannot go on from: remove it to free its disk",
                    other.display()
                ));
            }
            folder.clear();
            self.finish_on_disk(None, &folder, progress, budget)
        });
        if counted.is_err() && spill.leftovers == Leftovers::Resume && folder.has_checkpoint() {
            budget.meter().warn(format!(
                "{} of files stay in {}: the same count goes on from them, and then removes them",
                ByteSize(bytes_in(folder.path())),
                folder.path().display()
            ));
        } else {
            folder.close();
        }
        counted
    }

    fn finish_on_disk(
        &self,
        checkpoint: Option<Checkpoint>,
        folder: &CountFolder,
        progress: &mut WorkProgress,
        budget: &Budget,
    ) -> Result<CycleCounts, Stop> {
        let workers = PhaseWorkers::new(self.order.schedule.pairings, budget);
        let DiskEstimate {
            estimate,
            outer_phases,
            ..
        } = self.on_disk();
        let graph = self.with_phases_of(estimate, budget);
        let middle = self.order.middle.as_ref();
        let (store, state) = DiskStore::open(workers, folder, &outer_phases, middle, checkpoint)?;
        // A failed attempt leaves the progress as it was.
        let mut resumed = progress.without(graph.work_until(&state));
        let counts = Counting::new(&graph, store, state)?.finish(&mut resumed)?;
        *progress = resumed;
        Ok(counts)
    }

    /// A hash of all that the layers depend on, their format included.
    fn id(&self) -> u64 {
        let order = &self.order;
        let mut hasher = Xxh3::new();
        env!("CARGO_PKG_VERSION").hash(&mut hasher);
        (&order.schedule, &order.middle, &order.estimate.forks).hash(&mut hasher);
        let on_disk = self.on_disk();
        (self.wanted_steps(), on_disk.outer_phases).hash(&mut hasher);
        for phase in &on_disk.estimate.phases {
            phase.steps.hash(&mut hasher);
        }
        hasher.finish()
    }
}

/// Runs `count` on no more threads than the memory has room for. A count on disk fills its memory, so what the allocator
/// keeps must be part of it.
fn on_threads_that_fit(
    budget: &Budget,
    count: impl FnOnce() -> Result<CycleCounts, Stop> + Send,
) -> Result<CycleCounts, Stop> {
    let room = budget.free_bytes() / SHARE_FOR_ALLOCATOR;
    let all_threads = rayon::current_num_threads();
    let threads = (room / ALLOCATOR_BYTES_PER_THREAD).min(all_threads as u64);
    let _lease = budget.reserve(threads * ALLOCATOR_BYTES_PER_THREAD)?;
    if threads as usize == all_threads {
        return count();
    }
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.max(1) as usize)
        .build();
    pool.map_err(|error| Stop::Failed(format!("cannot start threads: {error}")))?
        .install(count)
}
