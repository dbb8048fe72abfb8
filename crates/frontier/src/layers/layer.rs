//! The states between two edges, and the forward pass through a phase, from one such layer to the next.
//!
//! Each task frees its old rows as it goes, so the two layers are never both in memory.

use std::{cmp::Reverse, sync::Mutex};

use gridsweep_base::{Budget, Count, CountExt, Lease, Stop};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    bundle::{self, TaskRows},
    counters::Counters,
    key::{Key, Slots},
    memory_account::MemoryAccount,
    pairing_tables::PairingTables,
    phase_code::{Phase, near_slots},
    row::CounterRow,
    schedule::{EdgeStep, Endpoint},
    slot_layout::SlottedVertex,
    task::{ClosedCycles, OutputRows, Task, Worker, add_into},
    workers::PhaseWorkers,
};

/// The fewest rows that are worth handing to another thread.
pub(super) const MIN_ROWS: usize = 256;

/// A number for each state: the ways to reach it, or in the backward pass the ways to finish from it.
pub struct Layer {
    pub(super) rows: Vec<CounterRow>,
    pub(super) lease: Mutex<Lease>,
}

/// The cycles that some phases closed, and the states that they left.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PhaseCounts {
    pub closed: Vec<ClosedCycles>,
    /// The cycles that a join counted.
    pub joined: Count,
    /// The number of states in the layers after the phases.
    pub states: u64,
}

impl PhaseCounts {
    pub fn add(&mut self, mut other: PhaseCounts) {
        self.closed.append(&mut other.closed);
        *self.joined.as_big_mut() += other.joined.as_big();
        self.states += other.states;
    }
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

    pub(super) fn copy_of(rows: &[&CounterRow], budget: &Budget) -> Result<Self, Stop> {
        let bytes: usize = rows.iter().map(|row| row.bytes()).sum();
        let lease = Mutex::new(budget.reserve(bytes as u64)?);
        let rows = rows.par_iter().with_min_len(MIN_ROWS);
        Ok(Self {
            rows: rows.map(|&row| row.clone()).collect(),
            lease,
        })
    }

    /// Lets the lease of `other` cover `bytes` that this layer's has covered so far.
    pub(super) fn pass_lease(&mut self, bytes: u64, other: &mut Layer) -> Result<(), Stop> {
        let lease = self.lease.get_mut().expect("no worker panics");
        lease.resize(lease.bytes().saturating_sub(bytes))?;
        other.lease.get_mut().expect("no worker panics").grow(bytes)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.lease.lock().expect("no worker panics").bytes()
    }

    /// A copy of the rows that are free at `slots`.
    pub fn fork(&self, slots: Slots, budget: &Budget) -> Result<Self, Stop> {
        let rows = self.rows.iter().filter(|row| row.key.is_free_at(slots));
        Self::copy_of(&Vec::from_iter(rows), budget)
    }

    /// Decides the edges of each of `phases` in turn.
    pub fn advance_through(
        &mut self,
        phases: &[&[EdgeStep]],
        workers: &PhaseWorkers,
    ) -> Result<PhaseCounts, Stop> {
        let mut counts = PhaseCounts::default();
        for steps in phases {
            counts.add(self.advance(steps, workers)?);
        }
        Ok(counts)
    }

    /// Decides the edges of `steps`.
    pub fn advance(
        &mut self,
        steps: &[EdgeStep],
        workers: &PhaseWorkers,
    ) -> Result<PhaseCounts, Stop> {
        let (phase, tasks) = prepare(&mut self.rows, steps);
        let tasks = tasks.into_par_iter().with_min_len(MIN_ROWS);
        let mut tasks: Vec<TaskRows> = tasks
            .map(|rows| TaskRows::new(&phase, rows, &mut []))
            .collect();
        let batches = workers.run_bundles(&mut tasks, &self.lease, |batch, worker, account| {
            let mut output = OutputRows::default();
            for bundle in batch {
                advance_bundle(bundle, &phase, worker, &mut output, account)?;
            }
            let states: usize = output.rows.iter().map(|row| row.columns as usize).sum();
            Ok((output, states))
        })?;

        let mut counts = PhaseCounts::default();
        let mut parts = Vec::new();
        for (mut output, states) in batches {
            parts.push(output.rows);
            counts.closed.append(&mut output.closed);
            counts.states += states as u64;
        }
        self.replace_rows(parts);
        // Batches end in any order, and draws must not depend on that.
        counts.closed.sort_by_key(|closed| closed.far);
        Ok(counts)
    }

