//! Joins the layer after a half of a symmetric graph with its own image, which counts the cycles that cross the middle.
//!
//! Two rows can be joined only if they have their ends at the same vertices. So the rows fall into independent groups, by
//! their ends.

use std::{
    cmp::{Ordering, Reverse},
    mem,
};

use gridsweep_base::{CountExt, Stop};
use num_bigint::BigUint;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    adding::LANES,
    bundle::MIN_LANES,
    columns::ColumnMap,
    counters::Counters,
    key::{SlotStatus, Slots},
    lanes,
    layer::Layer,
    loops::{LoopCounter, Matching},
    memory_account::MemoryAccount,
    middle::Middle,
    products::ProductSum,
    row::{CounterRow, bytes_of},
    task::Worker,
    workers::PhaseWorkers,
};

/// The fixed edges are taken in phases of this many.
const FIXED_STEPS_PER_PHASE: usize = 6;
/// A task has at least this many rows on the left, if there are as many with its matching, so that few lanes stay empty.
const MIN_TASK_ROWS: usize = 4 * LANES;
/// Wider counts gain nothing from lanes.
const MAX_LIMBS_IN_LANES: u32 = 4;
/// The memory for joining two rows, as a multiple of their own. It allows for counts that grow.
const WORKING_SHARE: usize = 3;

/// The cycles that have edges in the half's image, and in the half or among the fixed edges. Also those that the fixed
/// edges close. `layer` may be a part of the middle layer, if it has whole tasks of [`Middle::task_of`].
pub fn join(layer: Layer, middle: &Middle, workers: &PhaseWorkers) -> Result<BigUint, Stop> {
    let mut right = layer;
    let mut left = split_off_left(&mut right, middle, workers)?;
    let mut cycles = BigUint::ZERO;
    for steps in middle.fixed_steps.chunks(FIXED_STEPS_PER_PHASE) {
        for closed in left.advance(steps, workers)?.closed {
            cycles += closed.count.as_big();
        }
    }

    // The tasks free rows of both layers, so one lease covers both.
    left.pass_lease(left.bytes(), &mut right)?;
    let mut groups = groups(&mut left.rows, &mut right.rows, middle);
    let sums = workers.run(
        &mut tasks(&mut groups),
        |task| task.iter().map(|group| bytes_of(group.left)).sum(),
        &right.lease,
        |batch, worker, account| {
            let mut sum = BigUint::ZERO;
            for task in batch {
                sum += join_task(task, middle, worker, account)?;
            }
            Ok(sum)
        },
    )?;
    Ok(cycles + sums.into_iter().sum::<BigUint>())
}

/// Takes the rows for the left side out of `layer`. Rows that are joined among themselves go on both sides.
fn split_off_left(
    layer: &mut Layer,
    middle: &Middle,
    workers: &PhaseWorkers,
) -> Result<Layer, Stop> {
    let has_side = |row: &CounterRow, side| middle.compare_with_partners(row.key) == side;
    let on_both = Vec::from_iter(
        layer
            .rows
            .iter()
            .filter(|row| has_side(row, Ordering::Equal)),
    );
    let mut left = Layer::copy_of(&on_both, workers.budget)?;
    let copies = left.rows.len();
    let on_left = layer
        .rows
        .extract_if(.., |row| has_side(row, Ordering::Less));
    left.rows.extend(on_left);
    layer.pass_lease(bytes_of(&left.rows[copies..]) as u64, &mut left)?;
    Ok(left)
}

/// The rows that have their ends at the same vertices, sorted by key.
struct Group<'r> {
    left: &'r mut [CounterRow],
    right: &'r mut [CounterRow],
    kind: GroupKind,
}

/// Groups of one kind can share lanes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct GroupKind {
    matching: Matching,
    /// Whether the group also stands for its image, which has the two sides exchanged.
    counts_twice: bool,
}

/// The groups by their kinds, with those that have most ends first.
fn groups<'r>(
    left: &'r mut [CounterRow],
    right: &'r mut [CounterRow],
    middle: &Middle,
) -> Vec<Group<'r>> {
    let mut right_by_ends = FxHashMap::default();
    for rows in by_ends(right) {
        right_by_ends.insert(rows[0].key.ends(), rows);
    }
    let mut groups = Vec::new();
    for left in by_ends(left) {
        let key = left[0].key;
        let right_ends = middle.partner_of(key).ends();
        if right_ends != 0
            && let Some(right) = right_by_ends.remove(&right_ends)
        {
            let kind = GroupKind {
                matching: middle.matching_of(key.ends(), right_ends),
                counts_twice: middle.compare_with_partners(key) == Ordering::Less,
            };
            groups.push(Group { left, right, kind });
        }
    }
    groups.par_sort_unstable_by_key(|group| Reverse(group.kind));
    groups
}

fn by_ends(rows: &mut [CounterRow]) -> impl Iterator<Item = &mut [CounterRow]> {
    rows.par_sort_unstable_by_key(|row| row.key);
    rows.chunk_by_mut(|one, next| one.key.ends() == next.key.ends())
}

