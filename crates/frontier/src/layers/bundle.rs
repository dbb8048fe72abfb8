//! Runs several tasks as one, each in a lane of the counters.
//!
//! All that a task does depends on its far slots only through how many path ends lie between its near slots. So many
//! tasks make the same additions, through the same column maps. A bundle of them makes each addition once, with vector
//! instructions, and shares all the work of looking after rows.

use std::{cmp::Reverse, mem};

use gridsweep_base::Stop;
use rayon::prelude::*;

use super::{
    adding::LANES,
    key::{Key, Slots},
    lanes,
    memory_account::MemoryAccount,
    phase_code::Phase,
    row::{CounterRow, bytes_of},
};

/// A bundle of larger tasks would be too far out of the cache.
pub const MAX_BUNDLED_BYTES: usize = 1 << 20;
/// Counts of several limbs gain little from vectors. They are bundled only to share the work on small rows, and only up
/// to this width.
const MAX_BUNDLED_LIMBS: u32 = 4;
const SMALL_ROW_BYTES: usize = 1600;
/// With fewer tasks, the empty lanes cost more than the others save. Counts of several limbs need every lane.
pub const MIN_LANES: usize = 3;

/// The rows of one task. They agree at the far slots, and are sorted by key and length.
pub struct TaskRows<'r> {
    /// The ways to reach the task's states before the phase.
    pub earlier: &'r mut [CounterRow],
    /// In the backward pass, the ways to finish from its states after the phase.
    pub later: &'r mut [CounterRow],
    pub far: Key,
    /// Tasks with the same pattern make the same additions.
    pattern: Slots,
    pub bytes: usize,
}

impl<'r> TaskRows<'r> {
    pub fn new(phase: &Phase, earlier: &'r mut [CounterRow], later: &'r mut [CounterRow]) -> Self {
        let far = earlier[0].key.at(!phase.near);
        Self {
            pattern: phase.pattern_of(far),
            bytes: bytes_of(earlier) + bytes_of(later),
            far,
            earlier,
            later,
        }
    }

    /// A task with no far end may close cycles, which depends on the rest of its key. Listed pairings differ by row.
    fn may_be_bundled(&self, max_bytes: usize) -> bool {
        self.pattern != 0
            && self.bytes <= max_bytes
            && self.earlier[0].shape.is_none()
            && self.gains_from_lanes()
    }

    fn gains_from_lanes(&self) -> bool {
        let row_bytes = self.bytes / (self.earlier.len() + self.later.len());
        !self.has_several_limbs()
            || self.limbs() <= MAX_BUNDLED_LIMBS && row_bytes <= SMALL_ROW_BYTES
    }

    fn limbs(&self) -> u32 {
        self.earlier[0].counters.width()
    }

    fn has_several_limbs(&self) -> bool {
        self.limbs() > 1
    }
}

/// Groups the tasks into bundles, with those that have most ends first. A task that stays alone is a bundle of one.
pub fn bundles<'t, 'r>(
    tasks: &'t mut [TaskRows<'r>],
    max_bytes: usize,
) -> Vec<&'t mut [TaskRows<'r>]> {
    // Tasks with equally many rows mostly have the same rows.
    tasks.par_sort_unstable_by_key(|task| {
        Reverse((
            task.pattern.count_ones(),
            task.pattern,
            task.earlier.len(),
            task.bytes,
        ))
    });
    let are_alike = |one: &TaskRows, next: &TaskRows| {
        one.pattern == next.pattern
            && one.may_be_bundled(max_bytes)
            && next.may_be_bundled(max_bytes)
    };
    let mut bundles = Vec::new();
    for bundle in tasks
        .chunk_by_mut(are_alike)
        .flat_map(|alike| alike.chunks_mut(LANES))
    {
        let min_lanes = if bundle[0].has_several_limbs() {
            LANES
        } else {
            MIN_LANES
        };
        if bundle.len() < min_lanes {
            bundles.extend(bundle.chunks_mut(1));
        } else {
            bundles.push(bundle);
        }
    }
    bundles
}

/// The rows of several tasks as the rows of the first.
pub struct Packed {
    pub rows: Vec<CounterRow>,
    /// The key of each row, in order, with a bit for each lane that had it.
    lanes_by_key: Vec<(Key, u8)>,
}

/// Merges the sorted rows of `lanes`, and leaves those empty.
pub fn pack<'l>(
    lanes: impl Iterator<Item = &'l mut [CounterRow]>,
    near: Slots,
    far: Key,
    account: &mut MemoryAccount,
) -> Result<Packed, Stop> {
    let mut lanes = Vec::from_iter(lanes);
    let mut packed = Packed {
        rows: Vec::new(),
        lanes_by_key: Vec::new(),
    };
    let id_of = |row: &CounterRow| row.key.at(near).sort_key(row.length);
    while let Some(least) = lanes
        .iter()
        .filter_map(|rows| rows.first())
        .min_by_key(|row| id_of(row))
    {
        let (id, key, length) = (id_of(least), least.key.at(near), least.length);
        let mut arrays = [const { None }; LANES];
        let (mut present, mut columns) = (0, 0);
        for (lane, rows) in lanes.iter_mut().enumerate() {
            if rows.first().map(id_of) == Some(id)
                && let Some(row) = rows.split_off_first_mut()
            {
                account.remove(row.bytes());
                present |= 1 << lane;
                columns = row.columns;
                arrays[lane] = Some(mem::take(&mut row.counters));
            }
        }
        let row = CounterRow {
            key: key.joined(far),
            length,
            columns,
            shape: None,
            counters: lanes::interleave(arrays),
        };
        account.add(row.bytes())?;
        packed.lanes_by_key.push((row.key, present));
        packed.rows.push(row);
    }
    Ok(packed)
}

impl Packed {
    /// Whether the task in `lane` had a row at this key of the bundle.
    pub fn had(&self, key: Key, lane: usize) -> bool {
        let found = self
            .lanes_by_key
            .binary_search_by_key(&key, |&(key, _)| key);
        found.is_ok_and(|index| self.lanes_by_key[index].1 >> lane & 1 == 1)
    }
}

/// Gives each task of `bundle` its lane of `rows`, if it `is_wanted` and not all zeros.
pub fn unpack(
    rows: Vec<CounterRow>,
    bundle: &[TaskRows],
    near: Slots,
    is_wanted: impl Fn(Key, usize) -> bool,
    output: &mut Vec<CounterRow>,
    account: &mut MemoryAccount,
) -> Result<(), Stop> {
    for row in rows {
        let first = output.len();
        lanes::separate(&row.counters, |lane, counters| {
            if is_wanted(row.key, lane) {
                output.push(CounterRow {
                    key: row.key.at(near).joined(bundle[lane].far),
                    shape: None,
                    counters,
                    ..row
                });
            }
        });
        account.remove(row.bytes());
        account.add(bytes_of(&output[first..]))?;
    }
    Ok(())
}
