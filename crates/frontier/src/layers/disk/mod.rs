//! Keeps the layers of a count on disk, for `--spill`.
//!
//! The tasks of a phase share nothing. So a layer is read in chunks of whole tasks, each chunk goes through the phase
//! as a layer in memory does, and its result is added to the next layer's file. Only the index of the rows is ever
//! whole in memory. A finished layer is also a checkpoint, from which an interrupted count goes on.
//!
//! ```text
//! chunks     cuts a layer into chunks that fit in memory
//! writer     writes a layer's files
//! index      the rows of a layer on disk, and how to load them
//! folder     the folder of one count: its lock, its checkpoint and its files
//! planes     counters as bytes
//! ```

mod chunks;
mod folder;
mod index;
mod planes;
mod writer;

use gridsweep_base::{Budget, Stop};
use num_bigint::BigUint;

use self::{
    chunks::{Chunk, for_each_chunk},
    index::Index,
    writer::LayerWriter,
};
use super::{
    backward,
    layer::{Layer, PhaseCounts},
    schedule::EdgeStep,
    store::{CountState, LayerStore, PhaseSteps},
    workers::PhaseWorkers,
};

pub use self::{
    folder::{CountFolder, LayerFile},
    index::BYTES_PER_STORED_ROW,
};

pub struct DiskStore<'s> {
    pub workers: PhaseWorkers<'s>,
    pub folder: &'s CountFolder,
    /// The number of phases, for the progress bar.
    pub phases: usize,
}

impl<'s> LayerStore for DiskStore<'s> {
    type Layer = LayerFile;

    fn budget(&self) -> &Budget {
        self.workers.budget
    }

    fn empty(&self) -> Result<LayerFile, Stop> {
        self.writer(&[])?.finish()
    }

    /// A file never changes, so two layers can share it.
    fn copy(&self, layer: &LayerFile) -> Result<LayerFile, Stop> {
        Ok(*layer)
    }

    fn advance(&self, layer: &mut LayerFile, phase: PhaseSteps) -> Result<PhaseCounts, Stop> {
        self.show("forward", phase);
        let (mut writer, mut counts) = (self.writer(phase.next)?, PhaseCounts::default());
        self.advance_into(self.open(*layer)?, phase.steps, &mut writer, &mut counts)?;
        *layer = writer.finish()?;
        Ok(counts)
    }

    fn rewind(
        &self,
        finishes: &mut LayerFile,
        before: LayerFile,
        phase: PhaseSteps,
        wanted: &[bool],
    ) -> Result<Vec<BigUint>, Stop> {
        self.show("backward", phase);
        let (mut writer, mut cycles) =
            (self.writer(phase.next)?, vec![BigUint::ZERO; wanted.len()]);
        self.rewind_into(
            self.open(before)?,
            self.open(*finishes)?,
            phase.steps,
            wanted,
            &mut writer,
            &mut cycles,
        )?;
        *finishes = writer.finish()?;
        Ok(cycles)
    }

    fn checkpoint(&self, state: &CountState<LayerFile>) -> Result<(), Stop> {
        self.folder.save(state)
    }
}

impl<'s> DiskStore<'s> {
    /// The layer before the first edge.
    pub fn first(&self) -> Result<LayerFile, Stop> {
        let mut writer = self.writer(&[])?;
        writer.append(Layer::first(&self.workers)?, &self.workers)?;
        writer.finish()
    }

    fn show(&self, pass: &str, phase: PhaseSteps) {
        self.budget().meter().set_stage(format!(
            "{pass} on disk, phase {} of {}",
            phase.number + 1,
            self.phases
        ));
    }