fn tasks<'g, 'r>(groups: &'g mut [Group<'r>]) -> Vec<&'g mut [Group<'r>]> {
    let mut tasks = Vec::new();
    for mut alike in groups.chunk_by_mut(|one, next| one.kind == next.kind) {
        while !alike.is_empty() {
            let (mut len, mut rows) = (0, 0);
            while len < alike.len() && rows < MIN_TASK_ROWS {
                rows += alike[len].left.len();
                len += 1;
            }
            tasks.extend(alike.split_off_mut(..len));
        }
    }
    tasks
}

struct RowPair {
    left: Counters,
    right: Counters,
}

impl RowPair {
    fn bytes(&self) -> usize {
        self.left.bytes() + self.right.bytes()
    }

    fn limbs(&self) -> u32 {
        self.left.width().max(self.right.width())
    }
}

/// Joins `groups`, which are of one kind, and leaves their rows empty.
fn join_task(
    groups: &mut [Group],
    middle: &Middle,
    worker: &mut Worker,
    account: &mut MemoryAccount,
) -> Result<BigUint, Stop> {
    let kind = groups[0].kind;
    let mut pairs = Vec::new();
    for group in groups {
        add_pairs(group, middle, &mut pairs, account)?;
    }
    // Lanes are as wide as the widest of them.
    pairs.sort_by_key(|pair| pair.left.width());

    let mut counter = LoopCounter {
        tables: &mut worker.loop_tables,
        pairing_tables: &mut worker.pairing_tables,
        budget: account.budget,
        loops: ProductSum::default(),
    };
    let spare = account.budget.free_bytes() as usize / rayon::current_num_threads();
    while let Some(last) = pairs.last() {
        let has_room = 2 * WORKING_SHARE * LANES * last.bytes() <= spare;
        let in_lanes = has_room && pairs.len() >= MIN_LANES && last.limbs() <= MAX_LIMBS_IN_LANES;
        let lanes = if in_lanes { LANES } else { 1 };
        let working_bytes = WORKING_SHARE * lanes * last.bytes();
        account.add(working_bytes)?;
        let bundle = pairs.split_off(pairs.len().saturating_sub(lanes));
        let own_bytes: usize = bundle.iter().map(RowPair::bytes).sum();
        let RowPair { left, right } = side_by_side(bundle);
        counter.add(left, right, kind.matching)?;
        account.remove(working_bytes + own_bytes);
    }
    Ok(counter.loops.total() << u8::from(kind.counts_twice))
}

/// Moves the counters of the rows that complete each other to `pairs`.
fn add_pairs(
    group: &mut Group,
    middle: &Middle,
    pairs: &mut Vec<RowPair>,
    account: &mut MemoryAccount,
) -> Result<(), Stop> {
    let old_bytes = bytes_of(group.left) + bytes_of(group.right);
    let mut right = Vec::from_iter(group.right.iter_mut().map(mem::take));
    let mut contested = middle.contested & !right[0].key.ends();
    while contested != 0 {
        let slot = 1 << contested.trailing_zeros();
        add_free_into_closed(&mut right, slot);
        contested ^= slot;
    }

    let mut bytes = 0;
    for left in group.left.iter_mut().map(mem::take) {
        let partner = middle.partner_of(left.key);
        if let Ok(index) = right.binary_search_by_key(&partner, |row| row.key) {
            let pair = RowPair {
                left: left.counters,
                right: mem::take(&mut right[index].counters),
            };
            bytes += pair.bytes();
            pairs.push(pair);
        }
    }
    account.remove(old_bytes);
    account.add(bytes)
}

/// A vertex that the left leaves free, and that need not be passed, may be free or closed on the right. After this, the
/// closed row stands for both. `rows` are sorted by key.
fn add_free_into_closed(rows: &mut Vec<CounterRow>, slot: Slots) {
    let mut new_rows = Vec::new();
    for free in 0..rows.len() {
        if rows[free].key.status(slot) != SlotStatus::Free {
            continue;
        }
        let key = rows[free].key.with(slot, SlotStatus::Closed);
        match rows.binary_search_by_key(&key, |row| row.key) {
            Ok(closed) => {
                let (earlier, later) = rows.split_at_mut(closed);
                let free = &mut earlier[free].counters;
                later[0].counters.push_from(free, &ColumnMap::Straight);
            }
            Err(_) => new_rows.push(CounterRow {
                key,
                ..rows[free].clone()
            }),
        }
    }
    for row in new_rows {
        let place = rows.partition_point(|other| other.key < row.key);
        rows.insert(place, row);
    }
}

fn side_by_side(mut pairs: Vec<RowPair>) -> RowPair {
    if pairs.len() == 1 {
        return pairs.remove(0);
    }
    let mut left = [const { None }; LANES];
    let mut right = [const { None }; LANES];
    for (lane, pair) in pairs.into_iter().enumerate() {
        left[lane] = Some(pair.left);
        right[lane] = Some(pair.right);
    }
    RowPair {
        left: lanes::interleave(left),
        right: lanes::interleave(right),
    }
}
