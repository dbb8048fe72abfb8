//! The states between two edges, and the forward pass through a phase, from one such layer to the next.
//!
//! Each task frees its old rows as it goes, so the two layers are never both in memory.

use std::{cmp::Reverse, sync::Mutex};

use rayon::prelude::*;

use super::{
    counters::Counters,
    key::{Key, Slots},
    pairing_tables::PairingTables,
    phase_code::{Phase, near_slots},
    row::CounterRow,
    schedule::EdgeStep,
    task::{ClosedCycles, OutputRows, Task},
    workers::PhaseWorkers,
};
use crate::solve::{Budget, Lease, Stop};

/// The fewest rows that are worth handing to another thread.
const MIN_ROWS: usize = 256;

/// A number for each state: the ways to reach it, or in the backward pass the ways to finish from it.
pub struct Layer {
    pub(super) rows: Vec<CounterRow>,
    pub(super) lease: Mutex<Lease>,
}

/// The cycles that a phase closed, and the states that it left.
#[derive(Default)]
pub struct PhaseCounts {
    pub closed: Vec<ClosedCycles>,
    /// The number of states in the layer after the phase.
    pub states: u64,
}

impl Layer {
    /// Before the first edge there is one state, and one way to reach it.
    pub fn first(workers: &PhaseWorkers) -> Result<Self, Stop> {
        let row = CounterRow {
            key: Key::default(),
            length: 0,
            columns: 1,
            shape: PairingTables::first_shape(workers.pairings, workers.budget)?,
            counters: Counters::one(),
        };
        Ok(Self {
            lease: Mutex::new(workers.budget.reserve(row.bytes() as u64)?),
            rows: vec![row],
        })
    }

    /// The layer that the backward pass starts from: with no edge left, no cycle can be finished.
    pub fn empty(budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            rows: Vec::new(),
            lease: Mutex::new(budget.reserve(0)?),
        })
    }

    pub fn copy(&self, budget: &Budget) -> Result<Self, Stop> {
        let lease = Mutex::new(budget.reserve(self.bytes())?);
        let rows = self.rows.par_iter().with_min_len(MIN_ROWS);
        Ok(Self {
            rows: rows.cloned().collect(),
            lease,
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.lease.lock().expect("no worker panics").bytes()
    }

    /// Decides the edges of `steps`.
    pub fn advance(
        &mut self,
        steps: &[EdgeStep],
        workers: &PhaseWorkers,
    ) -> Result<PhaseCounts, Stop> {
        let (phase, mut tasks) = prepare(&mut self.rows, steps);
        let batches = workers.run(
            &mut tasks,
            |rows| bytes_of(rows),
            &self.lease,
            |batch, worker, account| {
                let mut output = OutputRows::default();
                let mut task = Task {
                    phase: &phase,
                    worker,
                    account,
                    output: &mut output,
                    log: None,
                };
                for rows in batch {
                    task.run(rows)?;
                }
                let states: usize = output.rows.iter().map(|row| row.columns as usize).sum();
                Ok((output, states))
            },
        )?;

        let mut counts = PhaseCounts::default();
        self.rows.clear();
        for (mut output, states) in batches {
            self.rows.append(&mut output.rows);
            counts.closed.append(&mut output.closed);
            counts.states += states as u64;
        }
        // Batches end in any order, and draws must not depend on that.
        counts.closed.sort_by_key(|closed| closed.far);
        Ok(counts)
    }
}

/// Compiles the phase of `steps`, and splits `rows` into its tasks.
pub(super) fn prepare<'s, 'r>(
    rows: &'r mut [CounterRow],
    steps: &'s [EdgeStep],
) -> (Phase<'s>, Vec<&'r mut [CounterRow]>) {
    let far = !near_slots(steps);
    if rows.len() < MIN_ROWS {
        return (Phase::new(steps), into_tasks(rows, far));
    }
    rayon::join(|| Phase::new(steps), || into_tasks(rows, far))
}

/// Splits `rows` into tasks by descending far key, so that the largest tasks, which have many ends, tend to come first.
pub(super) fn into_tasks(rows: &mut [CounterRow], far: Slots) -> Vec<&mut [CounterRow]> {
    rows.par_sort_unstable_by_key(|row| Reverse(row.key.at(far)));
    rows.chunk_by_mut(|a, b| a.key.at(far) == b.key.at(far))
        .collect()
}

pub(super) fn bytes_of(rows: &[CounterRow]) -> usize {
    rows.iter().map(CounterRow::bytes).sum()
}