    /// Takes the rows of `parts` in place of its own, which the tasks have left empty.
    pub(super) fn replace_rows(&mut self, parts: Vec<Vec<CounterRow>>) {
        self.rows
            .resize_with(parts.iter().map(Vec::len).sum(), CounterRow::default);
        let mut rest = &mut self.rows[..];
        let mut moves = Vec::new();
        for part in parts {
            moves.extend(rest.split_off_mut(..part.len()).map(|place| (place, part)));
        }
        moves
            .into_par_iter()
            .for_each(|(place, mut part)| place.swap_with_slice(&mut part));
    }
}

fn advance_bundle(
    bundle: &mut [TaskRows],
    phase: &Phase,
    worker: &mut Worker,
    output: &mut OutputRows,
    account: &mut MemoryAccount,
) -> Result<(), Stop> {
    let mut run =
        |rows: &mut [CounterRow], output: &mut OutputRows, account: &mut MemoryAccount| {
            Task {
                phase,
                worker,
                account,
                output,
                log: None,
            }
            .run(rows)
        };
    if let [alone] = bundle {
        return run(alone.earlier, output, account);
    }
    let far = bundle[0].far;
    let mut packed = bundle::pack(
        bundle.iter_mut().map(|task| &mut *task.earlier),
        phase.near,
        far,
        account,
    )?;
    let mut in_lanes = OutputRows::default();
    run(&mut packed.rows, &mut in_lanes, account)?;
    bundle::unpack(
        in_lanes.rows,
        bundle,
        phase.near,
        |_, _| true,
        &mut output.rows,
        account,
    )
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

/// Splits `rows` into tasks by descending far key. The rows of each are sorted by key and length.
pub(super) fn into_tasks(rows: &mut [CounterRow], far: Slots) -> Vec<&mut [CounterRow]> {
    // Two sorts by one integer each are faster than one sort by a tuple, whose comparisons branch.
    rows.par_sort_unstable_by_key(|row| Reverse(row.key.at(far)));
    rows.par_chunk_by_mut(|a, b| a.key.at(far) == b.key.at(far))
        .map(|task| {
            task.sort_unstable_by_key(|row| row.key.sort_key(row.length));
            task
        })
        .collect()
}

/// A row of the old layer, with its key in the new one.
struct Rekeyed<'r> {
    key: Key,
    row: &'r CounterRow,
}

/// Copies a layer for another graph, which has the same decided edges and fewer edges still to come.
///
/// With fewer edges to come, some states can no longer be finished, and some differences between states no longer
/// matter. So rows are dropped and merged, just as if the missing edges had been skipped.
impl Layer {
    /// `line` is this layer's frontier, and `endpoints` has each of its vertices as the other graph sees it.
    pub fn hand_over(
        &self,
        line: &[SlottedVertex],
        endpoints: &[Endpoint],
        workers: &PhaseWorkers,
    ) -> Result<Layer, Stop> {
        let rows = self.rows.par_iter().with_min_len(MIN_ROWS);
        let mut rows: Vec<Rekeyed> = rows
            .filter_map(|row| {
                Some(Rekeyed {
                    key: new_key(row.key, line, endpoints)?,
                    row,
                })
            })
            .collect();
        rows.par_sort_unstable_by_key(|row| row.key);
        let mut groups = Vec::from_iter(rows.chunk_by(|one, next| one.key == next.key));

        let mut layer = Layer::empty(workers.budget)?;
        let parts = workers.run(
            &mut groups,
            |group| group.len() * group[0].row.bytes(),
            &layer.lease,
            |batch, worker, account| {
                batch
                    .iter()
                    .map(|group| sum_of(group, worker, account))
                    .collect()
            },
        )?;
        layer.replace_rows(parts);
        Ok(layer)
    }
}

fn new_key(old: Key, line: &[SlottedVertex], endpoints: &[Endpoint]) -> Option<Key> {
    let mut key = Key::default();
    for (slotted, endpoint) in line.iter().zip(endpoints) {
        let alone = Key::default().with(endpoint.slot, old.status(slotted.slot));
        key = key.joined(endpoint.skip(alone)?);
    }
    Some(key)
}

fn sum_of(
    group: &[Rekeyed],
    worker: &mut Worker,
    account: &mut MemoryAccount,
) -> Result<CounterRow, Stop> {
    let mut sum = CounterRow {
        key: group[0].key,
        ..group[0].row.clone()
    };
    for other in &group[1..] {
        let merge = worker
            .pairing_tables
            .merge(Some(&sum), other.row, None, account.budget)?;
        add_into::<true>(
            &mut sum,
            &mut other.row.clone(),
            merge.map(|merge| &**merge),
        );
    }
    account.add(sum.bytes())?;
    Ok(sum)
}
