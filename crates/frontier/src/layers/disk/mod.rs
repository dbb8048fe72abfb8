//! Keeps the layers of a count on disk, for `--spill`.
//!
//! The tasks of an outer phase share nothing. So a layer is read in chunks of whole tasks, each chunk goes through the
//! phases as a layer in memory does, and its result is added to the next layer's files. Once the result of a part is safe,
//! a checkpoint says so, and the part is deleted. So the disk holds about one layer, and not two.
//!
//! ```text
//! passes       takes a part through phases, forward or backward
//! chunks       cuts a part into chunks that fit in memory
//! writer       writes a layer's files
//! index        the rows of a part, and how to load them
//! folder       the folder of one count: its lock and its files
//! checkpoint   what an interrupted count goes on from
//! partition    which rows go in which part
//! part         the format of a part
//! planes       counters as bytes
//! ```

mod checkpoint;
mod chunks;
mod folder;
mod index;
mod part;
mod partition;
mod passes;
mod planes;
mod writer;

use std::{mem, ops::Range};

use gridsweep_base::{Budget, CountExt, Stop};
use num_bigint::BigUint;

use self::{
    checkpoint::Unfinished,
    index::Index,
    part::StoredLayer,
    partition::{Partition, Tasks},
    passes::Passes,
    writer::LayerWriter,
};
use super::{
    key::Slots,
    layer::{Layer, PhaseCounts},
    middle::Middle,
    schedule::EdgeStep,
    store::{CountState, LayerAt, LayerStore, PhaseSteps},
    workers::PhaseWorkers,
};

pub use self::{
    checkpoint::Checkpoint,
    folder::{CountFolder, bytes_in, unusable},
    part::BYTES_PER_STORED_ROW,
    partition::OuterPhase,
};

/// Input is deleted once this much of it is used up, or a quarter of the memory if that is less. Each time takes a
/// checkpoint, which must wait for the disk.
pub const MAX_USED_UP_BYTES: u64 = 256 << 20;

pub struct DiskStore<'s> {
    passes: Passes<'s>,
    /// The last has no phases, and stands for the layer after all the others.
    outer_phases: &'s [OuterPhase],
    /// The middle at which that layer is joined, if it is.
    middle: Option<&'s Middle>,
    /// The checkpoint that is on disk.
    saved: Option<Checkpoint>,
}

impl LayerStore for DiskStore<'_> {
    type Layer = StoredLayer;

    fn budget(&self) -> &Budget {
        self.passes.workers.budget
    }

    fn phases_from(&self, first: usize) -> Range<usize> {
        self.outer_phase(first).phases.clone()
    }

    fn empty(&self) -> Result<StoredLayer, Stop> {
        Ok(Vec::new())
    }

    fn fork(&self, layer: &StoredLayer, phase: usize, slots: Slots) -> Result<StoredLayer, Stop> {
        let mut writer = LayerWriter::new(self.passes.folder, self.partition_before(phase))?;
        for &part in layer {
            let mut rows = self.passes.open(part)?;
            rows.rows.retain(|row| row.key.is_free_at(slots));
            self.passes.copy(rows, &mut writer)?;
        }
        writer.sync()
    }

    /// A finished file never changes, so two layers can share it.
    fn copy(&self, layer: &StoredLayer) -> Result<StoredLayer, Stop> {
        Ok(layer.clone())
    }

    fn advance(
        &mut self,
        layer: &mut StoredLayer,
        steps: &PhaseSteps,
    ) -> Result<PhaseCounts, Stop> {
        let growth = self.outer_phase(steps.first).growth;
        let work = PartWork {
            stage: format!("forward on disk, {}", self.describe(steps.first)),
            progress: steps.progress.clone(),
            output: self.partition_before(steps.first + steps.phases.len()),
        };
        let done = self.use_up(mem::take(layer), work, |passes, rows, writer| {
            passes.advance(rows, &steps.phases, growth, writer)
        })?;
        *layer = done.output;
        Ok(done.counts)
    }

    fn join(
        &mut self,
        layer: StoredLayer,
        middle: &Middle,
        progress: Range<f64>,
    ) -> Result<BigUint, Stop> {
        let work = PartWork {
            stage: "joining the halves on disk".into(),
            progress,
            output: Partition {
                tasks: Tasks::OfPhase { near: 0 },
                parts: 0,
            },
        };
        let done = self.use_up(layer, work, |passes, rows, _| passes.join(rows, middle))?;
        Ok(done.counts.joined.into_big())
    }

    fn rewind(
        &self,
        finishes: &mut StoredLayer,
        before: LayerAt<StoredLayer>,
        steps: &[EdgeStep],
        wanted: &[bool],
    ) -> Result<Vec<BigUint>, Stop> {
        let stage = format!("backward on disk, {}", self.describe(before.phase));
        self.budget().meter().set_stage(stage);
        let partition = self.partition_before(before.phase.saturating_sub(1));
        let mut writer = LayerWriter::new(self.passes.folder, partition)?;
        let mut cycles = vec![BigUint::ZERO; wanted.len()];
        // Both layers were divided for this phase, so their parts have the same tasks.
        for (number, &part) in before.layer.iter().enumerate() {
            let earlier = self.passes.open(part)?;
            let later = match finishes.get(number) {
                Some(&part) => self.passes.open(part)?,
                None => earlier.select(0..0, self.budget())?,
            };
            (self.passes).rewind(earlier, later, steps, wanted, &mut writer, &mut cycles)?;
        }
        *finishes = writer.sync()?;
        Ok(cycles)
    }

    fn checkpoint(&mut self, state: &CountState<StoredLayer>) -> Result<(), Stop> {
        let checkpoint = self.saved.insert(Checkpoint {
            state: state.clone(),
            unfinished: None,
        });
        self.passes.folder.save(checkpoint)
    }
}

