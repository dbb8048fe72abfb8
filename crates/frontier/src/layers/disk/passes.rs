//! Takes the rows of one part through phases, a chunk at a time.
//!
//! A task that does not fit in memory goes through the disk in two halves. Half as many steps have fewer near slots, and
//! so they split it into smaller tasks.

use gridsweep_base::{CountExt, Stop};
use num_bigint::BigUint;

use super::{
    chunks::{Chunk, Chunks},
    folder::CountFolder,
    index::Index,
    part::Part,
    partition::{Partition, Tasks},
    writer::LayerWriter,
};
use crate::layers::{
    backward, join, layer::PhaseCounts, middle::Middle, phase_code::near_slots, schedule::EdgeStep,
    workers::PhaseWorkers,
};

pub struct Passes<'s> {
    pub workers: PhaseWorkers<'s>,
    pub folder: &'s CountFolder,
}

impl<'s> Passes<'s> {
    pub fn open(&self, part: Part) -> Result<Index<'s>, Stop> {
        Index::open(part, self.folder, self.workers.budget)
    }

    fn chunks(&self, tasks: Tasks<'s>, growth: u64) -> Chunks<'s> {
        Chunks {
            tasks,
            growth,
            budget: self.workers.budget,
        }
    }

    pub fn copy(&self, rows: Index<'s>, writer: &mut LayerWriter) -> Result<(), Stop> {
        self.chunks(Tasks::OfPhase { near: 0 }, 1)
            .of_one(rows, |chunk| {
                writer.append(chunk.earlier.load(&self.workers)?, &self.workers)
            })
    }

    /// The rows are expected to grow `growth` times within `phases`.
    pub fn advance(
        &self,
        rows: Index<'s>,
        phases: &[&[EdgeStep]],
        growth: u64,
        writer: &mut LayerWriter,
    ) -> Result<PhaseCounts, Stop> {
        let mut counts = PhaseCounts::default();
        self.chunks(tasks_of(phases), growth)
            .of_one(rows, |chunk| {
                let advanced = (chunk.earlier.load(&self.workers)).and_then(|mut layer| {
                    Ok((layer.advance_through(phases, &self.workers)?, layer))
                });
                match advanced {
                    Ok((found, layer)) => {
                        counts.add(found);
                        writer.append(layer, &self.workers)
                    }
                    Err(Stop::Memory { .. }) if chunk.is_one_task() && can_be_halved(phases) => {
                        counts.add(self.advance_in_halves(chunk.earlier, phases, writer)?);
                        Ok(())
                    }
                    Err(stop) => Err(stop),
                }
            })?;
        Ok(counts)
    }

    fn advance_in_halves(
        &self,
        task: Index<'s>,
        phases: &[&[EdgeStep]],
        writer: &mut LayerWriter,
    ) -> Result<PhaseCounts, Stop> {
        let halves_of_one = <[_; 2]>::from(phases[0].split_at(phases[0].len() / 2));
        let (first, second) = match phases {
            [_] => halves_of_one.split_at(1),
            _ => phases.split_at(phases.len() / 2),
        };
        let mut halfway = self.halfway_writer(second)?;
        let mut counts = self.advance(task, first, 1, &mut halfway)?;
        if phases.len() == 1 {
            // States are counted only between phases.
            counts.states = 0;
        }
        let halfway = halfway.sync()?;
        counts.add(self.advance(self.open(halfway[0])?, second, 1, writer)?);
        self.folder.remove(&halfway);
        Ok(counts)
    }

    /// A writer for the rows of one task, which `next` will read.
    fn halfway_writer(&self, next: &[&[EdgeStep]]) -> Result<LayerWriter<'s>, Stop> {
        let tasks = tasks_of(next);
        LayerWriter::new(self.folder, Partition { tasks, parts: 1 })
    }

    pub fn join(&self, rows: Index<'s>, middle: &Middle) -> Result<PhaseCounts, Stop> {
        let mut counts = PhaseCounts::default();
        let chunks = Chunks {
            tasks: Tasks::OfJoin(middle),
            growth: 1,
            budget: self.workers.budget,
        };
        chunks.of_one(rows, |chunk| {
            let layer = chunk.earlier.load(&self.workers)?;
            *counts.joined.as_big_mut() += join::join(layer, middle, &self.workers)?;
            Ok(())
        })?;
        Ok(counts)
    }

    /// Adds the cycles on the edge of each step that is `wanted` to `cycles`.
    pub fn rewind(
        &self,
        before: Index<'s>,
        finishes: Index<'s>,
        steps: &[EdgeStep],
        wanted: &[bool],
        writer: &mut LayerWriter,
        cycles: &mut [BigUint],
    ) -> Result<(), Stop> {
        self.chunks(tasks_of(&[steps]), 1)
            .of_two(before, finishes, |chunk| {
                let rewound = chunk.later.load(&self.workers).and_then(|mut finishes| {
                    let before = chunk.earlier.load(&self.workers)?;
                    let found =
                        backward::rewind(&mut finishes, before, steps, wanted, &self.workers)?;
                    Ok((found, finishes))
                });
                match rewound {
                    Ok((found, finishes)) => {
                        for (sum, found) in cycles.iter_mut().zip(found) {
                            *sum += found;
                        }
                        writer.append(finishes, &self.workers)
                    }
                    Err(Stop::Memory { .. }) if chunk.is_one_task() && can_be_halved(&[steps]) => {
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
        let (first_cycles, second_cycles) = cycles.split_at_mut(half);
        let mut reached = self.halfway_writer(&[second])?;
        let earlier = task.earlier.copy(self.workers.budget)?;
        self.advance(earlier, &[first], 1, &mut reached)?;
        let reached = reached.sync()?;

        let mut finishes = self.halfway_writer(&[first])?;
        let earlier = self.open(reached[0])?;
        self.rewind(
            earlier,
            task.later,
            second,
            &wanted[half..],
            &mut finishes,
            second_cycles,
        )?;
        self.folder.remove(&reached);
        let finishes = finishes.sync()?;

        let later = self.open(finishes[0])?;
        self.rewind(
            task.earlier,
            later,
            first,
            &wanted[..half],
            writer,
            first_cycles,
        )?;
        self.folder.remove(&finishes);
        Ok(())
    }
}

fn tasks_of(phases: &[&[EdgeStep]]) -> Tasks<'static> {
    let near = phases
        .iter()
        .fold(0, |near, steps| near | near_slots(steps));
    Tasks::OfPhase { near }
}

fn can_be_halved(phases: &[&[EdgeStep]]) -> bool {
    phases.len() > 1 || phases[0].len() > 1
}
