//! Takes the rows of one task through the program of a phase.

use std::sync::Arc;

use num_bigint::BigUint;

use super::{
    catalogue::{Catalogue, Merge},
    columns::ColumnMap,
    counters::Counters,
    key::Key,
    log::{Keeps, Log, LogEntry, Target},
    pairing::PairingChange,
    program::{Addition, Phase, Slot, change_among},
    row::Row,
    tab::Tab,
};
use crate::solve::Stop;

/// What one thread keeps from task to task.
pub struct Worker {
    pub catalogue: Catalogue,
    /// Each has a row for each length, the shortest first. They are empty between tasks.
    pub slots: Vec<Vec<Row>>,
}

impl Worker {
    /// Runs the task of `rows` only for its log.
    pub fn replay(
        &mut self,
        phase: &Phase,
        rows: &mut [Row],
        keeps: Keeps,
        tab: &mut Tab,
    ) -> Result<Vec<LogEntry>, Stop> {
        let mut log = Log {
            keeps,
            entries: Vec::new(),
        };
        let mut harvest = Harvest::default();
        let mut task = Task {
            phase,
            worker: self,
            tab,
            harvest: &mut harvest,
            log: Some(&mut log),
        };
        task.run(rows)?;
        tab.remove(harvest.rows.iter().map(Row::bytes).sum());
        Ok(log.entries)
    }
}

/// What tasks give.
#[derive(Default)]
pub struct Harvest {
    pub rows: Vec<Row>,
    pub closed: Vec<ClosedCycles>,
}

/// Cycles that were completed.
pub struct ClosedCycles {
    /// The key of their task.
    pub far: Key,
    pub length: u32,
    pub count: BigUint,
}

pub struct Task<'t, 'b, 'w> {
    pub phase: &'t Phase<'t>,
    pub worker: &'t mut Worker,
    pub tab: &'t mut Tab<'b>,
    pub harvest: &'t mut Harvest,
    pub log: Option<&'t mut Log<'w>>,
}