/// Work that uses up a layer, a part at a time.
struct PartWork<'s> {
    /// What the progress bar calls it.
    stage: String,
    progress: Range<f64>,
    output: Partition<'s>,
}

impl<'s> DiskStore<'s> {
    /// A store that goes on from `saved`, or else begins anew, and the state that it does so in.
    pub fn open(
        workers: PhaseWorkers<'s>,
        folder: &'s CountFolder,
        outer_phases: &'s [OuterPhase],
        middle: Option<&'s Middle>,
        saved: Option<Checkpoint>,
    ) -> Result<(Self, CountState<StoredLayer>), Stop> {
        let store = Self {
            passes: Passes { workers, folder },
            outer_phases,
            middle,
            saved,
        };
        if let Some(saved) = &store.saved {
            let state = saved.state.clone();
            return Ok((store, state));
        }
        let workers = &store.passes.workers;
        let mut writer = LayerWriter::new(folder, store.partition_before(0))?;
        writer.append(Layer::first(workers)?, workers)?;
        let state = CountState::new(writer.sync()?);
        Ok((store, state))
    }

    /// The outer phase that holds `phase`.
    fn outer_phase(&self, phase: usize) -> &'s OuterPhase {
        let later = (self.outer_phases).partition_point(|outer| outer.phases.start <= phase);
        &self.outer_phases[later - 1]
    }

    fn partition_before(&self, phase: usize) -> Partition<'s> {
        let outer = self.outer_phase(phase);
        let tasks = match self.middle {
            Some(middle) if outer.phases.is_empty() => Tasks::OfJoin(middle),
            _ => Tasks::OfPhase { near: outer.near },
        };
        Partition {
            tasks,
            parts: outer.parts,
        }
    }

    fn describe(&self, phase: usize) -> String {
        let phases = self.outer_phase(usize::MAX).phases.end;
        format!("phase {} of {phases}", phase + 1)
    }

    /// Runs `work_on` for each part of `input`. If that is the checkpoint's leading layer, each part's result goes into the
    /// checkpoint in place of the part.
    fn use_up(
        &mut self,
        input: StoredLayer,
        work: PartWork<'s>,
        work_on: impl Fn(&Passes<'s>, Index<'s>, &mut LayerWriter) -> Result<PhaseCounts, Stop>,
    ) -> Result<Unfinished, Stop> {
        let Passes { workers, folder } = &self.passes;
        let meter = workers.budget.meter();
        meter.set_stage(work.stage);
        let mut saved = self.saved.as_mut();
        saved.take_if(|saved| *saved.state.leading_layer() != input);
        let (mut writer, mut counts) =
            match saved.as_mut().and_then(|saved| saved.unfinished.take()) {
                Some(Unfinished { output, counts }) => (
                    LayerWriter::continuing(output, folder, work.output)?,
                    counts,
                ),
                None => (
                    LayerWriter::new(folder, work.output)?,
                    PhaseCounts::default(),
                ),
            };

        let enough = MAX_USED_UP_BYTES.min(workers.budget.memory_limit() / 4);
        let mut used_up = 0;
        for (done, &part) in (1..).zip(&input) {
            counts.add(work_on(&self.passes, self.passes.open(part)?, &mut writer)?);
            let share = done as f64 / input.len() as f64;
            meter.set_pass(work.progress.start + share * (work.progress.end - work.progress.start));
            used_up += part.bytes;
            // After the last part, the engine makes a checkpoint of its own.
            if let Some(saved) = &mut saved
                && used_up >= enough
                && done < input.len()
            {
                used_up = 0;
                *saved.state.leading_layer() = input[done..].to_vec();
                saved.unfinished = Some(Unfinished {
                    output: writer.sync()?,
                    counts: counts.clone(),
                });
                folder.save(saved)?;
            }
        }
        let output = writer.sync()?;
        Ok(Unfinished { output, counts })
    }
}
