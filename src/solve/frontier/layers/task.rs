//! Takes the rows of one task through the program of a phase.

use std::sync::Arc;

use num_bigint::BigUint;

use super::{
    catalogue::{Catalogue, Merge},
    columns::ColumnMap,
    counters::Counters,
    key::Key,
    pairing::PairingChange,
    program::{Addition, Phase, Slot, change_among},
    row::Row,
    tab::Tab,
};
use crate::solve::Stop;

/// What one thread keeps from task to task.
pub struct Worker {
    pub catalogue: Catalogue,
    /// Empty between tasks.
    pub slots: Vec<Option<Row>>,
}

/// What tasks give.
#[derive(Default)]
pub struct Harvest {
    pub rows: Vec<Row>,
    /// The cycles that were completed.
    pub closed: BigUint,
}

/// What a task did, so that it can be followed backward.
pub struct Log<'w> {
    /// For each step, whether the counts that take its edge are kept.
    pub keeps: &'w [bool],
    pub entries: Vec<LogEntry>,
}

pub struct LogEntry {
    /// Within the phase.
    pub step: usize,
    pub from: Slot,
    pub from_columns: usize,
    /// The counts of `from`, if the log keeps them.
    pub source: Option<Counters>,
    pub target: Target,
}

pub enum Target {
    /// The edge completed a cycle.
    Closed,
    Row {
        slot: Slot,
        /// The columns that it had before, unless it is new.
        old_columns: Option<usize>,
        /// `None` if it is straight.
        merge: Option<Arc<Merge>>,
    },
}

impl LogEntry {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.source.as_ref().map_or(0, Counters::bytes)
    }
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
            self.worker.slots.resize(program.slot_count, None);
        }
        for row in rows {
            let slot = program.first_slots[&row.key.at(self.phase.near)];
            self.worker.slots[slot] = Some(std::mem::take(row));
        }

        for (step, stage) in program.stages.iter().enumerate() {
            for &slot in &stage.dead {
                self.empty(slot);
            }
            let far_change = change_among(&self.phase.steps[step], far);
            for addition in &stage.additions {
                if self.worker.slots[addition.from].is_none() {
                    continue;
                }
                let change = addition.taking.map(|near| near.with_others_of(far_change));
                if change.is_some_and(PairingChange::closes_the_only_path) {
                    self.close(step, addition, far)?;
                } else {
                    self.add(step, addition, change)?;
                }
                if addition.is_last_use {
                    self.empty(addition.from);
                }
            }
        }

        for (&near, &slot) in &program.last_slots {
            if let Some(mut row) = self.worker.slots[slot].take() {
                row.key = near.joined(far);
                self.harvest.rows.push(row);
            }
        }
        Ok(())
    }

    #[inline]
    fn empty(&mut self, slot: Slot) {
        if let Some(row) = self.worker.slots[slot].take() {
            self.tab.remove(row.bytes());
        }
    }

    fn close(&mut self, step: usize, addition: &Addition, far: Key) -> Result<(), Stop> {
        let Some(source) = &self.worker.slots[addition.from] else {
            return Ok(());
        };
        if !self.phase.steps[step].completes(addition.key.joined(far)) {
            return Ok(());
        }
        self.harvest.closed += source.counters.get(0);
        match &mut self.log {
            Some(log) => log.write(step, addition, source, Target::Closed, self.tab),
            None => Ok(()),
        }
    }

    #[inline]
    fn add(
        &mut self,
        step: usize,
        addition: &Addition,
        change: Option<PairingChange>,
    ) -> Result<(), Stop> {
        let Worker { catalogue, slots } = &mut *self.worker;
        let Ok([from, to]) = slots.get_disjoint_mut([addition.from, addition.to]) else {
            unreachable!("no row adds into itself")
        };
        let Some(source) = from else { return Ok(()) };
        let merge = catalogue.merge(to.as_ref(), source, change, self.tab.budget)?;
        if merge.is_some_and(|merge| merge.columns == 0) {
            return Ok(());
        }
        if let Some(log) = &mut self.log {
            let target = Target::Row {
                slot: addition.to,
                old_columns: to.as_ref().map(|sum| sum.counters.len()),
                merge: merge.cloned(),
            };
            log.write(step, addition, source, target, self.tab)?;
        }

        let old_bytes = source.bytes() + to.as_ref().map_or(0, Row::bytes);
        let sum = match (merge, &mut *to) {
            (Some(merge), _) => add_through(merge, source, to),
            (None, Some(sum)) => {
                sum.counters
                    .push_from(&mut source.counters, &ColumnMap::Straight);
                sum
            }
            (None, None) if addition.is_last_use => {
                *to = from.take();
                return Ok(());
            }
            (None, None) => to.insert(source.clone()),
        };
        self.tab.add(source.bytes() + sum.bytes() - old_bytes)
    }
}

#[inline]
fn add_through<'r>(merge: &Merge, source: &mut Row, to: &'r mut Option<Row>) -> &'r mut Row {
    let zeros = || Row {
        key: source.key,
        shape: merge.shape.clone(),
        counters: source.counters.zeros_like(merge.columns),
    };
    if let Some(sum) = to
        && !matches!(merge.kept, ColumnMap::Straight)
    {
        let mut old = std::mem::replace(sum, zeros());
        sum.counters.push_from(&mut old.counters, &merge.kept);
    }
    let sum = to.get_or_insert_with(zeros);
    sum.counters.push_from(&mut source.counters, &merge.added);
    sum
}

impl Log<'_> {
    fn write(
        &mut self,
        step: usize,
        addition: &Addition,
        source: &Row,
        target: Target,
        tab: &mut Tab,
    ) -> Result<(), Stop> {
        let is_kept = self.keeps[step] && addition.taking.is_some();
        let entry = LogEntry {
            step,
            from: addition.from,
            from_columns: source.counters.len(),
            source: is_kept.then(|| source.counters.clone()),
            target,
        };
        tab.add(entry.bytes())?;
        self.entries.push(entry);
        Ok(())
    }
}