impl Task<'_, '_, '_> {
    /// Takes the contents of `rows`, which agree at the far seats.
    pub fn run(&mut self, rows: &mut [Row]) -> Result<(), Stop> {
        let far = rows[0].key.at(!self.phase.near);
        let program = self.phase.program(far);
        if self.worker.slots.len() < program.slot_count {
            self.worker.slots.resize(program.slot_count, Vec::new());
        }
        for row in rows {
            let slot = program.first_slots[&row.key.at(self.phase.near)];
            let slot = &mut self.worker.slots[slot];
            let place = slot.partition_point(|other| other.length < row.length);
            slot.insert(place, std::mem::take(row));
        }

        let steps_that_count = self
            .log
            .as_deref()
            .map_or(usize::MAX, Log::steps_that_count);
        for (step, stage) in program.stages.iter().enumerate() {
            for &slot in &stage.dead {
                self.empty(slot);
            }
            let far_change = change_among(&self.phase.steps[step], far);
            for addition in &stage.additions {
                if self.worker.slots[addition.from].is_empty() {
                    continue;
                }
                let change = addition.taking.map(|near| near.with_others_of(far_change));
                if change.is_some_and(PairingChange::closes_the_only_path) {
                    self.close(step, addition, far)?;
                } else if step < steps_that_count {
                    self.add::<true>(step, addition, change)?;
                } else {
                    self.add::<false>(step, addition, change)?;
                }
                if addition.is_last_use {
                    self.empty(addition.from);
                }
            }
        }

        for (&near, &slot) in &program.last_slots {
            while let Some(mut row) = self.worker.slots[slot].pop() {
                row.key = near.joined(far);
                self.harvest.rows.push(row);
            }
        }
        Ok(())
    }

    #[inline]
    fn empty(&mut self, slot: Slot) {
        while let Some(row) = self.worker.slots[slot].pop() {
            self.tab.remove(row.bytes());
        }
    }

    fn close(&mut self, step: usize, addition: &Addition, far: Key) -> Result<(), Stop> {
        let edge = &self.phase.steps[step];
        for source in &self.worker.slots[addition.from] {
            let length = source.length + edge.moves;
            if !edge.completes(addition.key.joined(far), length) {
                continue;
            }
            if let Some(log) = &mut self.log {
                log.write(step, addition, source, Target::Closed, self.tab)?;
            } else {
                let count = source.counters.get(0);
                self.harvest
                    .closed
                    .push(ClosedCycles { far, length, count });
            }
        }
        Ok(())
    }

    /// Without `COUNTS` it only makes the rows, and leaves them empty.
    #[inline]
    fn add<const COUNTS: bool>(
        &mut self,
        step: usize,
        addition: &Addition,
        change: Option<PairingChange>,
    ) -> Result<(), Stop> {
        let Worker { catalogue, slots } = &mut *self.worker;
        let Ok([from, to]) = slots.get_disjoint_mut([addition.from, addition.to]) else {
            unreachable!("no row adds into itself")
        };
        let edge = &self.phase.steps[step];
        for source in from {
            let mut length = source.length;
            if let Some(change) = change {
                length += edge.moves;
                if edge.is_too_long(length, change.ends_after()) {
                    break;
                }
            }
            let place = to.partition_point(|row| row.length < length);
            let sum = to.get_mut(place).filter(|row| row.length == length);
            let merge = catalogue.merge(sum.as_deref(), source, change, self.tab.budget)?;
            if merge.is_some_and(|merge| merge.columns == 0) {
                continue;
            }
            if let Some(log) = &mut self.log {
                let target = Target::Row {
                    slot: addition.to,
                    length,
                    old_columns: sum.as_ref().map(|sum| sum.columns as usize),
                    merge: merge.cloned(),
                };
                log.write(step, addition, source, target, self.tab)?;
            }

            let merge = merge.map(Arc::as_ref);
            let mut old_bytes = source.bytes();
            if let Some(sum) = sum {
                old_bytes += sum.bytes();
                add_into::<COUNTS>(sum, source, merge);
            } else {
                let row = new_row::<COUNTS>(source, merge, addition.is_last_use);
                to.insert(place, Row { length, ..row });
            }
            self.tab
                .add(source.bytes() + to[place].bytes() - old_bytes)?;
        }
        Ok(())
    }
}

#[inline]
fn add_into<const COUNTS: bool>(sum: &mut Row, source: &mut Row, merge: Option<&Merge>) {
    if let Some(merge) = merge
        && !matches!(merge.kept, ColumnMap::Straight)
    {
        sum.shape.clone_from(&merge.shape);
        sum.columns = merge.columns as u32;
        if COUNTS {
            sum.counters = mapped(&mut sum.counters, &merge.kept, merge.columns);
        }
    }
    if COUNTS {
        let map = merge.map_or(&ColumnMap::Straight, |merge| &merge.added);
        sum.counters.push_from(&mut source.counters, map);
    }
}

#[inline]
fn new_row<const COUNTS: bool>(source: &mut Row, merge: Option<&Merge>, is_last_use: bool) -> Row {
    let counters = match merge {
        None if is_last_use => return std::mem::take(source),
        _ if !COUNTS => Counters::default(),
        None => source.counters.clone(),
        Some(merge) => mapped(&mut source.counters, &merge.added, merge.columns),
    };
    Row {
        shape: merge.map_or(&source.shape, |merge| &merge.shape).clone(),
        columns: merge.map_or(source.columns, |merge| merge.columns as u32),
        counters,
        ..*source
    }
}

#[inline]
fn mapped(counters: &mut Counters, map: &ColumnMap, columns: usize) -> Counters {
    let mut sums = counters.zeros_like(columns);
    sums.push_from(counters, map);
    sums
}
