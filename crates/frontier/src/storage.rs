//! Decides whether a graph is counted in memory or on disk, and goes on from the files of an interrupted count.

use std::{
    fs,
    hash::{Hash, Hasher},
    path::Path,
};

use bytesize::ByteSize;
use gridsweep_base::{Budget, Leftovers, Spill, Stop};
use xxhash_rust::xxh3::Xxh3;

use super::{
    engine::{Counting, WorkProgress},
    graph::{CycleCounts, Wanted},
    layers::{CountFolder, CountState, DiskStore, LayerFile, PhaseWorkers},
    ordered_graph::OrderedGraph,
};

impl OrderedGraph {
    pub fn count(&self, progress: &mut WorkProgress, budget: &Budget) -> Result<CycleCounts, Stop> {
        let Some(spill) = budget.spill() else {
            let counted = Counting::in_memory(self, budget)?.finish(progress);
            return counted.map_err(|stop| {
                budget
                    .meter()
                    .note_disk_needed(self.order.estimate.disk_bytes() as u64);
                self.with_estimated_need(stop)
            });
        };
        let goes_on = spill.leftovers == Leftovers::Resume
            && CountFolder::usual_path(&spill.folder, self.id()).exists();
        if !goes_on && self.order.fits(budget.free_bytes() as f64) {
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
        self.count_on_disk(spill, progress, budget)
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
        let index_bytes = self.order.estimate.index_bytes();
        if index_bytes > free {
            return Err(budget.out_of_memory_for(2 * index_bytes as u64));
        }
        self.check_disk(spill)
    }

    fn check_disk(&self, spill: &Spill) -> Result<(), Stop> {
        let folder = spill.folder.display();
        let free =
            fs::create_dir_all(&spill.folder).and_then(|()| fs4::available_space(&spill.folder));
        let free = free.map_err(|error| {
            Stop::Disk(format!(
                "cannot use {folder}: {error}: give --spill a folder that you can write in"
            ))
        })?;
        let free = free + bytes_in(&CountFolder::usual_path(&spill.folder, self.id()));
        let needed = self.order.estimate.disk_bytes() as u64;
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
        let folder = CountFolder::lock(&spill.folder, self.id())?;
        let mut counted = Ok(None);
        if spill.leftovers == Leftovers::Resume {
            counted = self.go_on(&folder, progress, budget);
        }
        if let Some(file) = folder.take_damaged_file() {
            budget.meter().warn(format!(
                "{} is damaged or is of another count, so this count began again",
                file.display()
            ));
            counted = Ok(None);
        }
        let counted = counted.transpose().unwrap_or_else(|| {
            folder.clear();
            self.finish_on_disk(None, &folder, progress, budget)
        });
        if counted.is_ok() || spill.leftovers == Leftovers::Discard {
            folder.close();
        }
        counted
    }

    /// Finishes the count from the folder's checkpoint, if it has one.
    fn go_on(
        &self,
        folder: &CountFolder,
        progress: &mut WorkProgress,
        budget: &Budget,
    ) -> Result<Option<CycleCounts>, Stop> {
        let Some(state) = folder.load()? else {
            return Ok(None);
        };
        let mut resumed = progress.without(self.work_until(state.advanced, state.rewound));
        let counts = self.finish_on_disk(Some(state), folder, &mut resumed, budget)?;
        *progress = resumed;
        Ok(Some(counts))
    }

    fn finish_on_disk(
        &self,
        state: Option<CountState<LayerFile>>,
        folder: &CountFolder,
        progress: &mut WorkProgress,
        budget: &Budget,
    ) -> Result<CycleCounts, Stop> {
        let store = DiskStore {
            workers: PhaseWorkers::new(self.order.schedule.pairings, budget),
            folder,
            phases: self.phase_count(),
        };
        let state = match state {
            Some(state) => state,
            None => CountState::new(store.first()?),
        };
        Counting::new(self, store, state)?.finish(progress)
    }

    /// A hash of all that the layers depend on, their format included.
    fn id(&self) -> u64 {
        let mut hasher = Xxh3::new();
        (
            env!("CARGO_PKG_VERSION"),
            &self.order.schedule,
            self.wanted_steps(),
        )
            .hash(&mut hasher);
        for phase in &self.order.estimate.phases {
            phase.steps.hash(&mut hasher);
        }
        hasher.finish()
    }
}

fn bytes_in(folder: &Path) -> u64 {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    files
        .flat_map(|file| file.metadata())
        .map(|file| file.len())
        .sum()
}