    fn open(&self, layer: LayerFile) -> Result<Index<'s>, Stop> {
        Index::open(layer, self.folder, self.budget())
    }

    fn writer(&self, next: &[EdgeStep]) -> Result<LayerWriter<'s>, Stop> {
        LayerWriter::new(self.folder, next)
    }

    fn advance_into(
        &self,
        rows: Index<'s>,
        steps: &[EdgeStep],
        writer: &mut LayerWriter,
        counts: &mut PhaseCounts,
    ) -> Result<(), Stop> {
        let no_rows = rows.part(0..0, self.budget())?;
        for_each_chunk(rows, no_rows, steps, self.budget(), |chunk| {
            let advanced = chunk
                .earlier
                .load(&self.workers)
                .and_then(|mut layer| Ok((layer.advance(steps, &self.workers)?, layer)));
            match advanced {
                Ok((mut found, layer)) => {
                    counts.states += found.states;
                    counts.closed.append(&mut found.closed);
                    writer.append(layer, &self.workers)
                }
                Err(Stop::Memory { .. }) if chunk.needs_shorter_phases(steps) => {
                    self.advance_in_halves(chunk, steps, writer, counts)
                }
                Err(stop) => Err(stop),
            }
        })
    }

    /// Half a phase has fewer near slots, and so it splits a task into smaller ones.
    fn advance_in_halves(
        &self,
        task: Chunk<'s>,
        steps: &[EdgeStep],
        writer: &mut LayerWriter,
        counts: &mut PhaseCounts,
    ) -> Result<(), Stop> {
        let (first, second) = steps.split_at(steps.len() / 2);
        let mut halfway = PhaseCounts::default();
        let mut middle = self.writer(second)?;
        self.advance_into(task.earlier, first, &mut middle, &mut halfway)?;
        counts.closed.append(&mut halfway.closed);
        let middle = middle.finish()?;
        self.advance_into(self.open(middle)?, second, writer, counts)?;
        self.folder.remove(middle);
        Ok(())
    }

    fn rewind_into(
        &self,
        before: Index<'s>,
        finishes: Index<'s>,
        steps: &[EdgeStep],
        wanted: &[bool],
        writer: &mut LayerWriter,
        cycles: &mut [BigUint],
    ) -> Result<(), Stop> {
        for_each_chunk(before, finishes, steps, self.budget(), |chunk| {
            let rewound = chunk.later.load(&self.workers).and_then(|mut finishes| {
                let before = chunk.earlier.load(&self.workers)?;
                Ok((
                    backward::rewind(&mut finishes, before, steps, wanted, &self.workers)?,
                    finishes,
                ))
            });
            match rewound {
                Ok((found, finishes)) => {
                    for (sum, found) in cycles.iter_mut().zip(found) {
                        *sum += found;
                    }
                    writer.append(finishes, &self.workers)
                }
                Err(Stop::Memory { .. }) if chunk.needs_shorter_phases(steps) => {
                    self.rewind_in_halves(chunk, steps, wanted, writer, cycles)
                }
                Err(stop) => Err(stop),
            }
        })
    }

    fn rewind_in_halves(
        &self,
        task: Chunk<'s>,
        steps: &[EdgeStep],
        wanted: &[bool],
        writer: &mut LayerWriter,
        cycles: &mut [BigUint],
    ) -> Result<(), Stop> {
        let half = steps.len() / 2;
        let (first, second) = steps.split_at(half);
        let mut middle = self.writer(second)?;
        self.advance_into(
            task.earlier.copy(self.budget())?,
            first,
            &mut middle,
            &mut PhaseCounts::default(),
        )?;
        let middle = middle.finish()?;

        let mut finishes = self.writer(first)?;
        self.rewind_into(
            self.open(middle)?,
            task.later,
            second,
            &wanted[half..],
            &mut finishes,
            &mut cycles[half..],
        )?;
        self.folder.remove(middle);
        let finishes = finishes.finish()?;
        self.rewind_into(
            task.earlier,
            self.open(finishes)?,
            first,
            &wanted[..half],
            writer,
            &mut cycles[..half],
        )?;
        self.folder.remove(finishes);
        Ok(())
    }
}
