//! Copies a layer for another graph, which has the same decided edges and fewer edges still to come.
//!
//! With fewer edges to come, some states can no longer be finished, and some differences between states no longer
//! matter. So rows are dropped and merged, just as if the missing edges had been skipped.

use gridsweep_base::Stop;
use rayon::prelude::*;

use super::{
    key::Key,
    layer::{Layer, MIN_ROWS},
    memory_account::MemoryAccount,
    row::CounterRow,
    schedule::Endpoint,
    slot_layout::SlottedVertex,
    task::{Worker, add_into},
    workers::PhaseWorkers,
};

/// A row of the old layer, with its key in the new one.
struct Rekeyed<'r> {
    key: Key,
    row: &'r CounterRow,
}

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
